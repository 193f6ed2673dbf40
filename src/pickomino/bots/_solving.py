"""The two bots that solve the turn, and how `expert` breaks a deadlock.

Under some rules, whoever first changes the table is the worse for it. Best play is then for
everyone to bust on purpose, for ever.
"""

from __future__ import annotations

from functools import lru_cache

import attrs

from .._core.support.internal import turn_start
from .._core.values.actions import BUST, ROLL, Action
from .._core.values.state import State
from ..odds import win_chances
from ..odds._objectives import solve, solve_for_win
from ..odds._solver import Solution

# A player whose best turn changes the table less often than this is waiting.
_LEAST_CHANCE_OF_A_CHANGE = 0.005
# In a deadlock, an unchanged table is rated a little below a lost game.
_WORTH_OF_WAITING = -0.01


def best_for_the_lead(state: State) -> Action:
    return solve(state, "lead").best(state)


def best_for_the_win(state: State) -> Action:
    return _plan(turn_start(state)).best(state)


@lru_cache(maxsize=16)
def _plan(start: State) -> Solution:
    if not _is_deadlock(start):
        return solve_for_win(start)

    def worth(after: State) -> float:
        return (
            win_chances(after)[start.player] if _tiles_differ(start, after) else _WORTH_OF_WAITING
        )

    return solve(start, worth)


def _is_deadlock(start: State) -> bool:
    seats = range(len(start.stacks))
    return _would_wait(start) and all(_would_wait(attrs.evolve(start, player=s)) for s in seats)


def _would_wait(start: State) -> bool:
    solution = solve_for_win(start)
    # The quick test first: a turn that seldom changes anything is worth about as much as a bust.
    if solution.value(start) - solution.value_of(start, BUST) >= _LEAST_CHANCE_OF_A_CHANGE:
        return False
    changes = [_tiles_differ(start, after) for after in solution.endings.states()]
    return bool(solution.ending_chances(start, ROLL) @ changes < _LEAST_CHANCE_OF_A_CHANGE)


def _tiles_differ(one: State, other: State) -> bool:
    return (one.grill, one.stacks) != (other.grill, other.stacks)
