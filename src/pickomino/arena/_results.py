"""A tournament's figures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import add
from statistics import NormalDist
from typing import final

import attrs

from .._core.table import MAX_PLAYERS
from .._core.values.actions import Ending
from .._core.values.game import Game

# Wins are counted in parts that any number of winners can share. Whole numbers add up to the
# same total in any order, and so on any executor.
_PARTS_OF_A_WIN = math.lcm(*range(1, MAX_PLAYERS + 1))
_Z_FOR_95_PER_CENT = NormalDist().inv_cdf(0.975)


@final
@attrs.frozen(kw_only=True)
class Result:
    """How a tournament went.

    The tuples whose names start with ``seat_`` are by seat. The others are in the order of the
    bots.
    """

    names: tuple[str, ...]
    """The bots' names."""
    games: int
    """How many games were played, unfinished ones included."""
    wins: tuple[float, ...]
    """The games won. A shared win is split."""
    win_rates: tuple[float, ...]
    """The wins as a share of all games."""
    intervals: tuple[tuple[float, float], ...]
    """The 95% Wilson interval of each win rate."""
    mean_scores: tuple[float, ...]
    """The mean number of worms when a game ended or was stopped."""
    unfinished: int
    """How many games were stopped at the turn limit. Nobody wins those."""
    seat_wins: tuple[float, ...]
    """The games won from each seat, whichever bot sat there. Seat 0 moves first, unless the
    games start from a position."""
    mean_turns: float
    """The mean number of turns when a game ended or was stopped."""

    @property
    def seat_win_rates(self) -> tuple[float, ...]:
        """The wins from each seat, as a share of all games."""
        return tuple(wins / self.games for wins in self.seat_wins)

    @property
    def seat_intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson interval of each seat's win rate."""
        return tuple(_wilson_interval(rate, self.games) for rate in self.seat_win_rates)


class Tally:
    """The running sums of wins, worms and turns over some of a tournament's games."""

    def __init__(self, bots: int) -> None:
        self.games = self.unfinished = self.turns = 0
        self.parts = [0] * bots
        self.parts_by_seat = [0] * bots
        self.worms = [0] * bots
        self.games_to_save: list[Game] = []
        """One batch's games, if they are to be saved."""

    def count(self, game: Game, seating: Sequence[int]) -> None:
        """Add one game's wins, worms and turns to this tournament tally.

        `seating` gives, for each seat, the index of the bot that played it.
        """
        self.games += 1
        self.unfinished += not game.is_terminal()
        self.turns += sum(isinstance(action, Ending) for action in game.history)
        for seat in (winners := game.winners()):
            self.parts[seating[seat]] += _PARTS_OF_A_WIN // len(winners)
            self.parts_by_seat[seat] += _PARTS_OF_A_WIN // len(winners)
        for bot, score in zip(seating, game.scores(), strict=True):
            self.worms[bot] += score

    def add(self, other: Tally) -> None:
        """Add another tally's counts of games, turns, wins and worms to this one, in place."""
        self.games += other.games
        self.unfinished += other.unfinished
        self.turns += other.turns
        self.parts = list(map(add, self.parts, other.parts))
        self.parts_by_seat = list(map(add, self.parts_by_seat, other.parts_by_seat))
        self.worms = list(map(add, self.worms, other.worms))

    def result(self, names: tuple[str, ...]) -> Result:
        """Return the win rates and mean scores of the games counted, for bots with these names."""
        wins = tuple(parts / _PARTS_OF_A_WIN for parts in self.parts)
        rates = tuple(won / self.games for won in wins)
        return Result(
            names=names,
            games=self.games,
            wins=wins,
            win_rates=rates,
            intervals=tuple(_wilson_interval(rate, self.games) for rate in rates),
            mean_scores=tuple(worms / self.games for worms in self.worms),
            unfinished=self.unfinished,
            seat_wins=tuple(parts / _PARTS_OF_A_WIN for parts in self.parts_by_seat),
            mean_turns=self.turns / self.games,
        )


def _wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """Return the lower and upper bound of the 95% Wilson interval of a win rate."""
    correction = _Z_FOR_95_PER_CENT**2 / games
    centre = (rate + correction / 2) / (1 + correction)
    half_width = math.sqrt(correction * rate * (1 - rate) + correction**2 / 4) / (1 + correction)
    # At a rate of 0 or 1, rounding could put a bound on the wrong side of it.
    return max(0.0, min(rate, centre - half_width)), min(1.0, max(rate, centre + half_width))
