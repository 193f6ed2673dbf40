"""Sets of tiles, one integer for each game, with a bit for each tile. This file knows no rule.

`&`, `|` and `~` are the operations on sets. A count for each tile is held in binary: row k is the
set of the tiles whose count has bit k. With a row for each tile instead, the rules would make
arrays so large that the allocator gives them back to the system at every step, which is slow.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.values.rules import MAX_TILE
from ._byte_arrays import Flags, Small, as_numbers

Tiles: TypeAlias = NDArray[Any]  # Of the smallest unsigned type that has enough bits.
Counts: TypeAlias = NDArray[Any]


class TileSets:
    """Converts between flags for each tile and sets of tiles that are held as bits.

    The highest tile has the lowest bit, so that the highest tile of a set is quick to find.
    """

    def __init__(self, tiles: Collection[int]) -> None:
        bits = [[1 << place] for place in reversed(range(len(tiles)))]
        self.each = np.array(bits, np.min_scalar_type(bits[0][0]))
        """The set of each single tile, in a row for each tile."""
        numbers, totals = np.array(list(tiles))[:, None], np.arange(MAX_TILE + 1)
        self.equal_to, self.up_to = self.of(numbers == totals), self.of(numbers <= totals)
        """The set of the tile that equals each total, and the set of all tiles up to that total."""

    def of(self, flags: Flags) -> Tiles:
        """Convert flags by tile and game into an integer for each game, with a bit per tile."""
        return union(self.each * flags)

    def flags(self, tiles: Tiles) -> Flags:
        """Convert each game's bit set of tiles into an array of flags, by tile and game."""
        flags = np.empty((len(self.each), len(tiles)), bool)
        self.mark(tiles, flags, several=True)
        return flags

    def mark(self, tiles: Tiles, flags: Flags, *, several: bool) -> None:
        """Write into `flags`, for each tile and game, whether the game's set has the tile.

        Pass `several=False` if no set has more than one tile, which takes half as long.
        """
        compare = np.bitwise_and if several else np.equal
        compare(self.each, tiles, out=flags, casting="unsafe")

    def counts(self, numbers: Small) -> Counts:
        """Convert a number for each tile and game into bit sets of tiles, by binary digit and game.

        Row k has the tiles whose number has bit k set. Each number must be below the number of
        tiles.
        """
        rows = max(len(self.each) - 1, 1).bit_length()
        return np.array([self.of(numbers >> row & 1 == 1) for row in range(rows)])

    def numbers(self, counts: Counts) -> Small:
        """Return a plain number for each tile and game, given those numbers' binary digits.

        Row k of `counts` has, for each game, the bit set of the tiles whose number has bit k set.
        """
        numbers = as_numbers(self.flags(counts[-1]))
        for row in counts[-2::-1]:
            numbers += numbers + as_numbers(self.flags(row))
        return numbers


def highest(tiles: Tiles) -> Tiles:
    """Return each game's set with only its highest tile left in it. An empty set stays empty."""
    return tiles & -tiles


def union(sets: Tiles) -> Tiles:
    """Return the bitwise OR of the rows, which each hold a bit set of tiles for every game."""
    tiles: Tiles = np.bitwise_or.reduce(sets)
    return tiles


def change_counts(counts: Counts, *, up: Tiles, down: Tiles) -> None:
    """Add 1 to the counts of the tiles in `up`, and take 1 from those in `down`, in place.

    `up` and `down` hold a bit set of tiles for each game. Row k of `counts` holds, for each game,
    the set of the tiles whose count has bit k set.
    """
    carry = up | down
    for row in counts:
        row ^= carry
        carry &= row ^ up


def tiles_with_higher_count(counts: Counts, tile: Tiles) -> Tiles:
    """Return, for each game, the set of the tiles whose count is above the count of `tile`."""
    more = np.zeros_like(tile)
    for row in counts:  # From the lowest bit up, so the highest that differs decides.
        more = (more & row) | ((more | row) * ((row & tile) == 0))
    return more
