"""Best play for the rest of a turn, given what each way of ending it is worth.

One sweep backwards over the graph gives every handful of kept dice its worth: the better of
stopping and of rolling, where a roll is worth the mean over all throws of their best keep.
The chance of each ending then comes from going forwards: all chance starts at one node, and
flows along the edges that best play takes until it comes to rest.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from .._core import turn
from .._core.values.actions import Action, Ending, Keep, Roll, Throw
from .._core.values.state import State
from ._endings import Endings
from ._graph import Floats, highest

# Worths this close, relative to the largest at stake, differ by rounding alone.
_TIE = 1e-12


class Solution:
    """Answers for any state of the turn that `endings` belongs to."""

    def __init__(self, endings: Endings, worths: Sequence[float]) -> None:
        self.endings, self._graph, self._worths = endings, endings.graph, worths
        self._tie = _TIE * max(map(abs, worths))
        self._best_stops = list(map(self._best_ending, endings.on_stopping))
        by_ending = np.array(worths, dtype=float)
        self._stopping = by_ending.take(self._best_stops)
        dead_throws = by_ending.take(endings.on_dead_throw)
        self._best_play, self._rolling = self._graph.sweep(self._stopping, dead_throws)
        self._edge_chances: dict[int, Floats] = {}
        self._flows: dict[tuple[int, bool], Floats] = {}

    def value(self, state: State) -> float:
        if state.rolling:
            return self.value_of(state, Roll())
        return max(self.value_of(state, action) for action in state.legal_actions())

    def value_of(self, state: State, action: Action) -> float:
        if type(action) is Keep:
            return float(self._best_play[self._node_after(state, action)])
        if type(action) is Roll:
            return float(self._rolling[self._graph.node(state.kept)])
        if type(action) is Throw:
            return self.value(state.apply(action))
        return self._worths[self._number_of(state, action)]

    def ranked(self, state: State) -> list[Action]:
        """The legal actions, best first. Among equals: the higher face, and stopping."""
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
        found: dict[Ending, float] = {}
        chances = self.ending_chances(state, action).tolist()
        for ending, chance in zip(self.endings.actions, chances, strict=True):
            if chance:
                found[ending] = min(found.get(ending, 0) + chance, 1.0)
        return found

    def ending_chances(self, state: State, action: Action) -> Floats:
        """As `outcomes`, but by the number of the ending."""
        if type(action) is Keep:
            return self._flow(self._node_after(state, action), must_roll=False)
        if type(action) is Roll:
            return self._flow(self._graph.node(state.kept), must_roll=True)
        if type(action) is Throw:
            after = state.apply(action)
            return self.ending_chances(after, self.best(after))
        certain = np.zeros(len(self._worths))
        certain[self._number_of(state, action)] = 1
        return certain

    def _flow(self, start: int, *, must_roll: bool) -> Floats:
        """By ending, its chance under best play from that node."""
        if (start, must_roll) in self._flows:  # Many throws lead to the same node.
            return self._flows[start, must_roll]
        graph = self._graph
        rolls_on = self._rolling > self._stopping.take(graph.group_of) + self._tie
        rolls_on[start] |= must_roll
        resting = np.zeros_like(self._best_play)
        resting[start] = 1
        for depth, layer in enumerate(graph.layers):
            leaving = resting[layer.nodes] * rolls_on[layer.nodes]
            if leaving.any():
                resting[layer.nodes] -= leaving
                on_edges = leaving.take(layer.sources.ravel() - layer.nodes.start)
                on_edges *= self._chances_of_edges(depth)
                resting += np.bincount(layer.targets.ravel(), on_edges, len(resting))
        stops = np.take(self._best_stops, graph.group_of)
        ending_at = np.concatenate([stops, self.endings.on_dead_throw])
        flow = np.bincount(ending_at, resting, len(self._worths)).astype(float)
        self._flows[start, must_roll] = flow
        return flow

    def _chances_of_edges(self, depth: int) -> Floats:
        """For each edge of a layer, the chance that a roll from its node takes it."""
        if depth not in self._edge_chances:
            layer = self._graph.layers[depth]
            enough = highest(layer.offered(self._best_play)) - self._tie
            by_face = zip(layer.offered_cells, layer.offered(self._best_play), strict=True)
            # Higher faces have later edges, so this breaks ties as `ranked` does.
            taken = highest(cells * (worths >= enough) for cells, worths in by_face)
            chances = np.bincount(taken.ravel(), layer.chances.ravel(), layer.targets.size)
            self._edge_chances[depth] = chances.astype(float, copy=False)
        return self._edge_chances[depth]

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
        group = int(self._graph.group_of[self._graph.node(state.kept)])
        if state.thrown:
            return self.endings.on_dead_throw[group]
        actions = self.endings.actions
        return next(each for each in self.endings.on_stopping[group] if actions[each] == ending)
