"""The standings: each player's totals over many games, with the best player first."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Rational, Real
from typing import final

import attrs

from .._core.support.arguments import instance, integer, sequence, wrong_type
from .._core.values.actions import Ending
from .._core.values.errors import PickominoError
from .._core.values.events import Busted, Stole
from .._core.values.game import Game
from ..records._record import Record, to_record
from ..records._result import Result
from ._players import Players

_MOST_POINTS = 10**15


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
    """Their mean place in the finished games, or ``None`` if there are none."""
    mean_worms: float | None
    """Their mean score in the finished games, or ``None`` if there are none. A game that they
    forfeited counts with the worms that they had when a bot took over."""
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
    """Return a row for each player, with the best player first.

    The order is by points, then by wins, then by mean place, and then by mean worms. Players who
    are equal in all four stand in the order in which they first appear.

    Names that differ only by letter case or spacing are one player, under their first spelling,
    unless two of them played in the same game. Only one game is held in memory at a time.

    >>> from pickomino import league, records
    >>> game = records.Record(new_game(["Ann", "Bob", "Cy"]), noted_scores=[7, 12, 7])
    >>> [(row.name, row.points) for row in league.standings([game], points={3: [5, 2, 1]})]
    [('Bob', 5.0), ('Ann', 1.5), ('Cy', 1.5)]

    :param points: for each size of table, the points for each place. Players who tie get the mean
        of the places that they span.
    :param same: maps other spellings to a player's name.
    :raises PickominoError: for a finished game at a size of table that ``points`` lacks.
    """
    season = Season(points=points, same=same)
    for record in records:
        season.add(record)
    return season.standings()


@final
class Season:
    """Standings to which games are added one at a time, so that no game is counted again.

    It keeps each player's totals, and not the games. ``points`` and ``same`` are as for
    :func:`standings`.

    >>> from pickomino import league, records
    >>> season = league.Season()
    >>> season.add(records.Record(new_game(["Ann", "Bob"]), noted_scores=[7, 12]))
    >>> [row.name for row in season.standings()]
    ['Bob', 'Ann']
    """

    def __init__(
        self,
        *,
        points: Mapping[int, Sequence[float]] | None = None,
        same: Mapping[str, str] | None = None,
    ) -> None:
        self._points_by_size = None if points is None else _checked_points_by_size(points)
        self._players = Players(same)
        self._by_spelling: defaultdict[str, _Totals] = defaultdict(_Totals)
        self._games = 0

    def add(self, record: Record | Game) -> None:
        """Count one more game, finished or not.

        :raises PickominoError: if it is finished and ``points`` lacks its number of players, or if
            ``same`` gives two of its players one name. The game is not counted then.
        """
        record = to_record(record)
        names, result = record.game.names, record.result
        points_by_place = None if result is None else self._points_for(len(names))
        self._players.meet_at_one_table(names, self._games + 1)
        self._games += 1
        by_seat = [self._by_spelling[name] for name in names]
        _count_turns(record, by_seat)
        if result is None:
            return
        for seat, totals in enumerate(by_seat):
            _count_place(result, seat, totals, points_by_place)
            if seat in record.forfeited:
                totals.worms += _worms_when_a_bot_took_over(record, result, seat)
            else:
                totals.worms += result.scores[seat]

    def standings(self) -> tuple[Standing, ...]:
        """Return a league table of the games added so far: a row for each player, best first."""
        by_name: defaultdict[str, _Totals] = defaultdict(_Totals)
        for spelling, totals in self._by_spelling.items():
            by_name[self._players.name_of(spelling)].add(totals)
        ranked = sorted(by_name, key=lambda name: by_name[name].merit(), reverse=True)
        return tuple(by_name[name].standing(name) for name in ranked)

    def _points_for(self, players: int) -> list[Fraction] | None:
        """Return the points for each place among that many players, or None if wins are counted."""
        if self._points_by_size is None:
            return None
        if players not in self._points_by_size:
            cause = f"game {self._games + 1} has {players} players"
            raise PickominoError(f"{cause}, and no points are given for that many")
        return self._points_by_size[players]


@attrs.define
class _Totals:
    """One player's sums over the games that have been counted so far."""

    games: int = 0
    finished: int = 0
    places: int = 0
    worms: int = 0
    # Shares are exact fractions, so that equal totals come out equal.
    wins: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    turns: int = 0
    busts: int = 0
    steals: int = 0

    def add(self, other: _Totals) -> None:
        """Add another player's sums to these, as for a second spelling of the same name."""
        for name, count in attrs.asdict(other).items():
            setattr(self, name, getattr(self, name) + count)

    def merit(self) -> tuple[Fraction, ...]:
        """Return this player's sort key: points, wins, negated mean place and mean worms.

        A greater key stands higher. Without a finished game, it has only the points and the wins.
        """
        if not self.finished:
            # This is a prefix of the merit below, and so sorts behind it on equal points and wins.
            return self.points, self.wins
        mean_place = Fraction(self.places, self.finished)
        mean_worms = Fraction(self.worms, self.finished)
        return self.points, self.wins, -mean_place, mean_worms

    def standing(self, name: str) -> Standing:
        """Return one player's row of the league table, under `name`, from these running totals."""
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


