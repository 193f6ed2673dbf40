"""What an ending is worth to the player, and solutions for it."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from .._core.support.arguments import shown, suggestion, wrong_type
from .._core.support.internal import turn_start
from .._core.values.errors import PickominoError
from .._core.values.state import State
from ._endings import ByClaim, endings_of
from ._features import check_is_learned
from ._solver import Solution
from ._winning import WinSolution

_Name: TypeAlias = Literal["worms", "lead", "win"]
Objective: TypeAlias = _Name | Callable[[State], float]

_NAMES = get_args(_Name)
_CACHED_TABLES = 16


def check(objective: Objective) -> None:
    if isinstance(objective, str):
        if objective not in _NAMES:
            hint = suggestion(objective, _NAMES)
            raise PickominoError(f"there is no objective {shown(objective)}: {hint}")
    elif not callable(objective):
        raise wrong_type("the objective", "a name or a function", objective)


def solve(state: State, objective: Objective) -> Solution:
    if objective == "win":
        return solve_for_win(state)
    if isinstance(objective, str):
        return _for_worms(turn_start(state), objective == "lead")
    # Not cached, since the function may give other answers next time.
    endings = endings_of(turn_start(state))
    return Solution(endings, [rated(objective, each) for each in endings.states()])


def solve_for_win(state: State) -> WinSolution:
    return _for_win(turn_start(state))


def rated(objective: Callable[[State], float], state: State) -> float:
    """What a user's objective makes of the state, checked to be a finite number."""
    returned = objective(state)
    if not hasattr(returned, "__float__"):
        raise wrong_type("what the objective returns", "a number", returned)
    try:
        worth = float(returned)
    except OverflowError:
        raise PickominoError("the objective returned a number too large for a float") from None
    if not math.isfinite(worth):
        raise PickominoError(f"the objective must return a finite number, not {worth}")
    return worth


@lru_cache(maxsize=_CACHED_TABLES)
def _for_worms(state: State, over_others: bool) -> Solution:
    endings = endings_of(state)
    return Solution(endings, endings.gains(over_others=over_others))


@lru_cache(maxsize=_CACHED_TABLES)
def _for_win(state: State) -> WinSolution:
    check_is_learned(state.rules)
    return WinSolution(ByClaim(state))
