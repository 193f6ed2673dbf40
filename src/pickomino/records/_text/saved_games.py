"""A short cut through archives that the library wrote: passing over a whole game at once.

Listing an archive needs only each game's players, tags and number of turns. So a game in the
writer's own layout is kept as text, and its lines are read only if it is replayed. They are then
read like any others, so the short cut cannot change a game or an error.
"""

from __future__ import annotations

import re

from ..._core.values.errors import ParseError
from .._building.draft import Draft
from .._record import USUAL_TAGS
from .game_splitter import GameSplitter
from .line_kinds import LineKind, classify_line, match_simple_turn
from .lines import NumberedLine, TextLines, numbered_lines
from .players import parse_players

_VERSION_LINE = re.compile(r"version: [1-9]\n")
# The next game's first line must follow, or what follows could still belong to this game.
_REST_OF_THE_GAME = re.compile(
    rf"""(?x)
    players:\ (?P<players> [\w"] [^\#\n]{{1,1000}}+ ) \n
    (?: (?: rules | seed | optional_dice | start | reached | forfeited ) :\ .++ \n ){{0,6}}+
    (?P<tags> (?: (?: {"|".join(USUAL_TAGS)} ) :\ [^\#\n]{{1,1000}}+ \n ){{0,5}}+ )
    (?: \#.*+ \n ){{0,100}}+ \n
    (?P<turns> (?: [0-9]++ \.\ [^:\#\n]++ :\ (?: [1-5W]++\  | take\  | steal\  | bust ) .*+ \n
               ){{0,5000}}+ )
    (?: resigned:\ .++ \n
      | scores:\ [0-9][0-9,\ ]*+ \n (?: (?: winner | places ) :\ .++ \n ){{0,2}}+ )?
    end \n \n (?= version:\ [1-9] \n )"""
)
_LONGEST_GAME = 2**20  # Characters. A longer one is read line by line, under the usual limits.


def take_saved_game(line: NumberedLine, lines: TextLines, splitter: GameSplitter) -> Draft | None:
    """Skim a whole game that starts at `line`, if it is laid out exactly as this library saves it.

    Its other lines are used up from `lines`, and `splitter` finishes the game before it. Return a
    draft with the names, tags and number of turns, and the game's text unparsed as `unread_text`.
    For any other line, return `None` and do nothing.
    """
    number, first = line
    if not (_VERSION_LINE.fullmatch(first) and splitter.is_between_games):
        return None
    game = lines.match_upcoming(_REST_OF_THE_GAME)
    # Other line ends, and bytes that did not decode, are not printable.
    if not game or len(game[0]) > _LONGEST_GAME or not game[0].replace("\n", "").isprintable():
        return None
    try:
        names = parse_players(game["players"].rstrip(), typed=False)
    except ParseError:
        return None
    splitter.finish()
    lines.skip(game)
    tag_lines = (tag.partition(":") for tag in game["tags"].splitlines())
    return Draft(
        number,
        names=names,
        tags={key: value.strip() for key, _, value in tag_lines},
        turns=game["turns"].count("\n"),
        unread_text=first + game[0],
    )


def read_unread_lines(draft: Draft) -> Draft:
    """Parse the `unread_text` of a game that was only skimmed, and return its complete draft."""
    splitter = GameSplitter(is_over=bool)  # That is asked only of a game that lacks its `end`.
    kind = None
    for numbered in numbered_lines([draft.unread_text], first=draft.line):
        game = splitter.game
        if kind is LineKind.TURN and game and (turn := match_simple_turn(numbered, draft.names)):
            game.draft.add(turn)
        else:
            line = classify_line(numbered, splitter.names, typed=False)
            splitter.add(line)
            kind = line.kind
    splitter.finish()
    (whole,) = splitter.pop_finished()
    return whole
