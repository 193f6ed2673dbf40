"""A season's standings and results, from any number of games."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Rational, Real
from tempfile import SpooledTemporaryFile
from typing import Any, final

import attrs

from .._core.support.arguments import instance, integer, sequence, wrong_type
from .._core.values.actions import Ending
from .._core.values.errors import PickominoError
from .._core.values.events import Busted, Stole
from .._core.values.game import Game
from .._core.words.rules_text import format_rules
from ..records._record import USUAL_TAGS, Record
from ..records._result import Result
from ._players import Players

__all__ = ["Standing", "results", "standings"]

_MOST_POINTS = 10**15
_WAITING_IN_MEMORY = 2**18  # Bytes.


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
    """The share of their turns that were busts; ``None`` if no turn is written down. Here and in
    ``steals``, a turn that a bot played for them does not count."""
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

    Names that differ only by letter case or spacing are one player, under their first spelling,
    unless two of them sat at one table. It holds one game at a time.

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
    players = Players(same)
    by_spelling: defaultdict[str, _Tally] = defaultdict(_Tally)
    for number, record in players.met_in(records):
        table = [by_spelling[name] for name in record.game.names]
        _count_game(record, table)
        if result := record.result:
            if scale is not None and len(table) not in scale:
                cause = f"game {number} has {len(table)} players"
                raise PickominoError(f"{cause}, and no points are given for that many")
            for seat, tally in enumerate(table):
                _count_result(result, seat, tally, scale[len(table)] if scale else None)
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for spelling, tally in by_spelling.items():
        tallies[players.name_of(spelling)].add(tally)
    ranked = sorted(tallies.items(), key=lambda item: (-item[1].points, -item[1].wins))
    return tuple(tally.standing(name) for name, tally in ranked)


def results(
    records: Iterable[Record | Game],
    *,
    same: Mapping[str, str] | None = None,
    with_rules: bool = False,
) -> Iterator[dict[str, Any]]:
    """A flat dict for each player of each game that has a result, for pandas or a rating library.

    ``game`` counts all the games from 1. The last keys are the usual tags, or ``None``. Players
    are named as in the :func:`standings`, so all the games are read before the first row is given.

    >>> from pickomino import league, records
    >>> next(league.results([records.Record(new_game(["Ann", "Bob"]), resigned=0)]))
    {'game': 1, 'name': 'Ann', 'seat': 0, 'place': 2, 'worms': 0, 'how': 'resigned', 'title': ...}

    :param same: as for :func:`standings`.
    :param with_rules: add the key ``rules``, with which a table of these rows reads back whatever
        the tiles or the house rules.
    """
    return _results(records, Players(same), with_rules=instance(with_rules, bool, "with_rules"))


def _results(
    records: Iterable[Record | Game], players: Players, *, with_rules: bool
) -> Iterator[dict[str, Any]]:
    # The last game may show that Bob and bob are two people, so the rows wait, and not in memory.
    with SpooledTemporaryFile(_WAITING_IN_MEMORY, "w+", encoding="ascii") as waiting:
        for number, record in players.met_in(records):
            for row in _rows_of(number, record, with_rules=with_rules):
                waiting.write(f"{json.dumps(row)}\n")
        waiting.seek(0)
        for row in map(json.loads, waiting):
            yield row | {"name": players.name_of(row["name"])}


def _rows_of(number: int, record: Record, *, with_rules: bool) -> Iterator[dict[str, Any]]:
    if result := record.result:
        about = {tag: record.tags.get(tag) for tag in USUAL_TAGS}
        if with_rules:
            about["rules"] = format_rules(record.game.start.rules)
        for seat, name in enumerate(record.game.names):
            yield {
                "game": number,
                "name": name,
                "seat": seat,
                "place": result.places[seat],
                "worms": result.scores[seat],
                "how": result.how,
                **about,
            }


@attrs.define
class _Tally:
    """Shares are exact, so that equal totals come out equal."""

    games: int = 0
    finished: int = 0
    places: int = 0
    worms: int = 0
    wins: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    turns: int = 0
    busts: int = 0
    steals: int = 0

    def add(self, other: _Tally) -> None:
        for name, count in attrs.asdict(other).items():
            setattr(self, name, getattr(self, name) + count)

    def standing(self, name: str) -> Standing:
        return Standing(
            name=name,
            games=self.games,
            finished=self.finished,
            wins=float(self.wins),
            mean_place=_mean(self.places, self.finished),
            mean_worms=_mean(self.worms, self.finished),
            bust_rate=_mean(self.busts, self.turns),
            steals=self.steals,
            points=float(self.points),
        )


def _count_game(record: Record, table: Sequence[_Tally]) -> None:
    for tally in table:
        tally.games += 1
    stand_in_turns = set(record.stand_in_turns)
    for turn in record.game.turns():
        if isinstance(turn.actions[-1], Ending) and turn.number not in stand_in_turns:
            tally, happened = table[turn.player], set(map(type, turn.events))
            tally.turns += 1
            tally.busts += Busted in happened
            tally.steals += Stole in happened


def _count_result(
    result: Result, seat: int, tally: _Tally, points: Sequence[Fraction] | None
) -> None:
    place = result.places[seat]
    ahead, tied = sum(other < place for other in result.places), result.places.count(place)
    won = Fraction(0 if ahead else 1, tied)
    tally.finished += 1
    tally.places += place
    tally.worms += result.scores[seat]
    tally.wins += won
    tally.points += Fraction(sum(points[ahead : ahead + tied]), tied) if points else won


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
    if not isinstance(points, Rational) and not math.isfinite(points):
        raise PickominoError(f"the points for a place must be finite, not {points}")
    exact = Fraction(str(points))  # So that 0.1 is a tenth.
    if abs(exact) >= _MOST_POINTS:  # Their sum must fit a float.
        raise PickominoError("the points for a place must have at most 15 digits before the point")
    return exact


def _mean(total: int, count: int) -> float | None:
    return total / count if count else None
