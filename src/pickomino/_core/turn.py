"""The turn's rules: what may be rolled and kept."""

from __future__ import annotations

from functools import cache

from .values.actions import BUST, KEEPS, Bust, Keep
from .values.dice import Dice, Face, dice_from_tally

_FACE_COUNT = len(Face)


def dice_left(dice: int, kept: Dice) -> int:
    """T1: a roll uses all the dice that are not yet kept."""
    return dice - kept._size


def can_roll(dice: int, kept: Dice) -> bool:
    """T4, T5: the player may roll on while there is a die to roll and a face to keep."""
    return kept._size < dice and len(kept._faces) < _FACE_COUNT


@cache  # 64 x 64 pairs of sets at most.
def actions_after_throw(kept: frozenset[Face], thrown: frozenset[Face]) -> tuple[Keep | Bust, ...]:
    """T2, T3: the player keeps a thrown face that is new; with none, the throw is dead."""
    return tuple(KEEPS[face] for face in sorted(thrown - kept)) or (BUST,)


def after_keep(kept: Dice, thrown: Dice, face: Face) -> Dice:
    """T2: all the thrown dice of the face join the kept ones."""
    return dice_from_tally(kept._tally + (thrown._tally & face._mask))
