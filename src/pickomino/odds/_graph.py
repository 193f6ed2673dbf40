"""Every way that a turn's dice can go, as arrays. It is the same for any table.

A node is a handful of kept dice. Each keep adds a face, so nodes fall into layers, and a
layer's values follow from the next one's. After the nodes come the dead throws, by claim.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Sequence, Sized
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core import table, throws, turn
from .._core.actions import Keep
from .._core.dice import NO_DICE, Dice, Face, tallied
from .._core.rules import Rules

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

_ALL_FACES = frozenset(Face)


class Layer(NamedTuple):
    """The nodes with one number of faces from which the player can roll.

    They form a grid with a column for each set of faces. The nodes of a row have equally many
    dice left and so the same kinds of throw, which lets NumPy move whole rows at a time.
    """

    nodes: slice
    edges: Indices
    """Where a roll can lead. For each row of nodes: the dead throw, then each possible keep."""
    first_edges: Indices
    options: Indices
    """The rows of edges to choose from, for each kind of throw of each row of nodes."""
    chances: Floats
    """Of each kind of throw."""
    first_kinds: Indices


class _Scratch(threading.local):
    """A thread's working arrays. Fresh ones would cost more in page faults than the sweep."""

    def __init__(self, layers: list[Layer]) -> None:
        self.arrays = [
            (np.empty((len(layer.options), *layer.chances.shape)), np.empty_like(layer.chances))
            for layer in layers
        ]


class Graph:
    def __init__(self, dice: int) -> None:
        self._rules = Rules(dice=dice, tiles={1: 1})
        self._index: dict[int, int] = {}
        found = []
        frontier = [NO_DICE]
        while rollers := self._add(frontier):
            keeps = list(map(self._keeps, rollers))
            frontier = [after for by_face in keeps for row in by_face for after in row]
            found.append((rollers, keeps))

        nodes = list(map(tallied, self._index))
        by_claim = {table.claim(kept): kept for kept in nodes}
        self.claims = sorted(by_claim)
        """All that the table's rules ask about kept dice."""
        self.samples = [by_claim[claim] for claim in self.claims]
        """For each claim, kept dice that make it."""
        self.claim_of = np.searchsorted(self.claims, list(map(table.claim, nodes)))
        self.layers = [self._layer(*layer) for layer in reversed(found)]
        self._scratch = _Scratch(self.layers)

    def node(self, kept: Dice) -> int:
        return self._index[kept._tally]

    def sweep(self, stop: Floats, dead: Floats) -> tuple[Floats, Floats]:
        """By node, the value of best play and of rolling, given those of endings by claim."""
        values = np.concatenate([stop.take(self.claim_of), dead])
        values[0] = -np.inf  # There is no stopping before the first roll.
        rolls = dead.take(self.claim_of)
        for layer, (offered, best) in zip(self.layers, self._scratch.arrays, strict=True):
            nodes, edges, _, options, chances, first_kinds = layer
            # Nothing is ever clipped, but the default mode would copy the result.
            values.take(edges).take(options, axis=0, out=offered, mode="clip")
            np.maximum.reduce(offered, out=best)
            best *= chances
            rolls[nodes] = rolled = np.add.reduceat(best, first_kinds).ravel()
            stopped = values[nodes]
            np.maximum(stopped, rolled, out=stopped)
        return values, rolls

    def _add(self, handfuls: list[Dice]) -> list[Dice]:
        """Number a layer's nodes, and return those that can roll, row by row."""
        distinct = {kept._tally: kept for kept in handfuls}.values()
        columns: dict[frozenset[Face], list[Dice]] = {}
        for kept in sorted(distinct, key=len):
            if turn.can_roll(self._rules, kept):
                columns.setdefault(kept._faces, []).append(kept)
        rollers = [kept for row in zip(*columns.values(), strict=True) for kept in row]
        for kept in (*rollers, *distinct):
            self._index.setdefault(kept._tally, len(self._index))
        return rollers

    def _keeps(self, kept: Dice) -> list[list[Dice]]:
        """For each face that may be kept, what keeping one, two or more of it leads to."""
        counts = range(1, turn.dice_left(self._rules, kept) + 1)
        return [
            [turn.after_keep(kept, tallied(keep.face._unit * n), keep.face) for n in counts]
            for keep in turn.answers_to_throw(kept._faces, _ALL_FACES)
            if isinstance(keep, Keep)
        ]

    def _layer(self, rollers: list[Dice], keeps: list[list[list[Dice]]]) -> Layer:
        nodes = slice(self.node(rollers[0]), self.node(rollers[-1]) + 1)
        width = len({kept._faces for kept in rollers})
        dead_throws = (len(self._index) + self.claim_of[nodes]).tolist()
        edges = [
            [dead, *[self.node(after) for row in by_face for after in row]]
            for dead, by_face in zip(dead_throws, keeps, strict=True)
        ]
        columns = [list(chain.from_iterable(edges[column::width])) for column in range(width)]
        first_edges = _starts(edges[::width])

        shapes = [(len(by_face[0]), len(by_face)) for by_face in keeps[::width]]
        kinds = {shape: _kinds_of_throw(*shape) for shape in set(shapes)}
        offsets, chances = zip(*map(kinds.__getitem__, shapes), strict=True)
        return Layer(
            nodes=nodes,
            edges=np.array(columns).T.copy(),
            first_edges=first_edges,
            options=np.hstack([o + first for o, first in zip(offsets, first_edges, strict=True)]),
            chances=np.repeat(np.concatenate(chances)[:, None], width, axis=1),
            first_kinds=_starts(chances),
        )


@lru_cache(maxsize=3)
def graph_for(dice: int) -> Graph:
    return Graph(dice)


def _kinds_of_throw(dice: int, faces: int) -> tuple[Indices, Floats]:
    """The throws that differ in the faces still open: their edges within a node, and chances.

    The dice are fair, so the first few faces stand for whichever are open.
    """
    open_digits = sum(face._digit for face in list(Face)[:faces])
    kinds: defaultdict[int, float] = defaultdict(float)
    for throw, chance in throws.outcomes(dice):
        kinds[throw.dice._tally & open_digits] += chance
    tallies = np.array(list(kinds))
    counts = np.array([(tallies & face._digit) // face._unit for face in list(Face)[:faces]])
    offsets = np.where(counts, counts + dice * np.arange(faces)[:, None], 0)
    # A face that was not thrown repeats the highest that was. With none, the throw is dead.
    return np.where(counts, offsets, offsets.max(axis=0)), np.array(list(kinds.values()))


def _starts(runs: Sequence[Sized]) -> Indices:
    """Where each run starts once they are joined."""
    return np.cumsum([0, *map(len, runs[:-1])])
