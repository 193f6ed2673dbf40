"""The two bots that solve the turn, and how `expert` breaks a deadlock.

Under some rules, whoever first changes the grill is the worse for it. Best play is then for
everyone to bust on purpose, or to steal a tile round the table, for ever.
"""

from __future__ import annotations

from functools import lru_cache

import attrs

from .._core import table
from .._core.support.internal import is_overridden, turn_start
from .._core.values.actions import ROLL, Action
from .._core.values.state import State
from ..odds import hint_objective, win_chances
from ..odds._objectives import solve, solve_for_win
from ..odds._solver import Solution
from ._places import solve_for_places

# A player whose best turn changes the grill less often than this is waiting.
_LEAST_CHANCE_OF_A_CHANGE = 0.005
# In a deadlock, leaving the grill as it is costs a little more than the whole game.
_COST_OF_WAITING = 1.01


def best(state: State, *, to_win: bool) -> Action:
    legal = state.legal_actions()
    return legal[0] if len(legal) == 1 else _plan(turn_start(state), to_win).best(state)


@lru_cache(maxsize=16)
def _plan(start: State, to_win: bool) -> Solution:
    if is_overridden(start.rules, "places"):
        return solve_for_places(start)
    if not to_win or hint_objective(start) == "lead":
        return solve(start, "lead")
    if not _is_deadlock(start):
        return solve_for_win(start)

    def worth(after: State) -> float:
        chance = win_chances(after)[start.player]
        return chance - _COST_OF_WAITING if after.grill == start.grill else chance

    return solve(start, worth)


def _is_deadlock(start: State) -> bool:
    if not all(_can_bust_for_free(start, stack) for stack in start.stacks):
        return False  # Any turn may end in a bust, and then the grill changes.
    seats = range(len(start.stacks))
    return _would_wait(start) and all(_would_wait(attrs.evolve(start, player=s)) for s in seats)


def _can_bust_for_free(start: State, stack: table.Tiles) -> bool:
    returned, flipped = table.penalty(start.rules, start.grill, stack, total=0)  # With no worm.
    return returned is None and flipped is None


def _would_wait(start: State) -> bool:
    solution = solve_for_win(start)
    changes = [after.grill != start.grill for after in solution.endings.states()]
    return bool(solution.ending_chances(start, ROLL) @ changes < _LEAST_CHANCE_OF_A_CHANGE)
