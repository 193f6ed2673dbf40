"""Actions as numbers and states as arrays, unchecked, for `Encoding` and the environments.

An observation is the table's part and then the dice. Parts are made once, as bytes, which join
faster than arrays and cannot be changed.
"""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import assert_never

import numpy as np
from numpy.typing import NDArray

from .._core.support.arguments import integer_in
from .._core.support.immutable import CopiesAsItself
from .._core.support.internal import choices, dice_from_tally, tally_of
from .._core.values.actions import Action, Bust, Keep, Roll, Steal, Take, Throw
from .._core.values.dice import Face
from .._core.values.rules import Rules
from .._core.values.state import State
from ..batch._games import BUST, FIRST_TILE, ROLL
from ..batch._views import numbered_actions

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_KEEPS = {face: face.value for face in Face}
_join = bytearray().join  # Gives a new, writable buffer each time.


class Numbering(CopiesAsItself):
    def __init__(self, rules: Rules) -> None:
        self._rules, self.actions = rules, numbered_actions(rules)
        self._takes = {tile: number for number, tile in enumerate(rules.tiles, FIRST_TILE)}

    def __reduce__(self) -> tuple[object, ...]:
        return Numbering, (self._rules,)

    def action(self, number: object) -> Action:
        if type(number) is int and 0 <= number < len(self.actions):  # The usual case, quickly.
            return self.actions[number]
        return self.actions[integer_in(number, 0, len(self.actions) - 1, "an action")]

    def mask(self, state: State) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), _INT8)
        for number in self.legal(state):
            mask[number] = 1
        return mask

    def legal(self, state: State) -> list[int]:
        """By kind of action, since hashing one costs more than playing it."""
        numbers = []
        for action in choices(state):
            if type(action) is Keep:
                numbers.append(_KEEPS[action.face])
            elif type(action) is Roll:
                numbers.append(ROLL)
            elif type(action) is Bust:
                numbers.append(BUST)
            elif type(action) is Take:
                numbers.append(self._takes[action.tile])
            elif type(action) is Steal:
                numbers.append(self._takes[action.tile] + len(self._takes))
            elif type(action) is not Throw:  # Which is chance's, and has no number.
                assert_never(action)
        return numbers


class TablePart:
    """A row for each tile, the scores, and the mover. It changes only between turns."""

    def __init__(self, players: int, rules: Rules) -> None:
        count, nobody = len(rules.tiles), _packed(*np.zeros(players))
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
    kept, thrown = _kept(tally_of(state.kept), dice), _counts(tally_of(state.thrown), dice)
    return np.frombuffer(_join((table_part, kept, thrown, _FLAGS[state.rolling])), _FLOAT32)


@lru_cache(maxsize=2**13)
def _kept(tally: int, dice: int) -> bytes:
    kept = dice_from_tally(tally)
    total, left = kept.total / (dice * Face.WORM.points), 1 - len(kept) / dice
    return _counts(tally, dice) + _packed(*[face in kept for face in Face], total, left)


@lru_cache(maxsize=2**13)
def _counts(tally: int, dice: int) -> bytes:
    return _packed(*[dice_from_tally(tally).count(face) / dice for face in Face])


def _packed(*values: float) -> bytes:
    return array("f", values).tobytes()


_FLAGS = _packed(0), _packed(1)
