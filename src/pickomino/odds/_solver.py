"""Best play for the rest of a turn, given what each way of ending it is worth."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import turn
from .._core.values.actions import ROLL, Action, Ending, Keep, Roll, Throw
from .._core.values.state import State
from ._endings import TurnEndings
from ._graph import Floats, Indices
from ._sweep import sweep_for_each_rethrow

# Worths this close, relative to the largest at stake, differ by rounding alone.
_RELATIVE_TOLERANCE = 1e-12


class Solution:
    """Best play in every state of one turn, given the worth of each of its endings.

    Play goes by *worths*. The *values* are what a user is shown. They are the same here, but a
    subclass may hide a part of the worths that only serves to rank the actions.
    """

    def __init__(self, endings: TurnEndings, worths: Sequence[float]) -> None:
        self.endings, self._graph, self._worths = endings, endings.graph, worths
        self._tolerance = _RELATIVE_TOLERANCE * max(map(abs, worths))
        self._ending_by_group = [
            np.array([list(map(self._best_ending, groups.on_stopping)), groups.on_dead_throw])
            for groups in endings.groups
        ]
        """An array of the endings' numbers for each count of re-throws used. Its first row has each
        group's best ending on stopping, and its second row the ending after a dead throw."""
        final_worths = self._spread_over_nodes(np.array(worths, float))
        self._sweeps = sweep_for_each_rethrow(self._graph, final_worths, self._tolerance)
        self._known_chances: dict[tuple[int, int, bool], Floats] = {}

    def worth(self, state: State) -> float:
        """Return the expected worth of the turn's ending, under best play from the state."""
        if state.rolling:
            return self.worth_of(state, ROLL)
        return max(self.worth_of(state, action) for action in state.legal_actions())

    def worth_of(self, state: State, action: Action) -> float:
        """Return the expected worth of the turn's ending, under best play after the action."""
        if type(action) is Keep:
            return self._sweeps[state.rethrown].best_play.item(self._node_after(state, action))
        if type(action) is Roll:
            sweep = self._sweeps[_rethrown_after_roll(state)]
            return sweep.rolling.item(self._graph.node(state.kept))
        if type(action) is Throw:
            return self.worth(state.apply(action))
        return self._worths[self._ending_number(state, action)]

    def value(self, state: State) -> float:
        """Return the expected result of the turn under best play from the state.

        This is the figure to show a user, so a subclass leaves out what only ranks the actions.
        """
        return self.worth(state)

    def value_of(self, state: State, action: Action) -> float:
        """Return the expected result of the turn if the action is played, and then best play.

        This is the figure to show a user, so a subclass leaves out what only ranks the actions.
        """
        return self.worth_of(state, action)

    def ranked_actions(self, state: State) -> list[Action]:
        """Return the legal actions, best first. Among equals, a higher face or a stop is first."""
        actions = list(state.legal_actions())
        if state.thrown:
            actions.reverse()
        actions.sort(key=lambda action: type(action) is Roll)
        worths = [self.worth_of(state, action) for action in actions]
        best = self._index_of_first_best(worths)
        others = [index for index in range(len(actions)) if index != best]
        others.sort(key=worths.__getitem__, reverse=True)
        return [actions[index] for index in (best, *others)]

    def best_action(self, state: State) -> Action:
        actions = state.legal_actions()
        return actions[0] if len(actions) == 1 else self.ranked_actions(state)[0]

    def ending_chances(self, state: State, action: Action) -> Floats:
        """Return the chance of each way to end the turn, after the action and then best play.

        The array is indexed like `self.endings.actions`.
        """
        if type(action) is Keep:
            node = self._node_after(state, action)
            return self._chances_from_node(state.rethrown, node, must_roll=False)
        if type(action) is Roll:
            node = self._graph.node(state.kept)
            return self._chances_from_node(_rethrown_after_roll(state), node, must_roll=True)
        if type(action) is Throw:
            after = state.apply(action)
            return self.ending_chances(after, self.best_action(after))
        certain = np.zeros(len(self._worths))
        certain[self._ending_number(state, action)] = 1
        return certain

    def chances_by_action(self, ending_chances: Floats) -> dict[Ending, float]:
        """Return the chance of each take, steal or bust, given that of each numbered turn ending.

        Endings with the same action are added up. An action with a chance of 0 is left out.
        """
        actions, index_by_ending = self._distinct_actions
        chances = np.bincount(index_by_ending, ending_chances).tolist()
        pairs = zip(actions, chances, strict=True)
        return {action: min(chance, 1.0) for action, chance in pairs if chance}

    def _chances_from_node(self, rethrown: int, node: int, *, must_roll: bool) -> Floats:
        """Return the chance of each way to end the turn, under best play from some kept dice.

        `node` is the number of those dice in the turn's graph, and `rethrown` counts the re-throws
        used. With `must_roll`, the player rolls first and cannot stop there.
        """
        key = rethrown, node, must_roll
        if key not in self._known_chances:  # Many throws lead to the same node.
            by_sweep = self._sweeps[rethrown].chances_to_end(node, must_roll=must_roll)
            chances = np.zeros(len(self._worths))
            for endings, by_node in zip(self._ending_by_node[rethrown:], by_sweep, strict=True):
                chances += np.bincount(endings.ravel(), by_node, len(chances))
            self._known_chances[key] = chances
        return self._known_chances[key]

    @cached_property
    def _distinct_actions(self) -> tuple[list[Ending], Indices]:
        """The distinct actions that can end the turn, and each ending's index in that list."""
        indices: dict[Ending, int] = {}
        by_ending = [indices.setdefault(action, len(indices)) for action in self.endings.actions]
        return list(indices), np.array(by_ending)

    @cached_property
    def _ending_by_node(self) -> list[Indices]:
        return self._spread_over_nodes(np.arange(len(self._worths)))

    def _spread_over_nodes(self, by_ending: NDArray[Any]) -> list[NDArray[Any]]:
        """Turn a figure for each way to end the turn into figures for each handful of kept dice.

        Return an array for each number of re-throws used. Its two rows give, by handful, the figure
        of the best ending on stopping, and that of the bust after a throw with nothing to keep.
        """
        return [
            by_ending.take(endings).take(groups.group_by_node, axis=1)
            for endings, groups in zip(self._ending_by_group, self.endings.groups, strict=True)
        ]

    def _best_ending(self, numbers: list[int]) -> int:
        """Return which of these numbered turn endings is worth most, the first among equals."""
        if len(numbers) == 1:
            return numbers[0]
        return numbers[self._index_of_first_best([self._worths[number] for number in numbers])]

    def _index_of_first_best(self, worths: list[float]) -> int:
        """Return the index of the first worth that equals the highest, but for rounding."""
        enough = max(worths) - self._tolerance
        return [worth >= enough for worth in worths].index(True)

    def _node_after(self, state: State, keep: Keep) -> int:
        return self._graph.node(turn.after_keep(state.kept, state.thrown, keep.face))

    def _ending_number(self, state: State, action: Ending) -> int:
        """Return the index in `self.endings` of ending the turn by this action in this state."""
        groups = self.endings.groups[state.rethrown]
        group = groups.group_by_node.item(self._graph.node(state.kept))
        if state.thrown:
            return groups.on_dead_throw[group]
        actions = self.endings.actions
        return next(number for number in groups.on_stopping[group] if actions[number] == action)


