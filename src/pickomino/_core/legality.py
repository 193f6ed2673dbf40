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
    kept, answers = state.kept, state.rules._answers
    if state.thrown._size:
        actions = turn.actions_after_throw(kept._faces, state.thrown._faces)
        return (ROLL, *actions) if state.rethrown < answers.rethrows(state) else actions
    if state.rolling or not state.grill:
        return ()
    if not kept._size:
        return (ROLL,)
    endings = answers.endings(state)
    return (ROLL, *endings) if turn.can_roll(answers.dice(state), kept) else endings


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
