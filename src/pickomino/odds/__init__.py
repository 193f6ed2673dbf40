"""Exact odds for the rest of a turn, under any rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import final

import attrs

from .._core.actions import BUST, Action, Bust, Steal, Take
from .._core.arguments import instance, integer
from .._core.immutable import FrozenMap
from .._core.state import State
from .._extras import needs

with needs("ai"):
    from . import _objectives, _reach

__all__ = ["Advice", "advise", "reach", "value"]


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
    outcomes: Mapping[Take | Steal | Bust, float]
    """The chance of each ending that can still happen; read-only."""


def reach(state: State, total: int, *, exactly: bool = False) -> float:
    """The best chance of ending this turn with a worm and ``total`` or more.

    It assumes play for that alone, whatever tiles there are. It is 0 once the game is over.

    >>> from pickomino import odds
    >>> round(odds.reach(State.initial(2), 21), 4)
    0.893

    :param exactly: more than ``total`` will not do, as for a steal.
    """
    instance(state, State, "the state")
    return _reach.chance(state, integer(total, "the total"), instance(exactly, bool, "exactly"))


def value(state: State, objective: _objectives.Objective = "worms") -> float:
    """The expected result of this turn under best play.

    Once the game is over, nothing changes any more, and a function is asked about that state.

    :param objective: ``"worms"``, the change in the mover's score; ``"lead"``, that change
        less the mean change of the others; or a function that rates the state after the turn.
    """
    _objectives.check(objective)
    if instance(state, State, "the state").is_terminal():
        return 0.0 if isinstance(objective, str) else _objectives.judged(objective, state)
    return _objectives.solve(state, objective).value(state)


def advise(state: State, objective: _objectives.Objective = "worms") -> tuple[Advice, ...]:
    """Every legal action, best first. Among equals, stopping and the higher face come first.

    :param objective: as for :func:`value`.
    """
    _objectives.check(objective)
    if instance(state, State, "the state").is_terminal():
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
    return tuple(advice)
