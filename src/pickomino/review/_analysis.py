"""Working out a review: the loss of each move, the luck of each throw, and who was ahead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum
from statistics import fmean
from typing import NamedTuple, TypeAlias

from .. import odds
from .._core.support.internal import is_overridden
from .._core.values.actions import ROLL, Action, Ending, Throw
from .._core.values.game import Game
from .._core.values.history import Turn
from .._core.values.state import State
from ..odds._objectives import solve_for_standing, solve_for_win
from ..odds._sides import each_alone, find_sides, lead_of, partners_and_rivals, richer_sides_trail
from ..records._record import Record, to_record
from ._figures import Decision, Performance, ReviewObjective, count_grades
from ._report import Report

_Seats: TypeAlias = tuple[int, ...]
_ByTurnAndSeat: TypeAlias = tuple[tuple[float, ...], ...]

_DIGITS = 9  # Rounding errors could else put a loss of exactly one worm below its grade.


def analyse(game: Game | Record) -> Report:
    """Review a game: work out what each move gave up, and what each throw was worth.

    The figures are chances of winning. Under house rules there are none, and the figures are worms
    of lead. The game need not be over. A record's chances end on its result, and the turns that a
    bot played for a person are not judged.

    >>> from pickomino import review
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> report = review.analyse(Game.from_state(behind).apply(Take(21)))
    >>> (decision,) = report.decisions
    >>> decision.played, decision.best, report.chances[-1]
    (Take(tile=21), Roll(), (0.0, 1.0))
    """
    record = to_record(game)
    start, objective = record.game.start, odds.hint_objective(record.game.start)
    turns, stand_ins = list(record.game.turns()), set(record.stand_in_turns)
    forfeited_by_turn, seats = record.forfeited_by_turn, range(len(start.stacks))
    # Where every seat has forfeited, the record's result lets the last of them win.
    out_by_turn = [forfeited[: len(seats) - 1] for forfeited in forfeited_by_turn]

    decisions: list[Decision] = []
    throws: list[_Luck] = []
    chances = []
    for turn in turns:
        if objective == "win":  # This is worked out here, while the turn's solution is cached.
            chances.append(odds.win_chances(turn.before, forfeited=out_by_turn[turn.number - 1]))
        if turn.number in stand_ins:
            continue
        # In a game's last turn the mover is listed too, if they forfeited after it.
        gone = tuple(seat for seat in forfeited_by_turn[turn.number] if seat != turn.player)
        for ply, (state, action) in enumerate(_steps_of(turn), start=turn.ply):
            if isinstance(action, Throw):
                throws.append(_luck_of(state, action, objective, gone))
            elif len(state.legal_actions()) > 1:
                decisions.append(_judge(state, action, objective, gone, ply, turn.number))
    if objective == "win":
        chances.append(_final_chances(record, out_by_turn[-1]))
    return Report(
        record=record,
        objective=objective,
        chances=tuple(chances),
        leads=_leads_in([start, *(turn.after for turn in turns)], out_by_turn),
        decisions=tuple(decisions),
        players=tuple(_performance_of(seat, decisions, throws) for seat in seats),
    )


class _Luck(NamedTuple):
    """What one throw did to each seat's chance of winning, or to its lead."""

    thrower: int
    by_seat: list[float]


def _steps_of(turn: Turn) -> Iterator[tuple[State, Action]]:
    """Yield each action of a turn with the state before it. A turn without dice yields nothing."""
    state = turn.before
    if isinstance(turn.actions[0], Ending) and not (state.kept or state.thrown):
        return
    for action in turn.actions:
        yield state, action
        state = state.apply(action)


def _luck_of(rolling: State, throw: Throw, objective: ReviewObjective, gone: _Seats) -> _Luck:
    """Return how much better or worse than the mean throw this throw is, for each seat.

    `rolling` is the state before the throw. The figures are chances of winning for the objective
    "win", and otherwise worms of lead. The seats in `gone` have forfeited, and get 0.
    """
    solve = solve_for_win if objective == "win" else solve_for_standing
    solution = solve(rolling, frozenset(gone))
    if len(rolling.stacks) == 2:  # The rival's luck is the opposite, which saves playing forwards.
        own = solution.value_of(rolling, throw) - solution.value(rolling)
        by_seat = [own if seat == rolling.player else -own for seat in (0, 1)]
    else:
        after, before = (solution.values_by_seat(rolling, action) for action in (throw, ROLL))
        by_seat = (after - before).tolist()
    for seat in gone:
        by_seat[seat] = 0.0
    return _Luck(rolling.player, by_seat)


def _judge(
    state: State, played: Action, objective: ReviewObjective, gone: _Seats, ply: int, turn: int
) -> Decision:
    """Return a `Decision` with the best action in the state, and what `played` lost against it.

    The loss is a chance of winning for the objective "win", and otherwise worms of lead. `gone`
    lists the seats that have forfeited. `ply` and `turn` say when in the game it was played.
    """
    if objective == "win":
        for_win = solve_for_win(state, frozenset(gone))
        best, throws_away_game = for_win.best_action(state), False
        loss = for_win.value_of(state, best) - for_win.value_of(state, played)
    else:
        for_standing = solve_for_standing(state, frozenset(gone))
        best = for_standing.best_action(state)
        throws_away_game = for_standing.certainties.is_worse(state, played, than=best)
        loss = for_standing.worth_of(state, best) - for_standing.worth_of(state, played)
        loss = round(loss, _DIGITS)
    return Decision(
        ply=ply,
        turn=turn,
        player=state.player,
        state=state,
        played=played,
        best=best,
        loss=max(0.0, loss),
        objective=objective,
        forfeited=gone,
        throws_away_game=throws_away_game,
    )


def _final_chances(record: Record, forfeited: _Seats) -> tuple[float, ...]:
    """Return each seat's share of the win. In an open game, return its chance of winning now."""
    if (result := record.result) is None:
        return odds.win_chances(record.game, forfeited=forfeited)
    winners = result.winners()
    return tuple((seat in winners) / len(winners) for seat in range(len(result.places)))


def _leads_in(states: Sequence[State], forfeited_by_state: Sequence[_Seats]) -> _ByTurnAndSeat:
    """Return, for each state of a game, by how many worms each seat's side is ahead."""
    players = len(states[0].stacks)
    scores_by_state = [state.scores() for state in states]
    sides, sign = each_alone(players), 1
    if is_overridden(states[0].rules, "places"):
        places_by_state = [state.places() for state in states]
        sides = find_sides(places_by_state)
        sign = -1 if richer_sides_trail(sides, scores_by_state, places_by_state) else 1

    def lead(seat: int, scores: Sequence[int], forfeited: _Seats) -> float:
        side, rivals = partners_and_rivals(sides, seat, frozenset(forfeited))
        return lead_of(side, rivals, [sign * score for score in scores])

    return tuple(
        tuple(lead(seat, scores, forfeited) for seat in range(players))
        for scores, forfeited in zip(scores_by_state, forfeited_by_state, strict=True)
    )


def _performance_of(seat: int, decisions: list[Decision], throws: list[_Luck]) -> Performance:
    """Add up one seat's losses, grades and luck, out of everyone's decisions and throws."""
    own = [decision for decision in decisions if decision.player == seat]
    return Performance(
        error_rate=fmean(decision.loss for decision in own) if own else 0.0,
        luck=fsum(throw.by_seat[seat] for throw in throws if throw.thrower == seat),
        net_luck=fsum(throw.by_seat[seat] for throw in throws),
        grades=count_grades(decision.grade for decision in own),
    )
