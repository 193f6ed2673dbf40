"""The functions through which other layers reach the core's private fields.

Ruff's rule SLF001 stops them from doing so directly. Nothing here checks its arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import attrgetter

from ..table import Stacks, Tiles
from ..values.actions import Action, Ending
from ..values.dice import Dice, Face, dice_from_tally
from ..values.game import Game
from ..values.history import Turn, turns_of
from ..values.rules import Rules
from ..values.state import State

__all__ = [
    "choices",
    "claim",
    "dice_from_tally",
    "faces_of",
    "is_overridden",
    "legal_endings",
    "next_turn",
    "state_after_ending",
    "state_with_kept",
    "tally_of",
    "turn_start",
    "turns_without_statuses",
]

choices: Callable[[State], tuple[Action, ...]] = attrgetter("_choices")
"""Return the player's legal actions, of which there are none while the dice roll."""

faces_of: Callable[[Dice], frozenset[Face]] = attrgetter("_faces")
"""Return the faces that the dice show."""

tally_of: Callable[[Dice], int] = attrgetter("_tally")
"""Return the dice as one number, their tally. Tallies can be added, and `dice_from_tally` reads
one back."""


def claim(state: State) -> int:
    """Return the mover's total that counts towards a tile, which is 0 if no worm is kept."""
    return state.rules._answers.claim(state)


def is_overridden(rules: Rules, method: str) -> bool:
    """Return whether any house rule of these rules overrides the method with this name."""
    return bool(rules._answers.rules_overriding(method))


def turn_start(state: State) -> State:
    """Return the same position as it was before the mover's first roll."""
    return state._turn_start()


def state_with_kept(
    state: State, kept: Dice, rethrown: int = 0, choices: tuple[Action, ...] = ()
) -> State:
    """Return an unchecked copy of the state with these dice kept and no throw on the table.

    It has `rethrown` re-throws used, and `choices` as its legal actions. Pass it to `legal_endings`
    or `state_after_ending`. Without house rules, those read only the total of the dice and whether
    there is a worm.
    """
    stop = state._without_choices(kept, rethrown, ())
    object.__setattr__(stop, "_choices", choices)
    return stop


def legal_endings(stop: State) -> tuple[Ending, ...]:
    """Return the endings that are open to a player who stops in this state."""
    return stop.rules._answers.endings(stop)


def state_after_ending(stop: State, ending: Ending) -> State:
    """Return the state after the mover in `stop` ends the turn by this take, steal or bust.

    House rules are applied, but the ending is not checked for legality. So a bust can stand for a
    throw that shows only kept faces.
    """
    return stop.rules._answers.after(stop, ending, stop._after_usual_ending(ending))


def next_turn(state: State, grill: Tiles, stacks: Stacks) -> State:
    """Return the start of the next seat's turn with these tiles, before any house rule acts."""
    return state._next_turn(grill, stacks)


def turns_without_statuses(game: Game) -> Iterator[Turn]:
    """Return the game's turns without their `StatusChanged` events, and ask no rule for a status.

    Records use this, so that a fault in a rule's `status` cannot stop a game from being saved.
    """
    return turns_of(game.start, game.history, game.names, with_statuses=False)
