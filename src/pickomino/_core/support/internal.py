"""All that the other layers may know of the core's private fields.

Ruff's SLF001 keeps them to this. Nothing here checks its arguments.
"""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

from .. import house
from ..table import Stacks, Tiles
from ..values.actions import Action, Ending
from ..values.dice import NO_DICE, Dice, Face, tallied
from ..values.state import State

__all__ = [
    "choices",
    "ended_by",
    "faces_of",
    "next_turn",
    "tallied",
    "tally_of",
    "turn_start",
    "with_kept",
]

choices: Callable[[State], tuple[Action, ...]] = attrgetter("_choices")
"""The player's legal actions: none while the dice roll."""

faces_of: Callable[[Dice], frozenset[Face]] = attrgetter("_faces")
"""The faces that the dice show."""

tally_of: Callable[[Dice], int] = attrgetter("_tally")
"""The dice as one number, which is a quick key. Tallies add up, and `tallied` reads one."""


def turn_start(state: State) -> State:
    """The same table before the mover's first roll."""
    return state._with_dice(NO_DICE)


def with_kept(state: State, kept: Dice) -> State:
    """The same table once the mover has kept these dice."""
    return state._with_dice(kept)


def ended_by(state: State, ending: Ending) -> State:
    """Under house rules, the state after an ending. A bust may stand for a dead throw."""
    return house.after(state, ending, state._usually_ended_by(ending))


def next_turn(state: State, grill: Tiles, stacks: Stacks) -> State:
    """The start of the next seat's turn, with the tiles so, and before any house rule acts."""
    return state._next_turn(grill, stacks)
