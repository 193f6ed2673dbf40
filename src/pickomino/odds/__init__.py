"""Exact odds for the rest of a turn, and estimated chances of winning."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, final

import attrs

from .._core.support.arguments import instance, integer, wrong_type
from .._core.support.hooks import notebook_picture
from .._core.support.immutable import FrozenMap
from .._core.values.actions import BUST, Action, Ending
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.state import State
from .._extras import needs

with needs("ai"):
    from ._endings import winners_among, wins_and_losses
    from ._features import check_is_learned, is_learned
    from ._objectives import (
        Objective,
        call_objective,
        check_objective,
        solve,
        solve_for_win,
        to_forfeited_seats,
    )
    from ._reach import chance_to_reach

__all__ = ["Advice", "Objective", "advise", "hint_objective", "reach", "value", "win_chances"]

_MOST_PICTURED = 20  # Rolling dice have hundreds of throws.


@final
@attrs.frozen(kw_only=True)
class Advice:
    """What to expect from one action, if the rest of the turn is played best."""

    action: Action
    """The action."""
    value: float
    """The expected result of the turn, by the objective. Under ``"standing"`` it is the change in
    the lead, in worms, and leaves out whether the turn wins or loses the game."""
    bust_chance: float
    """The chance that the turn ends in a bust."""
    outcomes: Mapping[Ending, float]
    """The chance of each ending that can still happen; read-only."""
    ends_won: float
    """The chance that this turn finishes the game, with the mover among the winners."""
    ends_lost: float
    """The chance that this turn finishes the game, with the mover not among the winners."""


class _Ranking(tuple[Advice, ...]):
    """A tuple of advice that a notebook shows as a picture of the state, with the advice below."""

    state: State

    def _repr_svg_(self) -> str:
        lines = [f"{a.action}: {a.value:+z.3f}, bust risk {a.bust_chance:.1%}" for a in self]
        return notebook_picture(self.state, caption=lines[:_MOST_PICTURED])


def reach(state: State | Game, total: int, *, exactly: bool = False) -> float:
    """Return the best chance of ending this turn with a worm and ``total`` or more.

    It assumes play for that alone, whatever tiles there are. It is 0 once the game is over.

    >>> from pickomino import odds
    >>> round(odds.reach(State.initial(2), 21), 4)
    0.893

    :param exactly: more than ``total`` will not do, as for a steal.
    """
    state = _to_state(state)
    return chance_to_reach(state, integer(total, "the total"), instance(exactly, bool, "exactly"))


def value(
    state: State | Game, objective: Objective = "worms", *, forfeited: Iterable[int] = ()
) -> float:
    """Return the expected result of this turn under best play.

    Once the game is over, no worms change hands, and a function is asked about that state.

    >>> from pickomino import odds
    >>> round(odds.value(State.initial(2)), 4)
    1.6447

    :param objective: what to play for. ``"worms"`` is the change in the mover's score, and
        ``"lead"`` is that change less the mean change of the others. ``"standing"`` is the change
        in the lead of the mover's side, where winning or losing the game in this turn counts for
        more than any lead. ``"win"`` is the mover's chance of winning the game. A function rates
        the state after the turn.
    :param forfeited: the seats that can no longer win, as in
        :attr:`Record.forfeited <pickomino.records.Record.forfeited>`. ``"standing"`` and ``"win"``
        do not play against them.
    """
    check_objective(objective)
    state = _to_state(state)
    seats = _to_forfeited(forfeited, state)
    if state.is_terminal():
        if objective == "win":
            return win_chances(state, forfeited=seats)[state.player]
        return 0.0 if isinstance(objective, str) else call_objective(objective, state)
    return solve(state, objective, seats).value(state)


def advise(
    state: State | Game, objective: Objective = "worms", *, forfeited: Iterable[int] = ()
) -> tuple[Advice, ...]:
    """Return advice on every legal action, best first.

    Among equally good actions, stopping comes before rolling, and a higher face before a lower.

    >>> from pickomino import odds
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> odds.advise(behind)[0].action, odds.advise(behind, "win")[0].action
    (Take(tile=21), Roll())

    :param objective: what to play for, as in :func:`value`.
    :param forfeited: the seats that can no longer win, as in :func:`value`.
    """
    check_objective(objective)
    state = _to_state(state)
    seats = _to_forfeited(forfeited, state)
    if state.is_terminal():
        if objective == "win":
            check_is_learned(state.rules)
        return ()
    solution = solve(state, objective, seats)
    won, lost = wins_and_losses(solution.endings, seats)
    advice = []
    for action in solution.ranked_actions(state):
        chances = solution.ending_chances(state, action)
        outcomes = solution.chances_by_action(chances)
        advice.append(
            Advice(
                action=action,
                value=solution.value_of(state, action),
                bust_chance=outcomes.get(BUST, 0.0),
                outcomes=FrozenMap(outcomes),
                # Rounding can push a sum of chances past 1.
                ends_won=min(float(chances[won].sum()), 1.0) if won else 0.0,
                ends_lost=min(float(chances[lost].sum()), 1.0) if lost else 0.0,
            )
        )
    ranking = _Ranking(advice)
    ranking.state = state
    return ranking


def hint_objective(state: State | Game) -> Literal["win", "standing"]:
    """Return the objective that hints, reviews and the bot ``expert`` play for under these rules.

    It is ``"win"`` where there are winning chances. Under house rules there are none, and it is
    ``"standing"``.

    >>> from pickomino import odds
    >>> odds.hint_objective(new_game(2))
    'win'
    """
    return "win" if is_learned(_to_state(state).rules) else "standing"


def win_chances(state: State | Game, *, forfeited: Iterable[int] = ()) -> tuple[float, ...]:
    """Return each seat's chance of winning under strong play.

    A shared win is split, so the chances add up to 1. The rest of the turn is solved exactly, and
    what follows it is a learned estimate. Once the game is over, the chances are exact.

    >>> from pickomino import odds
    >>> odds.win_chances(State.setup([[21], [29, 36]], grill=[22]))[1] > 0.8
    True
    >>> odds.win_chances(State.setup([[21], [29, 36]], grill=[]))
    (0.0, 1.0)

    :param forfeited: the seats that can no longer win. They have a chance of 0.
    :raises PickominoError: under house rules, as the objective ``"win"`` does.
    """
    state = _to_state(state)
    seats = _to_forfeited(forfeited, state)
    check_is_learned(state.rules)
    if state.is_terminal():
        winners = winners_among(state.places(), seats)
        share = 1 / len(winners)
        return tuple(share if seat in winners else 0.0 for seat in range(len(state.stacks)))
    return solve_for_win(state, seats).win_chances(state)


def _to_state(position: State | Game) -> State:
    """Return the state itself, or the game's current state."""
    if isinstance(position, State):
        return position
    if isinstance(position, Game):
        return position.state
    raise wrong_type("the state", "a State or a Game", position)


def _to_forfeited(given: Iterable[int], state: State) -> frozenset[int]:
    """Return the seats as a set. Raise an error for an unknown seat, or if no seat is left."""
    forfeited = to_forfeited_seats(given, state)
    if len(forfeited) == len(state.stacks):
        raise PickominoError("every seat has forfeited, so nobody can win")
    return forfeited
