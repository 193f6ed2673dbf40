"""How a game ended."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, final

import attrs

from .._core.support.arguments import integer_in, shown
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.words.language import Phrase

MAX_NOTED_SCORE = 9999


@final
@attrs.frozen
class Result:
    """How a game ended, as :attr:`Record.result` gives it."""

    scores: tuple[int, ...]
    """Each seat's worms."""
    places: tuple[int, ...]
    """Each seat's place, from 1. Seats that tie share the better place, as in ``(1, 1, 3)``."""
    how: Literal["played", "noted", "resigned"]
    """Whether the turns reach the end, only the final scores are known, or a player gave up."""

    def winners(self) -> tuple[int, ...]:
        """The seats in first place.

        >>> from pickomino import records
        >>> records.Result((5, 9, 9), (3, 1, 1), "noted").winners()
        (1, 2)
        """
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def played(game: Game) -> Result | None:
    return Result(game.scores(), game.state.places(), "played") if game.is_terminal() else None


def resigned(game: Game, seat: int) -> Result:
    """That player is last, and the others are as the table stood."""
    integer_in(seat, 0, len(game.names) - 1, "the seat that resigned")
    if game.is_terminal():
        raise PickominoError(Phrase("the game is over, so nobody can resign"))
    ranks = [(other != seat, -place) for other, place in enumerate(game.state.places())]
    return Result(game.scores(), _places(ranks), "resigned")


def noted(game: Game, scores: tuple[int, ...], winners: tuple[int, ...]) -> Result:
    """Equal scores share a place, unless the winners part the best."""
    _check_scores(game, scores)
    for seat in winners:
        if scores[integer_in(seat, 0, len(scores) - 1, "a winner's seat")] < max(scores):
            name, best = shown(game.names[seat]), shown(game.names[scores.index(max(scores))])
            raise PickominoError(
                Phrase("{name} cannot be the winner: {best} has more worms", name=name, best=best)
            )
    ranks = [(score, int(seat in winners)) for seat, score in enumerate(scores)]
    return Result(scores, _places(ranks), "noted")


def _check_scores(game: Game, scores: tuple[int, ...]) -> None:
    if game.ply or game.is_terminal():
        raise PickominoError("scores are noted in place of the turns, so the game must be unplayed")
    if len(scores) != len(game.names):
        raise PickominoError(f"{len(game.names)} players need as many scores, not {len(scores)}")
    rules = game.state.rules
    for score in scores:  # A house rule may score anything.
        integer_in(
            score, -MAX_NOTED_SCORE if rules.house_rules else 0, MAX_NOTED_SCORE, Phrase("a score")
        )
    if not rules.house_rules and sum(scores) > (most := sum(rules.tiles.values())):
        raise PickominoError(
            Phrase(
                "the scores add up to {sum}, but the worms on all tiles only to {most}",
                sum=sum(scores),
                most=most,
            )
        )


def _places(ranks: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    return tuple(1 + sum(other > rank for other in ranks) for rank in ranks)
