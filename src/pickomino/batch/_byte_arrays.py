"""Flags and counts of dice, one byte for each game. This file knows no rule."""

from __future__ import annotations

import itertools
import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.values.dice import MAX_DICE, Face

Small: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool_]

# One random number rolls up to four dice. A handful is an integer with a byte to count each face.
_AT_ONCE = 4
_DIE = 256 ** np.arange(len(Face), dtype=np.int64)
_ROLLS = np.array(list(itertools.product(_DIE, repeat=_AT_ONCE)))
# A row for each number of dice from 0 to 4, and a column for each roll.
_HANDFULS = np.array([_ROLLS[:, :dice].sum(axis=1) for dice in range(_AT_ONCE + 1)])
# Where each random number's row starts, by the size of the throw: 6 dice are 4, 2 and 0.
_STARTS = len(_ROLLS) * np.array(
    [np.clip(np.arange(MAX_DICE + 1) - done, 0, _AT_ONCE) for done in range(0, MAX_DICE, _AT_ONCE)]
)


def throws(dice: Small, most: int, rng: np.random.Generator) -> Small:
    """Throw `dice[game]` fair dice in each game, and return the counts by face and by game.

    `most` is the largest number of dice that any game throws.
    """
    (rolling,), handfuls = (dice > 0).nonzero(), np.zeros(len(dice), "<i8")
    cells = _STARTS[: math.ceil(most / _AT_ONCE)].take(dice.take(rolling), axis=1)
    cells += (rng.random(cells.shape) * len(_ROLLS)).astype(np.intp)
    handfuls[rolling] = np.add.reduce(_HANDFULS.take(cells))
    return np.ascontiguousarray(handfuls.view(np.int8).reshape(-1, 8).T[: len(Face)])


def as_numbers(flags: Any) -> Small:
    """Return the flags as bytes of 1 for true and 0 for false, without copying them."""
    numbers: Small = flags.view(np.int8)
    return numbers


def sum_of_rows(rows: Any) -> Small:
    """Return the sum of each column of a two-dimensional array, as 8-bit integers."""
    # NumPy's `sum` would widen the result to eight bytes for each game.
    total: Small = np.add.reduce(rows, dtype=np.int8)
    return total
