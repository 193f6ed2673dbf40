"""Lines that state the scores or the winner, which are checked against the game."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..._core.support.arguments import shown
from ..._core.values.errors import ParseError
from ..._core.values.game import Game
from .quoting import loosely

SCORES = re.compile(
    r"(?i)(?:(?:final|end)\s++)?(?:scores?|results?|totals?|standings?|worms|final)\b[\s:=,;-]*+"
)
WINNER = re.compile(r"(?i)(?:winners?|won by)\b[\s:=,;-]*+")
_SCORE = re.compile(r'"?[\s:=(,;-]*+([0-9]{1,4})\b(?:\s*+worms?)?\)?')
_NUMBERS = re.compile(r"[0-9]{1,4}(?:[\s,;:/\u2013-]++[0-9]{1,4})*+")
_FILLER = re.compile(r'[\s,;:/&."\u2013-]|\band\b')


def is_scores(text: str, names: Sequence[str]) -> bool:
    is_keyed = SCORES.match(text) or WINNER.match(text)
    return bool(is_keyed) or 0 < len(_by_name(text, names) or ()) == len(names)


def check(text: str, game: Game) -> None:
    if key := WINNER.match(text):
        _check_winners(text[key.end() :], game)
        return
    key = SCORES.match(text)
    text = text[key.end() if key else 0 :].rstrip(".,; \t")
    if _NUMBERS.fullmatch(text):
        stated = dict(enumerate(map(int, re.findall("[0-9]+", text))))
    else:
        stated = _by_name(text, game.names) or {}
    if len(stated) != len(game.names):
        raise ParseError("give each player's score, as in 'scores: Ann 4, Bob 3'")
    for seat, (name, score) in enumerate(zip(game.names, game.scores(), strict=True)):
        if stated[seat] != score:
            raise ParseError(
                f"this gives {shown(name)} {stated[seat]}, but by the turns above it is {score}:"
                " correct the score or the turn"
            )


def _by_name(text: str, names: Sequence[str]) -> dict[int, int] | None:
    """The score after each name, or None if anything else stands in the text."""
    rest, stated = loosely(" ".join(text.split())), {}
    for seat in sorted(range(len(names)), key=lambda seat: -len(names[seat])):
        for found in re.finditer(rf"(?<!\w){re.escape(loosely(names[seat]))}(?!\w)", rest):
            if score := _SCORE.match(rest, found.end()):
                stated[seat], rest = int(score[1]), f"{rest[: found.start()]},{rest[score.end() :]}"
                break
    return None if _FILLER.sub("", rest) else stated


def _check_winners(text: str, game: Game) -> None:
    if not game.is_terminal():
        raise ParseError("this names a winner, but tiles are left on the grill: a turn is missing")
    winners, rest = [game.names[seat] for seat in game.winners()], loosely(text)
    if all(loosely(name) in rest for name in winners):
        for name in sorted(winners, key=len, reverse=True):
            rest = rest.replace(loosely(name), " ", 1)
        if not _FILLER.sub("", rest.rstrip("! ")):
            return
    raise ParseError(f"by the turns above, the game is won by {', '.join(map(shown, winners))}")
