"""Every way that a turn's dice can go, as arrays. It is the same for any table.

A *node* is a handful of kept dice. An *edge* leads from a node to what a roll can make of it:
a node with one more face kept, or a dead throw. Each keep adds a face, so the nodes fall into
*layers*, and one layer's values follow from the next one's. Each node's dead throw is numbered
after all the nodes.

NumPy builds it, with no step in Python for each node: twelve dice have 18,564.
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

_SIDES = len(Face)
_ONE_DIE = {face: tally_of(Dice([face])) for face in Face}
_FACTORIALS = np.array([math.factorial(count) for count in range(MAX_DICE + 1)])


class Layer(NamedTuple):
    """The nodes with one number of faces from which the player can roll.

    They form a grid with a column for each set of faces. The nodes of a row have equally many
    dice left, and so the same edges and *kinds* of throw: throws that differ only in faces
    already kept are of one kind. That lets NumPy handle a whole row at a time.
    """

    nodes: slice
    targets: Indices
    """By edge and column, where it leads. A node's dead throw comes first, then its keeps."""
    sources: Indices
    """By edge and column, the node that it leaves, counted from the layer's first."""
    offers: Indices
    """By open face and kind of throw, the edge for keeping that face."""
    offered_cells: NDArray[np.int32]
    """The same for each column, as a place in the flattened `targets`."""
    chances: Floats
    """By kind of throw and column."""
    kinds_in_row: Indices
    first_kinds: Indices
    """Where the kinds of each row of nodes start."""

    def offered(self, worths: Floats) -> Iterator[Floats]:
        """For each open face, what keeping it is worth, by kind of throw and column.

        One array for all faces would be large enough to cost page faults each time.
        """
        by_edge = worths.take(self.targets)
        return (by_edge.take(edges, axis=0) for edges in self.offers)

    def by_kind(self, by_node: Floats) -> Floats:
        """Each node's figure, repeated for every kind of throw from it."""
        grid = by_node[self.nodes].reshape(len(self.kinds_in_row), -1)
        return grid.repeat(self.kinds_in_row, axis=0)

    def by_node(self, by_kind: Floats) -> Floats:
        """For each node of the layer, the sum over its kinds of throw."""
        return np.add.reduceat(by_kind, self.first_kinds).ravel()


class _Block(NamedTuple):
    """The handfuls with one number of faces and of dice."""

    size: int
    tallies: Indices
    """With a column for each set of faces."""


