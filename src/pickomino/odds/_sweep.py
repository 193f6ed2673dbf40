"""Best play over the graph of a turn, given what each handful is worth where the turn ends.

One sweep backwards gives every handful its worth: the better of stopping and of rolling, where a
roll is worth the mean over all throws of their best answer. The chance of each ending then comes
from going forwards: all chance starts at one node, and flows along the edges that best play takes
until it comes to rest.

A re-throw leads to a copy of the graph in which one fewer is left, with a sweep of its own.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ._graph import Floats, Graph, highest


class Sweep:
    """The worths by node, after some number of re-throws."""

    def __init__(self, graph: Graph, worths: Floats, again: Sweep | None, tie: float) -> None:
        """By node, `worths` has a row for stopping and one for a dead throw.

        `again` is the sweep after one more re-throw. Worths within `tie` count as equal.
        """
        stopping, dead_throws = worths
        self._graph, self._stopping, self._again, self._tie = graph, stopping, again, tie
        self._roll_chances: dict[int, tuple[Floats, Floats | None]] = {}

        self.best_play = worths.flatten()
        self.best_play[0] = -np.inf  # There is no stopping before the first roll.
        self.rolling: Floats = (
            np.maximum(dead_throws, again.rolling) if again else dead_throws.copy()
        )
        for layer in reversed(graph.layers):
            by_kind = highest(layer.offered(self.best_play))
            if again:
                np.maximum(by_kind, layer.by_kind(again.rolling), out=by_kind)
            by_kind *= layer.chances
            self.rolling[layer.nodes] = rolled = layer.by_node(by_kind)
            best = self.best_play[layer.nodes]
            np.maximum(best, rolled, out=best)

    def flow(self, start: int, *, must_roll: bool) -> list[Floats]:
        """For this sweep and each later one, the chance to end at each node and dead throw."""
        nodes = len(self.rolling)
        resting, rolling = np.zeros(2 * nodes), np.zeros(nodes)
        (rolling if must_roll else resting)[start] = 1
        return self._flow(resting, rolling)

    def _flow(self, resting: Floats, rolling: Floats) -> list[Floats]:
        """The chance in `resting` may stop or roll, and that in `rolling` has rolled already."""
        nodes, rolls_on = len(rolling), self.rolling > self._stopping + self._tie
        rethrown = np.zeros(nodes)
        for depth, layer in enumerate(self._graph.layers):
            rolling_on = resting[layer.nodes] * rolls_on[layer.nodes]
            leaving = rolling_on + rolling[layer.nodes]
            if np.count_nonzero(leaving):
                resting[layer.nodes] -= rolling_on
                by_edge, of_a_rethrow = self._chances_of_a_roll(depth)
                on_edges = leaving.take(layer.sources.ravel()) * by_edge
                arriving = np.bincount(layer.targets.ravel(), on_edges)
                resting[: len(arriving)] += arriving
                if of_a_rethrow is not None:
                    rethrown[layer.nodes] = leaving * of_a_rethrow

        # A position can be set up with every face kept and dice rolling. Each throw is then dead.
        stuck = slice(self._graph.rollers, None)
        resting[nodes:][stuck] += rolling[stuck]
        if not self._again:
            return [resting]
        is_better = self._again.rolling[stuck] > self.best_play[nodes:][stuck] + self._tie
        rethrown[stuck] = rolling[stuck] * is_better
        resting[nodes:][stuck] -= rethrown[stuck]
        return [resting, *self._again._flow(np.zeros_like(resting), rethrown)]  # noqa: SLF001

    def _chances_of_a_roll(self, depth: int) -> tuple[Floats, Floats | None]:
        """In a layer, the chance that a roll takes each edge, and by node that of a re-throw."""
        if depth not in self._roll_chances:
            layer = self._graph.layers[depth]
            best = highest(layer.offered(self.best_play))
            chances, of_a_rethrow = layer.chances, None
            if self._again:
                is_better = layer.by_kind(self._again.rolling) > best + self._tie
                chances, of_a_rethrow = chances * ~is_better, layer.by_node(chances * is_better)
            enough = best - self._tie
            by_face = zip(layer.offered_cells, layer.offered(self.best_play), strict=True)
            # Higher faces have later edges, so this breaks ties as `Solution.ranked` does.
            taken = highest(cells * (worths >= enough) for cells, worths in by_face)
            by_edge = np.bincount(taken.ravel(), chances.ravel(), layer.targets.size)
            self._roll_chances[depth] = by_edge.astype(float, copy=False), of_a_rethrow
        return self._roll_chances[depth]


def sweeps(graph: Graph, worths: Sequence[Floats], tie: float = 0) -> list[Sweep]:
    """By the re-throws so far, as the worths are."""
    found: list[Sweep] = []
    for each in reversed(worths):
        found.insert(0, Sweep(graph, each, found[0] if found else None, tie))
    return found
