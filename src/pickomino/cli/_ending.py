"""Printing how a game ended, for `play`, `replay` and `rule`."""

from __future__ import annotations

from collections.abc import Sequence

from pickomino import records

from .._core.words.language import Phrase
from ._terminal import Screen


def print_ending(screen: Screen, record: records.Record) -> None:
    """Print a record's last position, and then its result or that the game is not over."""
    game, result = record.game, record.result
    if result is None:
        screen.print_position(game.state, game.names, forfeited=record.forfeited)
        screen.print_line(Phrase("The game is not over."))
        return
    if record.noted_scores is None:
        screen.print_position(game.state, game.names)
    if result.how != "played":
        scores = format_scores(game.names, result.scores)
        screen.print_line(Phrase("Final score: {scores}", scores=scores))
    if len(game.names) > 2:
        places = format_places(game.names, result.places)
        screen.print_line(Phrase("Places: {places}", places=places))
    for sentence in record.outcome(screen.language):
        screen.print_line(sentence, "bold")


def format_scores(names: Sequence[str], scores: Sequence[int]) -> str:
    """Return a text such as "Ann 4, Bob 7", in the order of the seats."""
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def format_places(names: Sequence[str], places: Sequence[int]) -> str:
    """Return a text such as "1. Bob, 2. Ann", in the order of the places."""
    seats = sorted(range(len(names)), key=lambda seat: places[seat])
    return ", ".join(f"{places[seat]}. {names[seat]}" for seat in seats)
