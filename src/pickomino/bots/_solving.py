"""The two bots that solve the turn, and how `expert` breaks a deadlock.

Under some rules, whoever first changes the grill is the worse for it. Best play is then for
everyone to bust on purpose, or to steal a tile round the table, for ever.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

import attrs

from .._core import table
from .._core.support.internal import is_overridden, turn_start
from .._core.values.actions import ROLL, Action
from .._core.values.errors import HouseRuleError
from .._core.values.state import State
from ..odds import hint_objective, win_chances
from ..odds._endings import CACHED_TURNS, is_waiting
from ..odds._objectives import solve, solve_for_standing, solve_for_win, to_forfeited_seats
from ..odds._solver import Solution

# A player whose best turn changes the grill less often than this is waiting.
_LEAST_CHANCE_OF_A_CHANGE = 0.005
# In a deadlock, leaving the grill as it is costs a little more than the whole game.
_COST_OF_WAITING = 1.01


def best_action(state: State, forfeited: Iterable[int], *, is_expert: bool) -> Action:
    """Solve the state's turn, and return the best action for the mover.

    With `is_expert`, it plays for the chance of winning where the rules allow an estimate of that.
    Otherwise it plays for the lead in worms. It does not play against the seats in `forfeited`.
    """
    # A bot that stands in for a seat that forfeited plays as if it could win, and favours nobody.
    others_gone = to_forfeited_seats(forfeited, state) - {state.player}
    legal = state.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if not is_expert:
        lead_misleads = others_gone or is_overridden(state.rules, "places")
        solution = solve(state, "standing" if lead_misleads else "lead", others_gone)
    elif hint_objective(state) == "standing":
        solution = _solve_for_standing_without_waiting(state, others_gone)
    else:
        solution = _solve_for_win_without_waiting(turn_start(state), others_gone)
    return solution.best_action(state)


def _solve_for_standing_without_waiting(state: State, forfeited: frozenset[int]) -> Solution:
    """Return best play for the standing, in the turn that the state is in.

    If every player in turn would do best to leave the grill as it is, an ending that leaves it so
    counts as worse than a loss. The seats in `forfeited` cannot win.
    """
    solution = solve_for_standing(state, forfeited)
    if _does_a_whole_round_wait(turn_start(state), forfeited):
        return solution.without_waiting
    return solution


@lru_cache(maxsize=CACHED_TURNS)
def _does_a_whole_round_wait(start: State, forfeited: frozenset[int]) -> bool:
    """Return whether nobody's best play for the standing changes the grill, for a turn each."""
    # The round is played out, since a house rule may only be asked about states that play reaches.
    for _ in start.stacks:
        try:
            solution = solve_for_standing(start, forfeited - {start.player})
        except HouseRuleError:  # A rule that fails in a later turn must not cost this turn's move.
            return False
        if not _almost_surely_waits(solution):
            return False
        start = solution.endings.states[solution.ending_chances(start, ROLL).argmax()]
    return True


@lru_cache(maxsize=CACHED_TURNS)
def _solve_for_win_without_waiting(start: State, forfeited: frozenset[int]) -> Solution:
    """Return best play for the chance of winning, in the turn that begins at `start`.

    If every player would do best to leave the grill as it is for ever, an ending that leaves it so
    counts as worse than a loss. The seats in `forfeited` cannot win.
    """
    if not _is_deadlock(start, forfeited):
        return solve_for_win(start, forfeited)

    def worth(after: State) -> float:
        chance = win_chances(after, forfeited=forfeited)[start.player]
        return chance - _COST_OF_WAITING if is_waiting(start, after) else chance

    return solve(start, worth)


def _is_deadlock(start: State, forfeited: frozenset[int]) -> bool:
    """Return whether every player, if it were their turn here, would leave the grill as it is."""
    if not all(_can_bust_for_free(start, stack) for stack in start.stacks):
        return False  # Any turn may end in a bust, and then the grill changes.
    return _almost_surely_waits(solve_for_win(start, forfeited)) and all(
        _almost_surely_waits(solve_for_win(attrs.evolve(start, player=seat), forfeited - {seat}))
        for seat in range(len(start.stacks))
    )


def _can_bust_for_free(start: State, stack: table.Tiles) -> bool:
    """Return whether a player with this stack can bust without a worm, and move no tile."""
    returned, flipped = table.penalty(start.rules, start.grill, stack, total=0)
    return returned is None and flipped is None


def _almost_surely_waits(solution: Solution) -> bool:
    """Return whether the best play of a solved turn almost never changes the grill."""
    start = solution.endings.start
    changes_the_grill = [not is_waiting(start, after) for after in solution.endings.states]
    chance = solution.ending_chances(start, ROLL) @ changes_the_grill
    return bool(chance < _LEAST_CHANCE_OF_A_CHANGE)
