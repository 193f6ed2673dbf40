"""Every way that a turn's dice can go, as arrays. It depends on the number of dice alone.

A *node* is a handful of kept dice. An *edge* leads from a node to what a roll can make of it:
a node with one more face kept, or a dead throw. Each keep adds a face, so the nodes fall into
*layers*, and one layer's values follow from the next one's. The nodes are numbered from 0, and
their dead throws are numbered after them, in the same order.

A *tally* is a handful as one integer, with a digit for each face. Tallies add up as dice do.

NumPy builds the graph with no step in Python for each node, since twelve dice have 18,564 nodes.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import turn
from .._core.support.internal import dice_from_tally, tally_of
from .._core.values.actions import Keep
from .._core.values.dice import MAX_DICE, Dice, Face

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
_Number = TypeVar("_Number", np.float64, np.int32)

_FACE_COUNT = len(Face)
_TALLY_OF_ONE = {face: tally_of(Dice([face])) for face in Face}
_TALLY_BASE = _TALLY_OF_ONE[Face.TWO]
_FACTORIALS = np.array([math.factorial(count) for count in range(MAX_DICE + 1)])


class Layer(NamedTuple):
    """The nodes that have the same number of faces kept, and from which the player can roll.

    They form a grid with a column for each set of faces. The nodes of a row have equally many
    dice left, and so the same edges and the same *kinds* of throw. Throws are of one kind if they
    differ only in faces that are already kept. That lets NumPy handle a whole row at a time.
    """

    nodes: slice
    targets: Indices
    """The node or dead throw that each edge leads to, indexed by edge and then by column. Among a
    node's edges, its dead throw comes before its keeps."""
    sources: Indices
    """The node that each edge leaves, counted from the layer's first node. It is indexed like
    `targets`."""
    keep_edges: Indices
    """The edge that keeping a face follows, indexed by each face that is not yet kept and then by
    kind of throw."""
    keep_cells: NDArray[np.int32]
    """The `keep_edges` of each column, as indices into the flattened `targets`."""
    chances: Floats
    """The chance of each kind of throw, indexed by that kind and then by column."""
    kinds_in_row: Indices
    """The number of kinds of throw in each row of nodes."""
    first_kinds: Indices
    """The index in `chances` at which the kinds of throw of each row of nodes begin."""

    def worths_of_keeps(self, worth_by_node: Floats) -> Iterator[Floats]:
        """Yield an array for each face not yet kept, with the worth of keeping it from each throw.

        Each array is indexed by kind of throw and by set of faces already kept. `worth_by_node` has
        the worth of every handful of kept dice, and then that of a bust from each.
        """
        by_edge = worth_by_node.take(self.targets)
        # One array for all the faces would be large enough to cost page faults each time.
        return (by_edge.take(edges, axis=0) for edges in self.keep_edges)

    def repeat_for_each_throw(self, by_node: Floats) -> Floats:
        """Repeat the figure of each of this layer's handfuls once for each throw that can follow.

        `by_node` has a figure for every handful of kept dice in the turn. The result is indexed by
        kind of throw and by set of faces kept.
        """
        grid = by_node[self.nodes].reshape(len(self.kinds_in_row), -1)
        return grid.repeat(self.kinds_in_row, axis=0)

    def sum_over_throws(self, by_kind: Floats) -> Floats:
        """Return, for each of this layer's handfuls of kept dice, a sum over its possible throws.

        `by_kind` has the figures to add, indexed by kind of throw and by set of faces kept.
        """
        return np.add.reduceat(by_kind, self.first_kinds).ravel()


class _Block(NamedTuple):
    """All the handfuls that have the same number of faces and the same number of dice."""

    dice: int
    tallies: Indices
    """The handfuls, with a column for each set of faces."""


