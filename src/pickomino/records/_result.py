"""Working out the scores and places of a game that has ended."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import Any, Literal, final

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
    """Whether the turns reach the end, only the final scores are known, or a player gave up
    or forfeited."""

    def winners(self) -> tuple[int, ...]:
        """Return the seats in first place.

        >>> from pickomino import records
        >>> records.Result((5, 9, 9), (3, 1, 1), "noted").winners()
        (1, 2)
        """
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


def result_of_play(game: Game, forfeited: tuple[int, ...] = ()) -> Result | None:
    """Return the scores and places of a game that was played to its end, or `None` if it is open.

    The `forfeited` seats are placed behind all others.
    """
    if not game.is_terminal():
        return None
    return _with_seats_placed_last(Result(game.scores(), game.state.places(), "played"), forfeited)


def result_of_resignation(game: Game, seat: int, forfeited: tuple[int, ...] = ()) -> Result:
    """Return the result when this seat gives up. Those who stay are placed as the game stands."""
    integer_in(seat, 0, len(game.names) - 1, "the seat that resigned")
    if game.is_terminal():
        raise PickominoError(Phrase("the game is over, so nobody can resign"))
    return _with_seats_placed_last(
        Result(game.scores(), game.state.places(), "played"), (*forfeited, seat)
    )


def result_of_noted_scores(
    game: Game, scores: tuple[int, ...], winners: tuple[int, ...], forfeited: tuple[int, ...] = ()
) -> Result:
    """Return the result for final scores that were noted in place of the turns.

    Equal scores share a place, unless `winners` says who won a tie for the first.
    """
    _check_scores(game, scores)
    result = _with_seats_placed_last(Result(scores, places_by(scores), "noted"), forfeited)
    for seat in winners:
        if result.places[integer_in(seat, 0, len(scores) - 1, "a winner's seat")] > 1:
            name, best = shown(game.names[seat]), shown(game.names[result.winners()[0]])
            raise PickominoError(
                Phrase("{name} has resigned, and so cannot be the winner", name=name)
                if seat in forfeited
                else Phrase(
                    "{name} cannot be the winner: {best} has more worms", name=name, best=best
                )
            )
    places = places_by([(-place, seat in winners) for seat, place in enumerate(result.places)])
    return attrs.evolve(result, places=places)


def with_places(
    game: Game, result: Result, places: tuple[int, ...], forfeited: tuple[int, ...]
) -> Result:
    """Return a copy of `result`, which comes from written-down scores, with each seat's `places`.

    Raise `PickominoError` if they are no ranking of the game's players, or contradict the scores,
    the winners, or that the `forfeited` seats come last.
    """
    if len(places) != len(game.names):
        raise PickominoError(f"{len(game.names)} players need as many places, not {len(places)}")
    has_house_rules = bool(game.state.rules.house_rules)  # They may place by anything.
    is_in_range = min(places) == 1 and max(places) <= len(places)
    is_a_ranking = places == places_by([-place for place in places])
    if not (is_in_range if has_house_rules else is_a_ranking):
        raise PickominoError(
            Phrase("places count from 1, and skip one for each tie, as in 1, 1, 3")
        )
    for better, worse in permutations(range(len(places)), 2):
        if result.places[better] >= result.places[worse] or places[better] < places[worse]:
            continue
        names = {"name": shown(game.names[worse]), "other": shown(game.names[better])}
        if worse in forfeited:
            if better not in forfeited:
                cause = Phrase("{name} has resigned, and so must be placed behind {other}", **names)
                raise PickominoError(cause)
        elif result.scores[better] == result.scores[worse]:
            raise PickominoError(Phrase("{name} must be placed behind {other}, who won", **names))
        elif not has_house_rules:
            raise PickominoError(
                Phrase("{name} must be placed behind {other}, who has more worms", **names)
            )
    return attrs.evolve(result, places=places)


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Return each entry's place. The greatest merit is first, and equal ones share a place."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def _with_seats_placed_last(result: Result, gone: tuple[int, ...]) -> Result:
    """Return the result with the seats that are gone placed last, and the earliest last of all."""
    if not gone:
        return result
    merits = [
        (False, gone.index(seat)) if seat in gone else (True, -place)
        for seat, place in enumerate(result.places)
    ]
    return Result(result.scores, places_by(merits), "resigned")


def _check_scores(game: Game, scores: tuple[int, ...]) -> None:
    """Raise `PickominoError` unless these scores could be noted for this unplayed game."""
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