class Certainties:
    """Tells which actions win for certain and which lose for certain, whatever the dice do.

    Worths cannot tell that, since the remotest chances are lost in rounding.

    :param won: the numbers of the endings that count as a win.
    :param lost: the numbers of the endings that count as a loss.
    """

    def __init__(self, endings: TurnEndings, won: Collection[int], lost: Collection[int]) -> None:
        self._endings, self._won, self._lost = endings, won, lost

    def sort(self, state: State, actions: list[Action]) -> None:
        """Sort `actions` in place: those that win for certain first, and certain losses last."""
        if self._won or self._lost:
            actions.sort(key=lambda action: -self._verdict(state, action))

    def is_worse(self, state: State, action: Action, *, than: Action) -> bool:
        """Return whether the action passes up a certain win, or needlessly loses for certain."""
        return self._verdict(state, action) < self._verdict(state, than)

    def _verdict(self, state: State, action: Action) -> int:
        """Return 1 if the action wins for certain, -1 if it loses for certain, and otherwise 0."""
        if self._won and self._playing_to_win.worth_of(state, action) == 0:
            return 1
        if self._lost and self._playing_not_to_lose.worth_of(state, action) == 0:
            return -1
        return 0

    # Both solutions make the certain case worth 0, since only a sum of zeros is never rounded.

    @cached_property
    def _playing_to_win(self) -> Solution:
        numbers = range(len(self._endings.actions))
        return Solution(self._endings, [0.0 if each in self._won else -1.0 for each in numbers])

    @cached_property
    def _playing_not_to_lose(self) -> Solution:
        numbers = range(len(self._endings.actions))
        return Solution(self._endings, [0.0 if each in self._lost else 1.0 for each in numbers])


def _rethrown_after_roll(state: State) -> int:
    """Return the turn's count of re-throws after a roll. A roll that discards a throw adds one."""
    return state.rethrown + 1 if state.thrown else state.rethrown
