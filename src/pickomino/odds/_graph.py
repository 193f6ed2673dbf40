"""Every way that a turn's dice can go, as arrays. It is the same for any table.

A *node* is a handful of kept dice. An *edge* leads from a node to what a roll can make of it:
a node with one more face kept, or a dead throw. Each keep adds a face, so the nodes fall into
*layers*, and one layer's values follow from the next one's.

Handfuls that must end a turn alike form a *group*. The table's rules ask only about their
*claim*, the total that counts towards a tile, so there is a group for each claim. A house rule may
look at the dice, so under one each handful is a group of its own. Dead throws are numbered after
the nodes, one for each group.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core import table, turn
from .._core.support.internal import faces_of, tallied, tally_of
from .._core.values import throws
from .._core.values.actions import Keep
from .._core.values.dice import NO_DICE, Dice, Face
from .._core.values.rules import Rules

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
_Number = TypeVar("_Number", np.float64, np.int32)

_ALL_FACES = frozenset(Face)
_ONE_DIE = {face: tally_of(Dice([face])) for face in Face}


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
    """By edge and column, the node that it leaves."""
    offers: Indices
    """By open face and kind of throw, the edge for keeping that face."""
    offered_cells: NDArray[np.int32]
    """The same for each column, as a place in the flattened `targets`."""
    chances: Floats
    """By kind of throw and column."""
    first_kinds: Indices
    """Where the kinds of each row of nodes start."""

    def offered(self, worths: Floats) -> Iterator[Floats]:
        """For each open face, what keeping it is worth, by kind of throw and column.

        One array for all faces would be large enough to cost page faults each time.
        """
        by_edge = worths.take(self.targets)
        return (by_edge.take(edges, axis=0) for edges in self.offers)


class Graph:
    def __init__(self, dice: int, by_handful: bool) -> None:
        self._rules = Rules(dice=dice, tiles={1: 1})
        self._numbers: dict[int, int] = {}
        found = []
        frontier = [NO_DICE]
        while rollers := self._add(frontier):
            keeps = list(map(self._keeps, rollers))
            frontier = [after for by_face in keeps for row in by_face for after in row]
            found.append((rollers, keeps))

        self.handfuls = list(map(tallied, self._numbers))
        """By node."""
        claims = list(map(table.claim, self.handfuls))
        self.claims = claims if by_handful else sorted(set(claims))
        """By group, its claim without house rules."""
        self.group_of: Indices = (
            np.arange(len(claims)) if by_handful else np.searchsorted(self.claims, claims)
        )
        """By node."""
        self.layers = [self._layer(*layer) for layer in found]
        """From no face kept to five."""

    def node(self, kept: Dice) -> int:
        return self._numbers[tally_of(kept)]

    def sweep(self, stopping: Floats, dead_throws: Floats) -> tuple[Floats, Floats]:
        """By node, the worth of best play and of rolling, given by group that of each ending."""
        best_play = np.concatenate([stopping.take(self.group_of), dead_throws])
        best_play[0] = -np.inf  # There is no stopping before the first roll.
        rolling = dead_throws.take(self.group_of)
        for layer in reversed(self.layers):
            by_kind = highest(layer.offered(best_play))
            by_kind *= layer.chances
            rolling[layer.nodes] = rolled = np.add.reduceat(by_kind, layer.first_kinds).ravel()
            best_play[layer.nodes] = np.maximum(best_play[layer.nodes], rolled)
        return best_play, rolling

    def _add(self, handfuls: list[Dice]) -> list[Dice]:
        """Number a layer's nodes, and return those that can roll, row by row."""
        distinct = {tally_of(kept): kept for kept in handfuls}.values()
        columns: dict[frozenset[Face], list[Dice]] = {}
        for kept in sorted(distinct, key=len):
            if turn.can_roll(self._rules.dice, kept):
                columns.setdefault(faces_of(kept), []).append(kept)
        rollers = [kept for row in zip(*columns.values(), strict=True) for kept in row]
        for kept in (*rollers, *distinct):
            self._numbers.setdefault(tally_of(kept), len(self._numbers))
        return rollers

    def _keeps(self, kept: Dice) -> list[list[Dice]]:
        """For each face that may be kept, what keeping one, two or more of it leads to."""
        counts = range(1, turn.dice_left(self._rules.dice, kept) + 1)
        return [
            [turn.after_keep(kept, tallied(n * _ONE_DIE[keep.face]), keep.face) for n in counts]
            for keep in turn.answers_to_throw(faces_of(kept), _ALL_FACES)
            if isinstance(keep, Keep)
        ]

    def _layer(self, rollers: list[Dice], keeps: list[list[list[Dice]]]) -> Layer:
        nodes = slice(self.node(rollers[0]), self.node(rollers[-1]) + 1)
        width = len(set(map(faces_of, rollers)))
        dead_throws = (len(self._numbers) + self.group_of[nodes]).tolist()
        edges = [
            [dead, *[self.node(after) for row in by_face for after in row]]
            for dead, by_face in zip(dead_throws, keeps, strict=True)
        ]
        columns = [list(chain.from_iterable(edges[column::width])) for column in range(width)]
        rows = edges[::width]
        grid = np.arange(nodes.start, nodes.stop).reshape(-1, width)

        kinds = [_kinds_of_throw(len(by_face[0]), len(by_face)) for by_face in keeps[::width]]
        offsets, chances = zip(*kinds, strict=True)
        offers = np.hstack([o + start for o, start in zip(offsets, _starts(rows), strict=True)])
        return Layer(
            nodes=nodes,
            targets=np.array(columns).T.copy(),
            sources=grid.repeat(list(map(len, rows)), axis=0),
            offers=offers,
            offered_cells=(offers[..., None] * width + np.arange(width)).astype(np.int32),
            chances=np.repeat(np.concatenate(chances)[:, None], width, axis=1),
            first_kinds=_starts(chances),
        )


def highest(arrays: Iterable[NDArray[_Number]]) -> NDArray[_Number]:
    """Cell by cell. The first array is overwritten."""
    arrays = iter(arrays)
    best = next(arrays)
    for array in arrays:
        np.maximum(best, array, out=best)
    return best


def graph_for(rules: Rules) -> Graph:
    return _graph(rules.dice, by_handful=bool(rules.house_rules))


@cache  # Two at most for each number of dice.
def _graph(dice: int, by_handful: bool) -> Graph:
    return Graph(dice, by_handful)


@cache
def _kinds_of_throw(dice: int, faces: int) -> tuple[Indices, Floats]:
    """The throws that differ in the faces still open: their edges within a node, and chances.

    The dice are fair, so the first few faces stand for whichever are open.
    """
    kinds: defaultdict[tuple[int, ...], float] = defaultdict(float)
    symbols = list(map(str, Face))[:faces]
    for throw, chance in throws.outcomes(dice):
        kinds[tuple(map(str(throw.dice).count, symbols))] += chance
    counts = np.array(list(kinds)).T
    offsets = np.where(counts, counts + dice * np.arange(faces)[:, None], 0)
    # A face that was not thrown repeats the highest that was. With none, the throw is dead.
    edges = np.where(counts, offsets, offsets.max(axis=0))
    return np.ascontiguousarray(edges), np.array(list(kinds.values()))


def _starts(runs: Sequence[Sized]) -> Indices:
    """Where each run starts once they are joined."""
    return np.cumsum([0, *map(len, runs[:-1])])
