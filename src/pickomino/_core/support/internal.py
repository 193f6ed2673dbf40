"""All that the other layers may know of the core's private fields.

Ruff's SLF001 keeps them to this. Nothing here checks its arguments.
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
"""The player's legal actions: none while the dice roll."""

faces_of: Callable[[Dice], frozenset[Face]] = attrgetter("_faces")
"""The faces that the dice show."""

tally_of: Callable[[Dice], int] = attrgetter("_tally")
"""The dice as one number, which is a quick key. Tallies add up, and `dice_from_tally` reads one."""


def claim(state: State) -> int:
    """The total that counts towards a tile, which is 0 without a worm."""
    return state.rules._answers.claim(state)


def is_overridden(rules: Rules, method: str) -> bool:
    """Whether some house rule overrides the method."""
    return bool(rules._answers.rules_overriding(method))


def turn_start(state: State) -> State:
    """The same table before the mover's first roll."""
    return state._turn_start()


def state_with_kept(
    state: State, kept: Dice, rethrown: int = 0, choices: tuple[Action, ...] = ()
) -> State:
    """The same table once the mover has kept these dice. Its legal actions are those given.

    Of such a state's dice, the functions below read only the total and whether there is a worm.
    """
    stop = state._without_choices(kept, rethrown, ())
    object.__setattr__(stop, "_choices", choices)
    return stop


def legal_endings(stop: State) -> tuple[Ending, ...]:
    """The endings that are open to a player who stops there."""
    return stop.rules._answers.endings(stop)


def state_after_ending(stop: State, ending: Ending) -> State:
    """The state after an ending. A bust may stand for a dead throw."""
    return stop.rules._answers.after(stop, ending, stop._after_usual_ending(ending))


def next_turn(state: State, grill: Tiles, stacks: Stacks) -> State:
    """The start of the next seat's turn, with the tiles so, and before any house rule acts."""
    return state._next_turn(grill, stacks)


def turns_without_statuses(game: Game) -> Iterator[Turn]:
    """Return the game's turns without their `StatusChanged` events, and ask no rule for a status.

    Records use this, so that a fault in a rule's `status` cannot stop a game from being saved.
    """
    return turns_of(game.start, game.history, game.names, with_statuses=False)