class Graph:
    def __init__(self, dice: int) -> None:
        self.dice = dice
        rollers: list[list[_Block]] = [[] for _ in range(_SIDES + 1)]
        others: list[_Block] = []
        for faces, block in _blocks(dice):
            can_roll = turn.can_roll(dice, dice_from_tally(int(block.tallies[0, 0])))
            (rollers[faces] if can_roll else others).append(block)

        self.tallies = np.concatenate([each.tallies.ravel() for each in chain(*rollers, others)])
        """By node. The first has no dice."""
        self._numbers = {tally: node for node, tally in enumerate(self.tallies.tolist())}
        self._by_tally = self.tallies.argsort()
        self.layers = [self._layer(faces, row) for faces, row in enumerate(rollers) if row]
        """From no face kept to five."""
        self.rollers = self.layers[-1].nodes.stop
        """The player can roll from the nodes below this number."""

    def node(self, kept: Dice) -> int:
        return self._numbers[tally_of(kept)]

    def counts(self, face: Face) -> Indices:
        """By node, how many of its dice show the face."""
        return self.tallies // _ONE_DIE[face] % _ONE_DIE[Face.TWO]  # The face's digit of the tally.

    def _nodes(self, tallies: Indices) -> Indices:
        return self._by_tally[self.tallies.searchsorted(tallies, sorter=self._by_tally)]

    def _layer(self, faces: int, blocks: Sequence[_Block]) -> Layer:
        open_faces = np.array([_open_to(kept) for kept in combinations(Face, faces)]).T
        count, width = open_faces.shape
        targets, edges_in_row, kinds = [], [], []
        for size, tallies in blocks:
            left = self.dice - size
            keeps = open_faces[:, None] * np.arange(1, left + 1)[:, None]
            kept = self._nodes(tallies[:, None] + keeps.reshape(-1, width))
            dead = len(self.tallies) + self._nodes(tallies[:, None])
            targets.append(np.concatenate([dead, kept], axis=1).reshape(-1, width))
            edges_in_row += [1 + count * left] * len(tallies)
            kinds += [_kinds_of_throw(left, count)] * len(tallies)

        first, nodes = self._numbers[int(blocks[0].tallies[0, 0])], len(kinds) * width
        offsets, chances = zip(*kinds, strict=True)
        kinds_in_row = list(map(len, chances))
        offers = np.hstack(offsets) + _starts(edges_in_row).repeat(kinds_in_row)
        # Built wide and then narrowed. Once so large an array has been freed, glibc keeps the
        # memory of a sweep's smaller ones, where page faults would else treble its time.
        cells = offers[..., None] * width + np.arange(width)
        return Layer(
            nodes=slice(first, first + nodes),
            targets=np.concatenate(targets),
            sources=np.arange(nodes).reshape(-1, width).repeat(edges_in_row, axis=0),
            offers=offers,
            offered_cells=cells.astype(np.int32),
            chances=np.concatenate(chances)[:, None].repeat(width, axis=1),
            kinds_in_row=np.array(kinds_in_row),
            first_kinds=_starts(kinds_in_row),
        )


@cache
def graph_for(dice: int) -> Graph:
    return Graph(dice)


def highest(arrays: Iterable[NDArray[_Number]]) -> NDArray[_Number]:
    """Cell by cell. The first array is overwritten."""
    arrays = iter(arrays)
    best = next(arrays)
    for array in arrays:
        np.maximum(best, array, out=best)
    return best


def _blocks(dice: int) -> Iterator[tuple[int, _Block]]:
    """Every handful of up to so many dice, with the number of its faces."""
    yield 0, _Block(0, np.zeros((1, 1), np.intp))
    for faces in range(1, _SIDES + 1):
        columns = np.array(list(combinations(_ONE_DIE.values(), faces))).T
        for size in range(faces, dice + 1):
            yield faces, _Block(size, (_shares(size - faces, faces) + 1) @ columns)


def _open_to(kept: Iterable[Face]) -> list[int]:
    """For each face that may be kept next, the tally of one such die."""
    answers = turn.actions_after_throw(frozenset(kept), frozenset(Face))
    return [_ONE_DIE[keep.face] for keep in answers if isinstance(keep, Keep)]


@cache
def _kinds_of_throw(dice: int, faces: int) -> tuple[Indices, Floats]:
    """The throws that differ in the faces still open: their edges within a node, and chances."""
    # Where faces are kept already, a last column counts the dice that show any of them.
    shares = _shares(dice, min(faces + 1, _SIDES))
    counts = shares[:, :faces].T
    orders = _FACTORIALS[dice] // _FACTORIALS[shares].prod(axis=1)
    rolls = orders * (_SIDES - faces) ** (dice - counts.sum(axis=0))
    offsets = np.where(counts, counts + dice * np.arange(faces)[:, None], 0)
    # A face that was not thrown repeats the highest that was. With none, the throw is dead.
    edges = np.where(counts, offsets, offsets.max(axis=0))
    return np.ascontiguousarray(edges), rolls / _SIDES**dice


def _shares(dice: int, faces: int) -> Indices:
    """In rows, each way in which so many dice can fall on so many faces: stars and bars."""
    places = dice + faces - 1
    bars = np.array(list(combinations(range(places), faces - 1)), np.intp)
    return np.diff(bars, prepend=-1, append=places) - 1


def _starts(lengths: Sequence[int]) -> Indices:
    """Where each run starts once they are joined."""
    return np.cumsum([0, *lengths[:-1]])
