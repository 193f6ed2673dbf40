"""Best play for the rest of a turn, given what each way of ending it is worth."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core import turn
from .._core.values.actions import Action, Ending, Keep, Roll, Throw
from .._core.values.state import State
from ._endings import Endings
from ._graph import Floats, Indices
from ._sweep import sweeps

# Worths this close, relative to the largest at stake, differ by rounding alone.
_TIE = 1e-12


class Solution:
    """Answers for any state of the turn that `endings` belongs to."""

    def __init__(self, endings: Endings, worths: Sequence[float]) -> None:
        self.endings, self._graph, self._worths = endings, endings.graph, worths
        self._tie = _TIE * max(map(abs, worths))
        self._where_it_ends = [
            np.array([list(map(self._best_ending, groups.on_stopping)), groups.on_dead_throw])
            for groups in endings.groups
        ]
        """By re-throws and group, the best ending on stopping; in a second row, of a dead throw."""
        self._sweeps = sweeps(self._graph, self._by_node(np.array(worths, float)), self._tie)
        self._flows: dict[tuple[int, int, bool], Floats] = {}

    def value(self, state: State) -> float:
        if state.rolling:
            return self.value_of(state, Roll())
        return max(self.value_of(state, action) for action in state.legal_actions())

    def value_of(self, state: State, action: Action) -> float:
        if type(action) is Keep:
            return self._sweeps[state.rethrown].best_play.item(self._node_after(state, action))
        if type(action) is Roll:
            sweep = self._sweeps[_rethrown_by_rolling(state)]
            return sweep.rolling.item(self._graph.node(state.kept))
        if type(action) is Throw:
            return self.value(state.apply(action))
        return self._worths[self._number_of(state, action)]

    def ranked(self, state: State) -> list[Action]:
        """The legal actions, best first. Among equals: the higher face, and not rolling."""
        actions = list(state.legal_actions())
        if state.thrown:
            actions.reverse()
        actions.sort(key=lambda action: type(action) is Roll)
        # Not `self.value_of`, which a subclass may round.
        worths = [Solution.value_of(self, state, action) for action in actions]
        best = self._first_best(worths)
        others = [index for index in range(len(actions)) if index != best]
        others.sort(key=worths.__getitem__, reverse=True)
        return [actions[index] for index in (best, *others)]

    def best(self, state: State) -> Action:
        actions = state.legal_actions()
        return actions[0] if len(actions) == 1 else self.ranked(state)[0]

    def outcomes(self, state: State, action: Action) -> dict[Ending, float]:
        """The chance of each ending that can follow the action under best play."""
        actions, by_ending = self._distinct_actions
        chances = np.bincount(by_ending, self.ending_chances(state, action)).tolist()
        return {each: min(p, 1.0) for each, p in zip(actions, chances, strict=True) if p}

    def ending_chances(self, state: State, action: Action) -> Floats:
        """As `outcomes`, but by the number of the ending."""
        if type(action) is Keep:
            return self._flow(state.rethrown, self._node_after(state, action), must_roll=False)
        if type(action) is Roll:
            node = self._graph.node(state.kept)
            return self._flow(_rethrown_by_rolling(state), node, must_roll=True)
        if type(action) is Throw:
            after = state.apply(action)
            return self.ending_chances(after, self.best(after))
        certain = np.zeros(len(self._worths))
        certain[self._number_of(state, action)] = 1
        return certain

    def _flow(self, rethrown: int, start: int, *, must_roll: bool) -> Floats:
        """By ending, its chance under best play from that node."""
        key = rethrown, start, must_roll
        if key not in self._flows:  # Many throws lead to the same node.
            flows = self._sweeps[rethrown].flow(start, must_roll=must_roll)
            chances = np.zeros(len(self._worths))
            for endings, flow in zip(self._endings_by_node[rethrown:], flows, strict=True):
                chances += np.bincount(endings.ravel(), flow, len(chances))
            self._flows[key] = chances
        return self._flows[key]

    @cached_property
    def _distinct_actions(self) -> tuple[list[Ending], Indices]:
        """And by ending, the place of its action among them."""
        places: dict[Ending, int] = {}
        by_ending = [places.setdefault(action, len(places)) for action in self.endings.actions]
        return list(places), np.array(by_ending)

    @cached_property
    def _endings_by_node(self) -> list[Indices]:
        return self._by_node(np.arange(len(self._worths)))

    def _by_node(self, by_ending: NDArray[Any]) -> list[NDArray[Any]]:
        """As `_where_it_ends`, but by node, and with a figure in place of each ending."""
        return [
            by_ending.take(endings).take(groups.group_of, axis=1)
            for endings, groups in zip(self._where_it_ends, self.endings.groups, strict=True)
        ]

    def _best_ending(self, choices: list[int]) -> int:
        if len(choices) == 1:
            return choices[0]
        return choices[self._first_best([self._worths[choice] for choice in choices])]

    def _first_best(self, worths: list[float]) -> int:
        """The index of the first worth that ties with the highest."""
        enough = max(worths) - self._tie
        return [worth >= enough for worth in worths].index(True)

    def _node_after(self, state: State, keep: Keep) -> int:
        return self._graph.node(turn.after_keep(state.kept, state.thrown, keep.face))

    def _number_of(self, state: State, ending: Ending) -> int:
        groups = self.endings.groups[state.rethrown]
        group = groups.group_of.item(self._graph.node(state.kept))
        if state.thrown:
            return groups.on_dead_throw[group]
        actions = self.endings.actions
        return next(each for each in groups.on_stopping[group] if actions[each] == ending)


def _rethrown_by_rolling(state: State) -> int:
    """A roll with a throw on the table is a re-throw."""
    return state.rethrown + bool(state.thrown)
