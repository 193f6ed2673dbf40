"""The rules of a turn: what may be rolled, and what may be kept."""

from __future__ import annotations

from functools import cache

from .values.actions import BUST, KEEPS, Bust, Keep
from .values.dice import Dice, Face, dice_from_tally

_FACE_COUNT = len(Face)


def dice_left(dice: int, kept: Dice) -> int:
    """Return how many dice the next roll uses: the turn's `dice` less those kept (T1)."""
    return dice - kept._size


def can_roll(dice: int, kept: Dice) -> bool:
    """Return whether a player who began the turn with `dice` dice may roll again (T4, T5).

    That needs a die that is not kept, and a face that is not kept.
    """
    return kept._size < dice and len(kept._faces) < _FACE_COUNT


@cache  # 64 x 64 pairs of sets at most.
def actions_after_throw(kept: frozenset[Face], thrown: frozenset[Face]) -> tuple[Keep | Bust, ...]:
    """Return a `Keep` for each thrown face that is new, or a `Bust` if there is none (T2, T3)."""
    return tuple(KEEPS[face] for face in sorted(thrown - kept)) or (BUST,)


def after_keep(kept: Dice, thrown: Dice, face: Face) -> Dice:
    """Return the kept dice once all the thrown dice of the face have joined them (T2)."""
    return dice_from_tally(kept._tally + (thrown._tally & face._mask))
