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
from ._bytes import Flags, Small, ones

Tiles: TypeAlias = NDArray[Any]  # Of the smallest unsigned type that has enough bits.
Counts: TypeAlias = NDArray[Any]


class TileSets:
    """The sets that can be made of these tiles. The highest tile has the lowest bit."""

    def __init__(self, tiles: Collection[int]) -> None:
        bits = [[1 << place] for place in reversed(range(len(tiles)))]
        self.each = np.array(bits, np.min_scalar_type(bits[0][0]))
        """By tile, the set of that tile alone."""
        numbers, totals = np.array(list(tiles))[:, None], np.arange(MAX_TILE + 1)
        self.equal_to, self.up_to = self.of(numbers == totals), self.of(numbers <= totals)
        """By total, the tile of that number; and all tiles up to it."""

    def of(self, flags: Flags) -> Tiles:
        """The sets of the tiles that are flagged."""
        return union(self.each * flags)

    def flags(self, tiles: Tiles) -> Flags:
        """By tile, whether it is in the set."""
        flags = np.empty((len(self.each), len(tiles)), bool)
        self.mark(tiles, flags, several=True)
        return flags

    def mark(self, tiles: Tiles, flags: Flags, *, several: bool) -> None:
        """Write those flags in place. It takes half as long if no set has several tiles."""
        compare = np.bitwise_and if several else np.equal
        compare(self.each, tiles, out=flags, casting="unsafe")

    def counts(self, numbers: Small) -> Counts:
        """From a number for each tile, below the number of tiles."""
        rows = max(len(self.each) - 1, 1).bit_length()
        return np.array([self.of(numbers >> row & 1 == 1) for row in range(rows)])

    def numbers(self, counts: Counts) -> Small:
        """By tile, its count."""
        numbers = ones(self.flags(counts[-1]))
        for row in counts[-2::-1]:
            numbers += numbers + ones(self.flags(row))
        return numbers


def highest(tiles: Tiles) -> Tiles:
    """The set of the highest tile alone, which is empty if there is none."""
    return tiles & -tiles


def union(sets: Tiles) -> Tiles:
    tiles: Tiles = np.bitwise_or.reduce(sets)
    return tiles


def count(counts: Counts, *, up: Tiles, down: Tiles) -> None:
    """Add 1 for some tiles, and take 1 away for others."""
    carry = up | down
    for row in counts:
        row ^= carry
        carry &= row ^ up


def counting_more(counts: Counts, tile: Tiles) -> Tiles:
    """The tiles whose count is above that of one tile."""
    more = np.zeros_like(tile)
    for row in counts:  # From the lowest bit up, so the highest that differs decides.
        more = (more & row) | ((more | row) * ((row & tile) == 0))
    return more
