"""What is legal: the manual's table of that name, row by row."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import table, turn
from .values.actions import ROLL, Action

if TYPE_CHECKING:
    from .values.state import State


def choices(state: State) -> tuple[Action, ...]:
    """What the player may do. While the dice roll it is chance's move, so there is nothing."""
    kept = state.kept
    if state.thrown._size:
        return turn.answers_to_throw(kept._faces, state.thrown._faces)
    if state.rolling or not state.grill:
        return ()
    if not kept._size:
        return (ROLL,)
    endings = table.endings(state.rules, state.grill, state.stacks, state.player, table.claim(kept))
    return (ROLL, *endings) if turn.can_roll(state.rules, kept) else endings


def starts_a_turn(state: State) -> bool:
    return bool(state.grill) and not (state.kept._size or state.thrown._size or state.rolling)
