"""`pickomino replay`, which checks a record and tells it turn by turn."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import attrs

import pickomino as pk
from pickomino import events, records

from .._core.words.language import Phrase
from ._arguments import add_json_option, add_language_option
from ._ending import format_scores, print_ending
from ._position import format_position
from ._reading_options import add_reading_options
from ._record_files import RecordFile
from ._terminal import Screen

EXAMPLES = """examples:
  pickomino replay friday.txt
  pickomino replay season.txt --game 3 --language de
  pickomino replay - --json < game.json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record or archive; - for standard input")
    add_json_option(parser)
    add_language_option(parser)
    add_reading_options(parser)


def run(arguments: argparse.Namespace) -> None:
    """Run `pickomino replay`: print the turns and result of each game in a file."""
    file = RecordFile(arguments.file, arguments)
    if arguments.json:
        for _, record in file.games():
            print(json.dumps(_record_as_data(record, arguments.language)))
    else:
        screen = Screen(arguments.language)
        for number, record in file.games(on_fault=partial(_print_up_to_fault, screen, file)):
            with _numbered_section(screen, file, number):
                _print_record(screen, record)
    file.fail_if_games_were_skipped()


@contextmanager
def _numbered_section(screen: Screen, file: RecordFile, number: int) -> Iterator[None]:
    """Print "Game N" before the block and an empty line after it, if the file is an archive."""
    if file.is_archive:
        screen.print_line(Phrase("Game {number}", number=number), "bold underline")
    yield
    if file.is_archive:
        screen.print_line()


def _print_up_to_fault(screen: Screen, file: RecordFile, number: int, game: pk.Game) -> None:
    """Print the valid turns of a game whose record has an error, and the position after them.

    `game` is replayed as far as the error. If `file` has several games, "Game `number`" comes
    first.
    """
    with _numbered_section(screen, file, number):
        _print_turns(screen, records.Record(game))
        screen.print_line(Phrase("The table before the fault:"), "bold")
        screen.print_position(game.state, game.names)
        for sentence in records.Record(game).outcome(screen.language):
            screen.print_line(sentence, "bold")


def _print_record(screen: Screen, record: records.Record) -> None:
    """Print a game's tags, its turns and how it ended."""
    for key, value in record.tags.items():
        screen.print_line(f"{key}: {' / '.join(value.splitlines())}")
    screen.print_comment(record.comments.get(0))
    if record.noted_scores is None:
        _print_turns(screen, record)
    print_ending(screen, record)


def _print_turns(screen: Screen, record: records.Record) -> None:
    """Print each turn with its events, its comment and the scores after it."""
    names = record.game.names
    for turn in record.game.turns():
        heading = Phrase("Turn {number}: {name}", number=turn.number, name=names[turn.player])
        screen.print_line(heading, "bold")
        screen.print_events(turn.events, names)
        screen.print_comment(record.comments.get(turn.number), "  ")
        scores = Phrase("Score: {scores}", scores=format_scores(names, turn.after.scores()))
        screen.print_line(f"  {scores.say(screen.language)}")
    screen.print_line()


def _record_as_data(record: records.Record, language: str) -> dict[str, object]:
    """Return a game's players, turns, last position, result, tags and comments as a JSON dict.

    `language` is that of the sentences under "outcome".
    """
    game, result = record.game, record.result

    def is_true(event: events.Event) -> bool:
        """Return False for a `GameOver` event in a game with a forfeit, and True otherwise."""
        # That event names the winners by their worms. After a forfeit, others may have won.
        return not (record.forfeited and isinstance(event, events.GameOver))

    turns = [
        {
            "number": turn.number,
            "player": turn.player,
            "actions": list(map(str, turn.actions)),
            "events": [records.event_to_dict(each) for each in turn.events if is_true(each)],
            "scores": turn.after.scores(),
        }
        for turn in game.turns()
    ]
    return {
        "players": game.names,
        "turns": turns,
        "state": records.state_to_dict(game.state),
        "finished": result is not None,
        "scores": result.scores if result else game.scores(),
        "winners": result.winners() if result else (),
        "tags": dict(record.tags),
        "comments": dict(record.comments),
        "result": attrs.asdict(result) if result else None,
        "outcome": record.outcome(language),
        "position": format_position(game.state),
    }
