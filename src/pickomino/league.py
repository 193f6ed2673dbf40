"""A season's standings and results, from any number of games."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, final

import attrs

from ._core.support.arguments import instance, integer, sequence, shown, wrong_type
from ._core.values.actions import Bust, Ending, Steal
from ._core.values.errors import PickominoError
from ._core.values.game import Game
from .records._record import USUAL_TAGS, Record, to_record
from .records._result import Result

__all__ = ["Standing", "results", "standings"]


@final
@attrs.frozen(kw_only=True)
class Standing:
    """One player's row in the :func:`standings`."""

    name: str
    """The player's name."""
    games: int
    """How many of the games they were in."""
    finished: int
    """How many of those have a result, be it played, noted or resigned."""
    wins: float
    """Their wins. A shared one is split."""
    mean_place: float | None
    """Over the finished games; ``None`` if there are none."""
    mean_worms: float | None
    """Over the finished games; ``None`` if there are none."""
    bust_rate: float | None
    """The share of their turns that were busts; ``None`` if no turn is written down."""
    steals: int
    """How many tiles they stole."""
    points: float
    """Their league points, or their wins where no points are given."""


def standings(
    records: Iterable[Record | Game],
    *,
    points: Mapping[int, Sequence[float]] | None = None,
    same: Mapping[str, str] | None = None,
) -> tuple[Standing, ...]:
    """A row for each player: by points, then by wins, then in the order in which they appear.

    It holds one game at a time.

    >>> from pickomino import league, records
    >>> game = records.Record(new_game(["Ann", "Bob", "Cy"]), noted_scores=[7, 12, 7])
    >>> [(row.name, row.points) for row in league.standings([game], points={3: [5, 2, 1]})]
    [('Bob', 5.0), ('Ann', 1.5), ('Cy', 1.5)]

    :param points: for each size of table, the points for each place. Players who tie get the mean
        of the places that they span.
    :param same: maps other spellings to a player's name.
    :raises PickominoError: for a finished game at a size of table that ``points`` lacks.
    """
    scale = None if points is None else _to_scale(points)
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for number, record, names in _named(records, _to_spellings(same)):
        table = [tallies[name] for name in names]
        for tally in table:
            tally.games += 1
        for turn in record.game.turns():
            if isinstance(turn.actions[-1], Ending):
                table[turn.player].endings[type(turn.actions[-1])] += 1
        if result := record.result:
            if scale is not None and len(names) not in scale:
                cause = f"game {number} has {len(names)} players"
                raise PickominoError(f"{cause}, and no points are given for that many")
            for seat, tally in enumerate(table):
                tally.add(result, seat, scale[len(names)] if scale else None)
    ranked = sorted(tallies.items(), key=lambda item: (-item[1].points, -item[1].wins))
    return tuple(tally.standing(name) for name, tally in ranked)


def results(
    records: Iterable[Record | Game], *, same: Mapping[str, str] | None = None
) -> Iterator[dict[str, Any]]:
    """A flat dict for each player of each game that has a result, for pandas or a rating library.

    ``game`` counts all the games from 1. The last keys are the usual tags, or ``None``.

    >>> from pickomino import league, records
    >>> next(league.results([records.Record(new_game(["Ann", "Bob"]), resigned=0)]))
    {'game': 1, 'name': 'Ann', 'seat': 0, 'place': 2, 'worms': 0, 'how': 'resigned', 'title': ...}

    :param same: as for :func:`standings`.
    """
    return (
        {
            "game": number,
            "name": name,
            "seat": seat,
            "place": result.places[seat],
            "worms": result.scores[seat],
            "how": result.how,
            **{tag: record.tags.get(tag) for tag in USUAL_TAGS},
        }
        for number, record, names in _named(records, _to_spellings(same))
        if (result := record.result)
        for seat, name in enumerate(names)
    )


@attrs.define
class _Tally:
    """Shares are exact, so that equal totals come out equal."""

    games: int = 0
    finished: int = 0
    places: int = 0
    worms: int = 0
    wins: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    endings: Counter[type] = attrs.Factory(Counter)

    def add(self, result: Result, seat: int, points: Sequence[Fraction] | None) -> None:
        place = result.places[seat]
        tied = result.places.count(place)
        won = Fraction(1 if place == 1 else 0, tied)
        self.finished += 1
        self.places += place
        self.worms += result.scores[seat]
        self.wins += won
        self.points += Fraction(sum(points[place - 1 :][:tied]), tied) if points else won

    def standing(self, name: str) -> Standing:
        return Standing(
            name=name,
            games=self.games,
            finished=self.finished,
            wins=float(self.wins),
            mean_place=_mean(self.places, self.finished),
            mean_worms=_mean(self.worms, self.finished),
            bust_rate=_mean(self.endings[Bust], self.endings.total()),
            steals=self.endings[Steal],
            points=float(self.points),
        )


def _named(
    items: Iterable[Record | Game], same: Mapping[str, str]
) -> Iterator[tuple[int, Record, list[str]]]:
    for number, record in enumerate(map(to_record, items), start=1):
        names = [same.get(name, name) for name in record.game.names]
        for name in names:
            if names.count(name) > 1:
                cause = f"two players of game {number} cannot both be {shown(name)}"
                raise PickominoError(cause)
        yield number, record, names


def _to_spellings(same: Mapping[str, str] | None) -> Mapping[str, str]:
    spellings = {} if same is None else dict(instance(same, Mapping, "same"))
    for other, name in spellings.items():
        instance(other, str, "a spelling")
        if spellings.get(instance(name, str, "a name"), name) != name:
            raise PickominoError(
                f"{shown(other)} stands for {shown(name)}, which itself stands for"
                f" {shown(spellings[name])}: give one name for both"
            )
    return spellings


def _to_scale(points: Mapping[int, Sequence[float]]) -> dict[int, list[Fraction]]:
    scale = {
        integer(size, "a table's size"): list(map(_to_points, sequence(row, "the points")))
        for size, row in instance(points, Mapping, "points").items()
    }
    for size, row in scale.items():
        if len(row) != size:
            raise PickominoError(f"a table of {size} needs points for each place, not {len(row)}")
    return scale


def _to_points(points: object) -> Fraction:
    if isinstance(points, bool) or not isinstance(points, Real):
        raise wrong_type("the points for a place", "a number", points)
    if not math.isfinite(points):
        raise PickominoError(f"the points for a place must be finite, not {points}")
    return Fraction(str(points))  # So that 0.1 is a tenth.


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None
