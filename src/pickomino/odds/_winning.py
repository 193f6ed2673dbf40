"""Play for the win: the turn solver, with the chance of winning as the worth of each ending."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from .._core import table
from .._core.values.actions import ROLL, Action
from .._core.values.state import State
from ._endings import ByClaim
from ._graph import Floats
from ._network import estimates, network_name, seen_by, shipped_network, with_certainties
from ._solver import Solution

# This share of each estimate goes by the worms alone. It keeps an open game's chances off 0 and 1,
# and where a game is all but decided it still makes a tile better than none.
_SHARE_BY_WORMS = 0.005
# Among endings with equal chances, a tiny bonus prefers more worms. Values are rounded to hide it.
_TIE_BREAK, _DIGITS = 1e-10, 9


class WinSolution(Solution):
    def __init__(self, endings: ByClaim) -> None:
        chances, scores = _chances_and_scores(endings)
        self._chances = chances[:-1]
        self._at_the_start: Floats = chances[-1]
        mover = endings.state.player
        self._own = self._chances[:, mover]
        leads = scores[:-1, mover] - scores[:-1].sum(axis=1) / scores.shape[1]
        super().__init__(endings, (self._own + _TIE_BREAK * leads).tolist())

    def value_of(self, state: State, action: Action) -> float:
        return round(super().value_of(state, action), _DIGITS) + 0.0  # Never -0.0.

    def ranked(self, state: State) -> list[Action]:
        """A certain win comes first and a certain loss last, which rounding could blur."""
        actions = super().ranked(state)
        if avoiding_a_loss := self._avoiding_a_loss:
            actions.sort(key=lambda action: avoiding_a_loss.value_of(state, action) == 0)
        if winning_outright := self._winning_outright:
            actions.sort(key=lambda action: winning_outright.value_of(state, action) != 0)
        return actions

    def chances(self, state: State) -> tuple[float, ...]:
        """By seat, where the mover plays the rest of the turn best."""
        own, chances = self.value(state), self._rough_chances(state)
        chances[state.player] = 0
        if chances.any():  # The others share what the mover leaves.
            chances *= (1 - own) / chances.sum()
        chances[state.player] = own
        return tuple(chances.tolist())

    def chances_after(self, state: State, action: Action) -> Floats:
        """By seat, the mean over the endings that best play leads to from this action."""
        return self.ending_chances(state, action) @ self._chances

    def _rough_chances(self, state: State) -> Floats:
        """By seat, in a new array. Only the proportions among the mover's rivals count."""
        if len(state.stacks) == 2:
            return np.ones(2)
        if not (state.kept or state.thrown):
            return self._at_the_start.copy()  # Rougher than following the turn, but far quicker.
        return self.chances_after(state, ROLL if state.rolling else self.best(state))

    @cached_property
    def _avoiding_a_loss(self) -> Solution | None:
        """Play to avoid losing. A value of exactly 0 is a certain loss."""
        lost = self._own == 0
        return Solution(self.endings, (1.0 - lost).tolist()) if lost.any() else None

    @cached_property
    def _winning_outright(self) -> Solution | None:
        """Play to win outright. A value of exactly 0 is a certain win."""
        won = self._own == 1
        return Solution(self.endings, (won - 1.0).tolist()) if won.any() else None


def _chances_and_scores(endings: ByClaim) -> tuple[Floats, Floats]:
    """By ending and seat, with a last row for the turn's start. Scores are shares of all worms."""
    state, now = endings.state, [(endings.state.grill, endings.state.stacks)]
    rules, players = state.rules, len(state.stacks)
    to_move, seats = table.next_player(state.stacks, state.player), np.arange(players)
    tables = seen_by(to_move, endings.tables) + seen_by(state.player, now)
    learned = estimates(shipped_network(network_name(players)), rules, tables)
    by_seat = learned.take(seats - to_move, axis=1)
    by_seat[-1] = learned[-1].take(seats - state.player)

    scores = np.array([*endings.scores(), state.scores()]) / sum(rules.tiles.values())
    by_worms = np.exp(4 * scores)
    by_worms /= by_worms.sum(axis=1, keepdims=True)
    chances = by_seat + _SHARE_BY_WORMS * (by_worms - by_seat)
    return with_certainties(chances, rules, endings.tables + now), scores
