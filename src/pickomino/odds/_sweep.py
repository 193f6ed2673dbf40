"""Best play over the graph of a turn, given what it is worth to end the turn at each node.

One sweep backwards gives every handful its worth. That is the better of stopping and rolling,
and a roll is worth the mean, over all throws, of the best answer to the throw. The chance of each
ending then comes from going forwards: all the chance starts at one node, and follows the edges
that best play takes until the turn ends.

A re-throw leads to a copy of the graph in which one fewer is left, with a sweep of its own.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ._graph import Floats, Graph, maximum_of


class Sweep:
    """The worth of every node under best play, for one number of re-throws already used.

    :param final_worths: two rows by node: the worth of stopping there, and of a dead throw there.
    :param after_rethrow: the sweep that applies after one more re-throw, if one is left.
    :param tolerance: worths that differ by no more than this count as equal.
    """

    def __init__(
        self, graph: Graph, final_worths: Floats, after_rethrow: Sweep | None, tolerance: float
    ) -> None:
        stopping, dead_throws = final_worths
        self._graph, self._stopping = graph, stopping
        self._after_rethrow, self._tolerance = after_rethrow, tolerance
        self._roll_chances_by_layer: dict[int, tuple[Floats, Floats | None]] = {}

        self.best_play = final_worths.flatten()
        """The worth of each node, which is the better of stopping and rolling there. The worths of
        the nodes' dead throws follow in the same array."""
        self.best_play[0] = -np.inf  # There is no stopping before the first roll.
        self.rolling: Floats = (
            np.maximum(dead_throws, after_rethrow.rolling) if after_rethrow else dead_throws.copy()
        )
        """The expected worth of rolling again from each node."""
        for layer in reversed(graph.layers):
            by_throw = maximum_of(layer.worths_of_keeps(self.best_play))
            if after_rethrow:
                rethrowing = layer.repeat_for_each_throw(after_rethrow.rolling)
                np.maximum(by_throw, rethrowing, out=by_throw)
            by_throw *= layer.chances
            self.rolling[layer.nodes] = rolling = layer.sum_over_throws(by_throw)
            best = self.best_play[layer.nodes]
            np.maximum(best, rolling, out=best)

    def chances_to_end(self, start: int, *, must_roll: bool) -> list[Floats]:
        """Return the chances of where the turn ends, under best play from some kept dice.

        `start` is the node number of those dice, and `must_roll` forbids stopping there. The list
        has an array for each number of further re-throws used, from 0. Each gives the chance of
        stopping at each node, followed by the chance of a throw with nothing to keep at each.
        """
        nodes = len(self.rolling)
        arrived, rolling = np.zeros(2 * nodes), np.zeros(nodes)
        if must_roll:
            rolling[start] = 1
        else:
            arrived[start] = 1
        return self._play_forwards(arrived, rolling)

    def _play_forwards(self, arrived: Floats, rolling: Floats) -> list[Floats]:
        """Follow best play from chances of being at each node, a handful of kept dice, to the end.

        Return an array for each number of further re-throws used, from 0. Each gives the chance of
        stopping at each node, followed by the chance of a throw with nothing to keep at each.

        :param arrived: by node, the chance of being there with the choice to stop or roll. This
            array is changed.
        :param rolling: by node, the chance of being there with the dice already rolling.
        """
        nodes, rolls_on = len(rolling), self.rolling > self._stopping + self._tolerance
        rethrown = np.zeros(nodes)
        for depth, layer in enumerate(self._graph.layers):
            rolling_on = arrived[layer.nodes] * rolls_on[layer.nodes]
            leaving = rolling_on + rolling[layer.nodes]
            if np.count_nonzero(leaving):
                arrived[layer.nodes] -= rolling_on
                by_edge, chance_of_rethrow = self._roll_chances(depth)
                on_edges = leaving.take(layer.sources.ravel()) * by_edge
                arriving = np.bincount(layer.targets.ravel(), on_edges)
                arrived[: len(arriving)] += arriving
                if chance_of_rethrow is not None:
                    rethrown[layer.nodes] = leaving * chance_of_rethrow

        # A position can be set up with every face kept and dice rolling. Each throw is then dead.
        stuck, dead_throws = slice(self._graph.nodes_that_can_roll, None), arrived[nodes:]
        dead_throws[stuck] += rolling[stuck]
        later = self._after_rethrow
        if not later:
            return [arrived]
        rethrows = later.rolling[stuck] > self.best_play[nodes:][stuck] + self._tolerance
        rethrown[stuck] = rolling[stuck] * rethrows
        dead_throws[stuck] -= rethrown[stuck]
        return [arrived, *later._play_forwards(np.zeros_like(arrived), rethrown)]  # noqa: SLF001

    def _roll_chances(self, depth: int) -> tuple[Floats, Floats | None]:
        """Return where best play takes a roll, from each handful that has `depth` faces kept.

        The first array has the chance of each edge of the graph, which is a keep or a bust. The
        second has each handful's chance of a re-throw, and is None if no re-throw is left.
        """
        if depth not in self._roll_chances_by_layer:
            layer = self._graph.layers[depth]
            best = maximum_of(layer.worths_of_keeps(self.best_play))
            chances, chance_of_rethrow = layer.chances, None
            if self._after_rethrow:
                rethrowing = layer.repeat_for_each_throw(self._after_rethrow.rolling)
                rethrows = rethrowing > best + self._tolerance
                chance_of_rethrow = layer.sum_over_throws(chances * rethrows)
                chances = chances * ~rethrows
            enough = best - self._tolerance
            by_face = zip(layer.keep_cells, layer.worths_of_keeps(self.best_play), strict=True)
            # Higher faces have later edges, so this breaks ties as `Solution.ranked_actions` does.
            taken = maximum_of(cells * (worths >= enough) for cells, worths in by_face)
            by_edge = np.bincount(taken.ravel(), chances.ravel(), layer.targets.size)
            self._roll_chances_by_layer[depth] = (
                by_edge.astype(float, copy=False),
                chance_of_rethrow,
            )
        return self._roll_chances_by_layer[depth]


def sweep_for_each_rethrow(
    graph: Graph, final_worths: Sequence[Floats], tolerance: float = 0
) -> list[Sweep]:
    """Work out the best-play worth of every handful of kept dice, for each count of re-throws.

    `final_worths` has an array for each number of re-throws used, with two rows by handful: the
    worth of stopping, and that of a throw with nothing to keep. Return a `Sweep` for each, in the
    same order. Worths within `tolerance` of each other count as equal.
    """
    sweeps: list[Sweep] = []
    after_rethrow = None
    for worths in reversed(final_worths):
        after_rethrow = Sweep(graph, worths, after_rethrow, tolerance)
        sweeps.insert(0, after_rethrow)
    return sweeps
