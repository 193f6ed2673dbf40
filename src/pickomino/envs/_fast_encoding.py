"""Actions as numbers and states as arrays, unchecked, for `Encoding` and the environments.

An observation has a part for the tiles and then a part for the dice. The parts are made once and
kept as bytes, which join faster than arrays and cannot be changed.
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
from ..batch._conversions import numbered_actions
from ..batch._games import BUST, FIRST_TILE, ROLL

_FLOAT32, _INT8 = np.dtype(np.float32), np.dtype(np.int8)
_KEEPS = {face: face.value for face in Face}
_join = bytearray().join  # Gives a new, writable buffer each time.


class ActionNumbering(CopiesAsItself):
    """Converts between a player's actions and their numbers under one rule set."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.actions = rules, numbered_actions(rules)
        self._takes = {tile: number for number, tile in enumerate(rules.tiles, FIRST_TILE)}

    def __reduce__(self) -> tuple[object, ...]:
        return ActionNumbering, (self._rules,)

    def action(self, number: object) -> Action:
        """Return the action that has this number. Refuse a number that no action has."""
        if type(number) is int and 0 <= number < len(self.actions):  # The usual case, quickly.
            return self.actions[number]
        return self.actions[integer_in(number, 0, len(self.actions) - 1, "an action")]

    def mask(self, state: State) -> NDArray[np.int8]:
        """Return an array, by action number, with 1 for each legal action and 0 for the others."""
        mask = np.zeros(len(self.actions), _INT8)
        for number in self.legal(state):
            mask[number] = 1
        return mask

    def legal(self, state: State) -> list[int]:
        """Return the numbers of the player's legal actions."""
        # Testing each action's type is quicker than hashing it for a dict.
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
            elif type(action) is not Throw:  # A throw is no player's choice, and has no number.
                assert_never(action)
        return numbers


class TileEncoder:
    """Encodes the part of an observation that changes only between turns.

    That part has a row for each tile, then the scores, and then whose turn it is.
    """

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

    def encode(self, state: State, seat: int) -> bytes:
        """Return the tiles, the scores and the mover as that seat sees them, as bytes of floats."""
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


def observation(encoded_tiles: bytes, state: State) -> NDArray[np.float32]:
    """Return a whole observation: the tiles that `TileEncoder` encoded, then the state's dice."""
    dice = state.rules.dice
    kept, thrown = (
        _encode_kept(tally_of(state.kept), dice),
        _encode_counts(tally_of(state.thrown), dice),
    )
    return np.frombuffer(
        _join((encoded_tiles, kept, thrown, _ENCODED_FLAGS[state.rolling])), _FLOAT32
    )


@lru_cache(maxsize=2**13)
def _encode_kept(tally: int, dice: int) -> bytes:
    """Return the kept dice as bytes of floats: their counts, faces and total, and the dice left.

    `tally` is the core's packed count of each face, and `dice` is how many dice the game has.
    """
    kept = dice_from_tally(tally)
    total, left = kept.total / (dice * Face.WORM.points), 1 - len(kept) / dice
    return _encode_counts(tally, dice) + _packed(*[face in kept for face in Face], total, left)


@lru_cache(maxsize=2**13)
def _encode_counts(tally: int, dice: int) -> bytes:
    """Return each face's count in the packed `tally`, as a share of `dice`, as bytes of floats."""
    return _packed(*[dice_from_tally(tally).count(face) / dice for face in Face])


def _packed(*values: float) -> bytes:
    """Return the values as the bytes of 32-bit floats."""
    return array("f", values).tobytes()


_ENCODED_FLAGS = _packed(0), _packed(1)
