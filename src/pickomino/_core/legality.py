"""What is legal: the manual's table of that name, row by row."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import turn
from .values.actions import ROLL, Action
from .values.errors import PickominoError
from .values.rules import Rules
from .words.language import Phrase

if TYPE_CHECKING:
    from .values.state import State


def choices(state: State) -> tuple[Action, ...]:
    """What the player may do. While the dice roll it is chance's move, so there is nothing."""
    kept, umpire = state.kept, state.rules._umpire
    if state.thrown._size:
        answers = turn.answers_to_throw(kept._faces, state.thrown._faces)
        return (ROLL, *answers) if state.rethrown < umpire.rethrows(state) else answers
    if state.rolling or not state.grill:
        return ()
    if not kept._size:
        return (ROLL,)
    endings = umpire.endings(state)
    return (ROLL, *endings) if turn.can_roll(umpire.dice(state), kept) else endings


def starts_a_turn(state: State) -> bool:
    return bool(state.grill) and not (state.kept._size or state.thrown._size or state.rolling)


def check_dice_may_be_optional(rules: Rules) -> None:
    if rules.house_rules:
        name = rules.house_rules[0].name
        raise PickominoError(
            Phrase(
                "a turn without dice cannot follow the house rule {name}: a house rule may "
                "look at the dice",
                name=repr(name),
            )
        )