def _count_turns(record: Record, by_seat: Sequence[_Totals]) -> None:
    """Add one game, and its turns, busts and steals, to each player's running totals in `by_seat`.

    Turns that a bot played for a person are left out.
    """
    for totals in by_seat:
        totals.games += 1
    stand_in_turns = set(record.stand_in_turns)
    for turn in record.game.turns():
        if isinstance(turn.actions[-1], Ending) and turn.number not in stand_in_turns:
            totals = by_seat[turn.player]
            happened = {type(event) for event in turn.events}
            totals.turns += 1
            totals.busts += Busted in happened
            totals.steals += Stole in happened


def _count_place(
    result: Result, seat: int, totals: _Totals, points: Sequence[Fraction] | None
) -> None:
    """Add a finished game's place, share of the win and league points to one seat's totals.

    `points` gives the points for each place. Without it, the points are the share of the win.
    """
    place = result.places[seat]
    ahead = sum(other < place for other in result.places)
    tied = result.places.count(place)
    won = Fraction(0 if ahead else 1, tied)
    totals.finished += 1
    totals.places += place
    totals.wins += won
    totals.points += Fraction(sum(points[ahead : ahead + tied]), tied) if points else won


def _worms_when_a_bot_took_over(record: Record, result: Result, seat: int) -> int:
    """Return the worms that a seat had when a bot began to play all its remaining turns.

    Return its final score if the record notes no such turn.
    """
    stand_in_turns = set(record.stand_in_turns)
    turns_of_the_seat = [turn for turn in record.game.turns() if turn.player == seat]
    worms = result.scores[seat]
    for turn in reversed(turns_of_the_seat):
        if turn.number not in stand_in_turns:
            break
        worms = turn.before.scores()[seat]
    return worms


def _checked_points_by_size(points: Mapping[int, Sequence[float]]) -> dict[int, list[Fraction]]:
    """Return the points for each place as exact fractions, by the number of players.

    Raise an error unless each number of players has points for exactly that many places.
    """
    by_size = {
        integer(size, "a table's size"): list(map(_checked_points, sequence(row, "the points")))
        for size, row in instance(points, Mapping, "points").items()
    }
    for size, row in by_size.items():
        if len(row) != size:
            raise PickominoError(f"a table of {size} needs points for each place, not {len(row)}")
    return by_size


def _checked_points(points: object) -> Fraction:
    """Return the points for one place as an exact fraction. Refuse all but a finite number."""
    if isinstance(points, bool) or not isinstance(points, Real):
        raise wrong_type("the points for a place", "a number", points)
    if not isinstance(points, Rational) and not math.isfinite(points):
        raise PickominoError(f"the points for a place must be finite, not {points}")
    exact = Fraction(str(points))  # So that 0.1 is a tenth.
    if abs(exact) >= _MOST_POINTS:  # Their sum must fit a float.
        raise PickominoError("the points for a place must have at most 15 digits before the point")
    return exact


def _mean(total: int, count: int) -> float | None:
    """Return `total / count`, or None if the count is 0."""
    return total / count if count else None
