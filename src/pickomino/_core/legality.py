"""Which actions are legal in each phase. It follows the section "What is legal" in the manual."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import turn
from .values.actions import ROLL, Action
from .values.house_rule import refuse_house_rules
from .values.rules import Rules
from .words.language import Phrase

if TYPE_CHECKING:
    from .values.state import State

_TURN_WITHOUT_DICE = Phrase("a turn without dice")
_RULE_MAY_READ_DICE = Phrase("a house rule may look at the dice")


def choices(state: State) -> tuple[Action, ...]:
    """Return the player's legal actions. There are none while the dice roll, or after the end."""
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
    """Return whether the game is still on and the mover has not yet rolled in this turn."""
    return bool(state.grill) and not (state.kept._size or state.thrown._size or state.rolling)


def check_dice_may_be_optional(rules: Rules) -> None:
    """Raise an error if turns cannot be given without their dice under these rules."""
    refuse_house_rules(rules, _TURN_WITHOUT_DICE, _RULE_MAY_READ_DICE)
