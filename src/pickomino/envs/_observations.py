"""The layout of an observation: the table's part, then the dice.

Parts are made once, as bytes, which join faster than arrays and cannot be changed.
"""

from __future__ import annotations

from array import array
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .._core.dice import Face, tallied
from .._core.rules import Rules
from .._core.state import State

_FLOAT32 = np.dtype(np.float32)
_join = bytearray().join  # Gives a new, writable buffer each time.


class TablePart:
    """A row for each tile, the scores, and the mover. It changes only between turns."""

    def __init__(self, players: int, rules: Rules) -> None:
        count, nobody = len(rules.tiles), _packed(*[0] * players)
        self._seats = [_packed(*row) for row in np.eye(players)]
        self._on_grill = _packed(1, 0, 0, 0) + nobody
        self._all_face_down = dict.fromkeys(rules.tiles, _packed(0, 1, 0, 0) + nobody)
        self._held = [
            [_packed(0, 0, depth == 0, depth / count) + holder for depth in range(count)]
            for holder in self._seats
        ]
        self._shares = {
            tile: worms / sum(rules.tiles.values()) for tile, worms in rules.tiles.items()
        }

    def of(self, state: State, seat: int) -> bytes:
        stacks = state.stacks[seat:] + state.stacks[:seat]
        rows, scores = self._all_face_down.copy(), array("f")
        for tile in state.grill:
            rows[tile] = self._on_grill
        for holder, stack in enumerate(stacks):
            score, depth = 0.0, len(stack)
            for tile in stack:
                depth -= 1
                rows[tile] = self._held[holder][depth]
                score += self._shares[tile]
            scores.append(score)
        return b"".join([*rows.values(), scores, self._seats[state.player - seat]])


def observation(table_part: bytes, state: State) -> NDArray[np.float32]:
    dice = state.rules.dice
    kept, thrown = _kept(state.kept._tally, dice), _counts(state.thrown._tally, dice)
    return np.frombuffer(_join((table_part, kept, thrown, _FLAGS[state.rolling])), _FLOAT32)


@lru_cache(maxsize=2**13)
def _kept(tally: int, dice: int) -> bytes:
    kept = tallied(tally)
    total, left = kept.total / (dice * Face.WORM.points), 1 - len(kept) / dice
    return _counts(tally, dice) + _packed(*[face in kept for face in Face], total, left)


@lru_cache(maxsize=2**13)
def _counts(tally: int, dice: int) -> bytes:
    return _packed(*[tallied(tally).count(face) / dice for face in Face])


def _packed(*values: float) -> bytes:
    return array("f", values).tobytes()


_FLAGS = _packed(0), _packed(1)
