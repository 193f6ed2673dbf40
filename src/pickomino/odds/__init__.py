"""Exact odds for the rest of a turn, and estimated chances of winning."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, final

import attrs

from .._core.support.arguments import instance, integer, wrong_type
from .._core.support.hooks import notebook_picture
from .._core.support.immutable import FrozenMap
from .._core.values.actions import BUST, Action, Ending
from .._core.values.game import Game
from .._core.values.state import State
from .._extras import needs

with needs("ai"):
    from . import _objectives, _reach
    from ._features import check_is_learned, is_learned
    from ._objectives import Objective

__all__ = ["Advice", "Objective", "advise", "hint_objective", "reach", "value", "win_chances"]

_MOST_PICTURED = 20  # Rolling dice have hundreds of throws.


@final
@attrs.frozen(kw_only=True)
class Advice:
    """What to expect from one action, if the rest of the turn is played best."""

    action: Action
    """The action."""
    value: float
    """The expected result of the turn, by the objective."""
    bust_chance: float
    """The chance that the turn ends in a bust."""
    outcomes: Mapping[Ending, float]
    """The chance of each ending that can still happen; read-only."""


class _Ranking(tuple[Advice, ...]):
    """A tuple that a notebook shows as the table, with the advice below it."""

    state: State

    def _repr_svg_(self) -> str:
        lines = [f"{a.action}: {a.value:+z.3f}, bust risk {a.bust_chance:.1%}" for a in self]
        return notebook_picture(self.state, caption=lines[:_MOST_PICTURED])


def reach(state: State | Game, total: int, *, exactly: bool = False) -> float:
    """The best chance of ending this turn with a worm and ``total`` or more.

    It assumes play for that alone, whatever tiles there are. It is 0 once the game is over.

    >>> from pickomino import odds
    >>> round(odds.reach(State.initial(2), 21), 4)
    0.893

    :param exactly: more than ``total`` will not do, as for a steal.
    """
    state = _to_state(state)
    return _reach.chance(state, integer(total, "the total"), instance(exactly, bool, "exactly"))


def value(state: State | Game, objective: Objective = "worms") -> float:
    """The expected result of this turn under best play.

    Once the game is over, no worms change hands, and a function is asked about that state.

    >>> from pickomino import odds
    >>> round(odds.value(State.initial(2)), 4)
    1.6447

    :param objective: ``"worms"``, the change in the mover's score; ``"lead"``, that change
        less the mean change of the others; ``"win"``, the mover's chance of winning the game; or
        a function that rates the state after the turn.
    """
    _objectives.check(objective)
    state = _to_state(state)
    if state.is_terminal():
        if objective == "win":
            return win_chances(state)[state.player]
        return 0.0 if isinstance(objective, str) else _objectives.rated(objective, state)
    return _objectives.solve(state, objective).value(state)


def advise(state: State | Game, objective: Objective = "worms") -> tuple[Advice, ...]:
    """Every legal action, best first. Among equals, stopping and the higher face come first.

    >>> from pickomino import odds
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> odds.advise(behind)[0].action, odds.advise(behind, "win")[0].action
    (Take(tile=21), Roll())

    :param objective: as for :func:`value`.
    """
    _objectives.check(objective)
    state = _to_state(state)
    if state.is_terminal():
        if objective == "win":
            check_is_learned(state.rules)
        return ()
    solution = _objectives.solve(state, objective)
    advice = []
    for action in solution.ranked(state):
        outcomes = solution.outcomes(state, action)
        advice.append(
            Advice(
                action=action,
                value=solution.value_of(state, action),
                bust_chance=outcomes.get(BUST, 0.0),
                outcomes=FrozenMap(outcomes),
            )
        )
    ranking = _Ranking(advice)
    ranking.state = state
    return ranking


def hint_objective(state: State | Game) -> Literal["win", "lead"]:
    """The objective for a hint: ``"win"``, or ``"lead"`` where there are no winning chances.

    Under house rules there are none, and so no review either.

    >>> from pickomino import odds
    >>> odds.hint_objective(new_game(2))
    'win'
    """
    return "win" if is_learned(_to_state(state).rules) else "lead"


def win_chances(state: State | Game) -> tuple[float, ...]:
    """Each seat's chance of winning under strong play. A shared win is split, so they sum to 1.

    The rest of the turn is solved exactly, and what follows it is a learned estimate. Once the
    game is over, the chances are exact.

    >>> from pickomino import odds
    >>> odds.win_chances(State.setup([[21], [29, 36]], grill=[22]))[1] > 0.8
    True
    >>> odds.win_chances(State.setup([[21], [29, 36]], grill=[]))
    (0.0, 1.0)

    :raises PickominoError: under house rules, as the objective ``"win"`` does.
    """
    state = _to_state(state)
    check_is_learned(state.rules)
    if winners := state.winners():
        share = 1 / len(winners)
        return tuple(share if seat in winners else 0.0 for seat in range(len(state.stacks)))
    return _objectives.solve_for_win(state).chances(state)


def _to_state(position: State | Game) -> State:
    if isinstance(position, State):
        return position
    if isinstance(position, Game):
        return position.state
    raise wrong_type("the state", "a State or a Game", position)
