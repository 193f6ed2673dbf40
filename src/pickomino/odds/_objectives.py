"""The objectives that a turn can be played for, and the solution of a turn for each."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from .._core.support.arguments import collection, integer_in, shown, suggestion, wrong_type
from .._core.values.errors import PickominoError
from .._core.values.state import State
from ._endings import CACHED_TURNS, PlainEndings, TurnEndings, endings_of
from ._features import check_is_learned
from ._solver import Solution
from ._standing import StandingSolution
from ._winning import WinSolution

_Name: TypeAlias = Literal["worms", "lead", "standing", "win"]
Objective: TypeAlias = _Name | Callable[[State], float]

NOBODY: frozenset[int] = frozenset()

_NAMES = get_args(_Name)
_TOO_LARGE = "a house rule gives a score too large for a float"


def check_objective(objective: Objective) -> None:
    """Raise an error unless the objective is a known name or a function."""
    if isinstance(objective, str):
        if objective not in _NAMES:
            hint = suggestion(objective, _NAMES)
            raise PickominoError(f"there is no objective {shown(objective)}: {hint}")
    elif not callable(objective):
        raise wrong_type("the objective", "a name or a function", objective)


def to_forfeited_seats(given: Iterable[int], state: State) -> frozenset[int]:
    """Return a caller's seats as a set. Raise an error for a seat that the state does not have."""
    last = len(state.stacks) - 1
    seats = collection(given, "the seats that forfeited")
    return frozenset([integer_in(seat, 0, last, "a seat that forfeited") for seat in seats])


def solve(state: State, objective: Objective, forfeited: frozenset[int] = NOBODY) -> Solution:
    """Return best play for the objective, in the turn that the state is in."""
    if objective == "win":
        return solve_for_win(state, forfeited)
    if objective == "standing":
        return solve_for_standing(state, forfeited)
    endings = endings_of(state)
    if isinstance(objective, str):
        return _solution_for_worms(endings, objective == "lead")
    # This is not cached, since the function may give other answers next time.
    return Solution(endings, [call_objective(objective, after) for after in endings.states])


def solve_for_win(state: State, forfeited: frozenset[int] = NOBODY) -> WinSolution:
    """Return best play for the chance of winning, in the turn that the state is in."""
    if state.rules.house_rules:
        check_is_learned(state.rules)  # It refuses them, before any rule is asked anything.
    return _solution_for_win(endings_of(state), forfeited)


def solve_for_standing(state: State, forfeited: frozenset[int] = NOBODY) -> StandingSolution:
    """Return best play in the state's turn for the lead in worms of the mover's side.

    Winning or losing the game in this turn counts for more than any lead. The seats in `forfeited`
    cannot win.
    """
    return _solution_for_standing(endings_of(state), forfeited)


def call_objective(objective: Callable[[State], float], state: State) -> float:
    """Return what a user's objective gives for the state. Refuse all but a finite number."""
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


@lru_cache(maxsize=CACHED_TURNS)
def _solution_for_worms(endings: TurnEndings, for_the_lead: bool) -> Solution:
    """Return best play in a turn with these endings, for the largest gain in the mover's score.

    With `for_the_lead`, the mean gain of the other players is subtracted from the mover's.
    """
    mover, before = endings.start.player, endings.start.scores()
    weight_of_others = 1 / (len(before) - 1) if for_the_lead else 0.0
    own_before, all_before = before[mover], sum(before)
    worths = []
    try:
        for after in endings.scores():
            gain = after[mover] - own_before
            worths.append(gain - weight_of_others * (sum(after) - all_before - gain))
    except OverflowError:
        raise PickominoError(_TOO_LARGE) from None
    return Solution(endings, worths)


@lru_cache(maxsize=CACHED_TURNS)
def _solution_for_standing(endings: TurnEndings, forfeited: frozenset[int]) -> StandingSolution:
    try:
        return StandingSolution(endings, forfeited)
    except OverflowError:
        raise PickominoError(_TOO_LARGE) from None


@lru_cache(maxsize=CACHED_TURNS)
def _solution_for_win(endings: PlainEndings, forfeited: frozenset[int]) -> WinSolution:
    check_is_learned(endings.start.rules)
    return WinSolution(endings, forfeited)
