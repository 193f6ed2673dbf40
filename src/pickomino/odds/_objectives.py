"""What an ending is worth to the player, and solutions for it."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from .._core import table
from .._core.arguments import shown, suggestion, wrong_type
from .._core.dice import NO_DICE
from .._core.errors import PickominoError
from .._core.state import State
from ._solver import Endings, Solution

_Name: TypeAlias = Literal["worms", "lead"]
Objective: TypeAlias = _Name | Callable[[State], float]


def check(objective: Objective) -> None:
    if isinstance(objective, str):
        if objective not in get_args(_Name):
            hint = suggestion(objective, get_args(_Name))
            raise PickominoError(f"there is no objective {shown(objective)}: {hint}")
    elif not callable(objective):
        raise wrong_type("the objective", "a name or a function", objective)


def solve(state: State, objective: Objective) -> Solution:
    if isinstance(objective, str):
        return _solve_named(state._with_dice(NO_DICE), objective)
    # Not cached, since the function may change its mind.
    endings = Endings(state)
    after = [state._next_turn(*tiles) for tiles in endings.tables]
    return Solution(endings, [judged(objective, each) for each in after])


def judged(objective: Callable[[State], float], state: State) -> float:
    worth = objective(state)
    if not hasattr(worth, "__float__"):
        raise wrong_type("what the objective returns", "a number", worth)
    if not math.isfinite(worth):
        raise PickominoError(f"the objective must return a finite number, not {worth}")
    return float(worth)


@lru_cache(maxsize=16)
def _solve_named(state: State, objective: _Name) -> Solution:
    endings = Endings(state)
    return Solution(endings, gains(endings, objective))


def gains(endings: Endings, objective: _Name) -> list[float]:
    """How each ending changes the mover's worms, or their lead over the others' mean."""
    state = endings.state
    others = 1 / (len(state.stacks) - 1) if objective == "lead" else 0.0
    before = state.scores()
    own, everyone = before[state.player], sum(before)
    worths = []
    for _, stacks in endings.tables:
        after = table.scores(state.rules, stacks)
        gain = after[state.player] - own
        worths.append(gain - others * (sum(after) - everyone - gain))
    return worths