class Graph:
    """The nodes and layers of a turn that is played with a given number of dice."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        can_roll_by_faces: list[list[_Block]] = [[] for _ in range(_FACE_COUNT + 1)]
        cannot_roll: list[_Block] = []
        for faces, block in _blocks_of_handfuls(dice):
            if turn.can_roll(dice, dice_from_tally(int(block.tallies[0, 0]))):
                can_roll_by_faces[faces].append(block)
            else:
                cannot_roll.append(block)

        blocks = chain(*can_roll_by_faces, cannot_roll)
        self.tallies = np.concatenate([block.tallies.ravel() for block in blocks])
        """The kept dice of each node, as one integer. Node 0 has no dice."""
        self._node_by_tally = {tally: node for node, tally in enumerate(self.tallies.tolist())}
        self._nodes_in_order_of_tally = self.tallies.argsort()
        self.layers = [
            self._build_layer(faces, blocks)
            for faces, blocks in enumerate(can_roll_by_faces)
            if blocks
        ]
        """The layers, from that with no face kept to that with five."""
        self.nodes_that_can_roll = self.layers[-1].nodes.stop
        """How many nodes the player can roll from. They come before all the others."""

    def node(self, kept: Dice) -> int:
        """Return the number of the node that stands for these kept dice."""
        return self._node_by_tally[tally_of(kept)]

    def counts(self, face: Face) -> Indices:
        """Return how many dice show the face in each handful of kept dice, by its node number."""
        return self.tallies // _TALLY_OF_ONE[face] % _TALLY_BASE

    def _nodes_of(self, tallies: Indices) -> Indices:
        """Return the node number of each handful of kept dice, in an array of the same shape.

        `tallies` gives each handful as one integer, with a digit for the count of each face.
        """
        in_order = self._nodes_in_order_of_tally
        return in_order[self.tallies.searchsorted(tallies, sorter=in_order)]

    def _build_layer(self, faces: int, blocks: Sequence[_Block]) -> Layer:
        """Build the arrays that say where a roll can lead from the given handfuls of kept dice.

        `blocks` holds the handfuls, which all show `faces` different faces. The returned layer has
        each handful's possible keeps and bust, and the chance of each throw.
        """
        open_faces = np.array([_open_faces(kept) for kept in combinations(Face, faces)]).T
        open_count, columns = open_faces.shape
        targets, edges_in_row, throws_by_row = [], [], []
        for dice_kept, tallies in blocks:
            dice_left = self.dice - dice_kept
            keeps = open_faces[:, None] * np.arange(1, dice_left + 1)[:, None]
            after_keeps = self._nodes_of(tallies[:, None] + keeps.reshape(-1, columns))
            dead_throws = len(self.tallies) + self._nodes_of(tallies[:, None])
            targets.append(np.concatenate([dead_throws, after_keeps], axis=1).reshape(-1, columns))
            edges_in_row += [1 + open_count * dice_left] * len(tallies)
            throws_by_row += [_kinds_of_throw(dice_left, open_count)] * len(tallies)

        first_node = self._node_by_tally[int(blocks[0].tallies[0, 0])]
        node_count = len(throws_by_row) * columns
        edges_within_node, chances = zip(*throws_by_row, strict=True)
        kinds_in_row = list(map(len, chances))
        keep_edges = np.hstack(edges_within_node) + _offsets(edges_in_row).repeat(kinds_in_row)
        # This is built with 64 bits and then narrowed. Once so large an array has been freed,
        # glibc keeps the memory of a sweep's smaller ones. Page faults would else treble its time.
        keep_cells = keep_edges[..., None] * columns + np.arange(columns)
        return Layer(
            nodes=slice(first_node, first_node + node_count),
            targets=np.concatenate(targets),
            sources=np.arange(node_count).reshape(-1, columns).repeat(edges_in_row, axis=0),
            keep_edges=keep_edges,
            keep_cells=keep_cells.astype(np.int32),
            chances=np.concatenate(chances)[:, None].repeat(columns, axis=1),
            kinds_in_row=np.array(kinds_in_row),
            first_kinds=_offsets(kinds_in_row),
        )


@cache
def graph_for(dice: int) -> Graph:
    """Return the cached graph of all handfuls that can be kept of so many dice, linked by rolls."""
    return Graph(dice)


def maximum_of(arrays: Iterable[NDArray[_Number]]) -> NDArray[_Number]:
    """Return the highest value in each cell of the arrays. The first array is overwritten."""
    arrays = iter(arrays)
    highest = next(arrays)
    for array in arrays:
        np.maximum(highest, array, out=highest)
    return highest


def _blocks_of_handfuls(most_dice: int) -> Iterator[tuple[int, _Block]]:
    """Yield every possible handful of up to `most_dice` dice, grouped in blocks.

    A block's handfuls have equally many dice and equally many different faces. Each item is that
    number of faces and the block.
    """
    yield 0, _Block(0, np.zeros((1, 1), np.intp))
    for faces in range(1, _FACE_COUNT + 1):
        sets_of_faces = np.array(list(combinations(_TALLY_OF_ONE.values(), faces))).T
        for dice in range(faces, most_dice + 1):
            at_least_one_each = _ways_to_share(dice - faces, faces) + 1
            yield faces, _Block(dice, at_least_one_each @ sets_of_faces)


def _open_faces(kept: Iterable[Face]) -> list[int]:
    """Return the faces that are not in `kept`, each as the packed integer for one such die."""
    actions = turn.actions_after_throw(frozenset(kept), frozenset(Face))
    return [_TALLY_OF_ONE[keep.face] for keep in actions if isinstance(keep, Keep)]


@cache
def _kinds_of_throw(dice: int, open_faces: int) -> tuple[Indices, Floats]:
    """Describe the throws of `dice` dice while `open_faces` faces have not yet been kept.

    Throws are of one kind if they differ only in faces that are already kept. Return two arrays.
    The first gives, by open face and kind, the index of the move that keeps that face, where 0 is
    the bust. The second gives each kind's chance.
    """
    # Where faces are kept already, a last column counts the dice that show any of them.
    shares = _ways_to_share(dice, min(open_faces + 1, _FACE_COUNT))
    counts = shares[:, :open_faces].T
    orders = _FACTORIALS[dice] // _FACTORIALS[shares].prod(axis=1)
    throws = orders * (_FACE_COUNT - open_faces) ** (dice - counts.sum(axis=0))
    edges = np.where(counts, counts + dice * np.arange(open_faces)[:, None], 0)
    # A face that was not thrown repeats the highest that was. With none, edge 0 is the dead throw.
    edges = np.where(counts, edges, edges.max(axis=0))
    return np.ascontiguousarray(edges), throws / _FACE_COUNT**dice


def _ways_to_share(dice: int, faces: int) -> Indices:
    """Return a row for each way to share the dice among the faces, with each face's count."""
    # This is the method of stars and bars: the dice are the stars, and bars part the faces.
    places = dice + faces - 1
    bars = np.array(list(combinations(range(places), faces - 1)), np.intp)
    return np.diff(bars, prepend=-1, append=places) - 1


def _offsets(lengths: Sequence[int]) -> Indices:
    """Return the index at which each part starts, once parts of these lengths are joined."""
    return np.cumsum([0, *lengths[:-1]])
