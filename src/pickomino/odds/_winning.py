"""The objective "win": the turn solver, with the chance of winning as the worth of each ending."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .._core import table
from .._core.values.actions import ROLL, Action
from .._core.values.state import State
from ._endings import PlainEndings, Table, wins_and_losses
from ._graph import Floats
from ._network import apply_certainties, estimate_chances, shipped_network, starting_with_seat
from ._solver import Certainties, Solution

# This share of each estimate goes by the worms alone. It keeps an open game's chances off 0 and 1,
# and where a game is all but decided it still makes a tile better than none.
_SHARE_BY_WORMS = 0.005
# Among endings with equal chances, a tiny bonus prefers more worms. Values are rounded to hide it.
_BONUS_FOR_THE_LEAD, _DIGITS = 1e-10, 9


class WinSolution(Solution):
    """Best play for the mover's chance of winning. The seats that forfeited cannot win."""

    def __init__(self, endings: PlainEndings, forfeited: frozenset[int]) -> None:
        chances, scores = _chances_and_scores(endings, forfeited)
        self._forfeited = forfeited
        self._chances_by_ending = chances[:-1]
        self._chances_at_the_start: Floats = chances[-1]
        mover = endings.start.player
        self._movers_chances = self._chances_by_ending[:, mover]
        leads = scores[:-1, mover] - scores[:-1].sum(axis=1) / scores.shape[1]
        super().__init__(endings, (self._movers_chances + _BONUS_FOR_THE_LEAD * leads).tolist())

    def worth(self, state: State) -> float:
        return _rounded(super().worth(state))

    def value_of(self, state: State, action: Action) -> float:
        return _rounded(self.worth_of(state, action))

    def ranked_actions(self, state: State) -> list[Action]:
        actions = super().ranked_actions(state)
        for certainties in self._certainties:
            certainties.sort(state, actions)
        return actions

    def win_chances(self, state: State) -> tuple[float, ...]:
        """Return each seat's chance of winning, if the mover plays the rest of the turn best."""
        own, chances = self.value(state), self._proportions_among_rivals(state)
        chances[state.player] = 0
        if chances.any():  # The others share what the mover leaves.
            chances *= (1 - own) / chances.sum()
        chances[state.player] = own
        return tuple(chances.tolist())

    def values_by_seat(self, state: State, action: Action) -> Floats:
        """Return each seat's chance of winning, if the mover plays the action and then best."""
        return self.ending_chances(state, action) @ self._chances_by_ending

    def _proportions_among_rivals(self, state: State) -> Floats:
        """Return a new array by seat, whose figures are in proportion to the rivals' chances."""
        if len(state.stacks) == 2:
            return np.ones(2)
        if not (state.kept or state.thrown or self._forfeited):
            # This is rougher than following the turn, but far quicker.
            return self._chances_at_the_start.copy()
        return self.values_by_seat(state, ROLL if state.rolling else self.best_action(state))

    @cached_property
    def _certainties(self) -> list[Certainties]:
        """The sorters that put certain wins first and certain losses last, to apply in order."""
        chances = self._movers_chances.tolist()
        won = {number for number, chance in enumerate(chances) if chance == 1}
        lost = {number for number, chance in enumerate(chances) if chance == 0}
        decided = Certainties(self.endings, won, lost)
        if not self._forfeited:
            return [decided]
        # Forfeits can decide a game long before its end. Winning it now is then still preferred.
        won_now, lost_now = wins_and_losses(self.endings, self._forfeited)
        return [Certainties(self.endings, won.intersection(won_now), lost_now), decided]


def _rounded(chance: float) -> float:
    return round(chance, _DIGITS) + 0.0  # Adding 0.0 turns -0.0 into 0.0.


def _chances_and_scores(endings: PlainEndings, forfeited: frozenset[int]) -> tuple[Floats, Floats]:
    """Return the chances of winning and the scores, each by ending and seat.

    Both have one more row, for the turn's start. The scores are shares of all the game's worms.
    """
    start = endings.start
    rules, players = start.rules, len(start.stacks)
    tables = [*endings.tables, (start.grill, start.stacks)]
    shown = [_with_top_tiles_only(forfeited, each) for each in tables] if forfeited else tables
    next_mover, seats = table.next_player(start.stacks, start.player), np.arange(players)
    rotated = starting_with_seat(next_mover, shown[:-1])
    rotated += starting_with_seat(start.player, shown[-1:])
    estimates = estimate_chances(shipped_network(players), rules, rotated)
    by_seat = estimates.take(seats - next_mover, axis=1)
    by_seat[-1] = estimates[-1].take(seats - start.player)

    scores = np.array([*endings.scores(), start.scores()]) / sum(rules.tiles.values())
    by_worms = np.exp(4 * scores)
    by_worms /= by_worms.sum(axis=1, keepdims=True)
    chances = by_seat + _SHARE_BY_WORMS * (by_worms - by_seat)
    if forfeited:
        chances[:, list(forfeited)] = 0
        chances /= chances.sum(axis=1, keepdims=True)
    return apply_certainties(chances, rules, tables, forfeited), scores


def _with_top_tiles_only(seats: frozenset[int], tiles: Table) -> Table:
    """Return the table with the stacks of these seats cut down to their top tile."""
    # The network would else take a seat that forfeited with many worms for the one to beat.
    grill, stacks = tiles
    return grill, tuple(stack[-1:] if seat in seats else stack for seat, stack in enumerate(stacks))
