"""Why an action is illegal. Nothing here decides that it is: `legal_actions` does."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from . import table
from .actions import BUST, Action, Bust, Keep, Roll, Steal, Take, Throw
from .arguments import wrong_type
from .errors import IllegalActionError

if TYPE_CHECKING:
    from .state import State

# A reason code, and the cause in a player's words.
_Cause: TypeAlias = tuple[str, str]


def refusal(state: State, action: object, *, seeded: bool = False) -> Exception:
    """The error for an action that is not among the legal ones."""
    if not isinstance(action, Action):
        return wrong_type("an action", "a Roll, Throw, Keep, Take, Steal or Bust", action)
    reason, cause = _cause(state, action, seeded)
    return IllegalActionError(f"cannot {action}: {cause}", action, reason)


def _cause(state: State, action: Action, seeded: bool) -> _Cause:
    if state.is_terminal():
        return "game_over", "the game is over"
    if isinstance(action, Throw):
        return _why_not_throw(state, action, seeded)
    if state.rolling:
        return "throw_pending", "the dice are rolling, so their throw comes first"
    if state.thrown:
        return _why_not_after_throw(state, action)
    if isinstance(action, Keep):
        return "nothing_thrown", "no throw lies on the table"
    if not state.kept:
        return "must_roll", "a turn begins with a roll"
    if isinstance(action, Roll):
        if state.dice_left:
            return "all_faces_kept", "all six faces have been kept"
        return "no_dice_left", "no dice are left"
    return _why_not_end(state, action)


def _why_not_throw(state: State, action: Throw, seeded: bool) -> _Cause:
    if seeded:
        return "seeded_dice", "this game throws its own dice; real ones need manual_dice=True"
    if not state.rolling:
        return "not_rolling", "the dice have not been rolled"
    return "wrong_dice_count", f"the roll is of {state.dice_left} dice, not {len(action.dice)}"


def _why_not_after_throw(state: State, action: Action) -> _Cause:
    if isinstance(action, Keep):
        if action.face in state.kept:
            return "face_already_kept", f"{action.face} has been kept already this turn"
        return "face_not_thrown", f"the throw {state.thrown} shows no {action.face}"
    if BUST in state.legal_actions():
        return "dead_throw", f"the throw {state.thrown} shows only kept faces, so it is a bust"
    return "must_keep", f"a face of the throw {state.thrown} must be kept first"


def _why_not_end(state: State, action: Take | Steal | Bust) -> _Cause:
    if not state.has_worm:
        return "no_worm", "no worm has been kept"
    if isinstance(action, Steal):
        return _why_not_steal(state, action.tile)
    if isinstance(state.legal_actions()[-1], Steal):
        return "steal_forced", f"these rules make you steal {state.total}"
    if isinstance(action, Take):
        if action.tile not in state.grill:
            return "not_on_grill", f"{action.tile} is not face up on the grill"
        if action.tile > state.total:
            return "total_too_low", f"the total is only {state.total}"
    best = table.takeable(state.rules, state.grill, state.total)[0]
    if isinstance(action, Take):
        return "higher_tile_available", f"a total of {state.total} takes {best}"
    return "tile_available", f"{best} can be taken from the grill"


def _why_not_steal(state: State, tile: int) -> _Cause:
    if state.rules.steal == "never":
        return "stealing_off", "these rules allow no stealing"
    if tile in state.stacks[state.player]:
        return "own_tile", f"{tile} is your own tile"
    if not any(tile in stack for stack in state.stacks):
        return "tile_not_held", f"no player holds {tile}"
    if tile != state.total:
        return "total_not_exact", f"a steal needs exactly {tile}, and the total is {state.total}"
    return "tile_covered", f"{tile} is covered by another tile"
