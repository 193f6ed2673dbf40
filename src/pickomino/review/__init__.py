"""A game's review: who was ahead, which moves threw it away, and how much was luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum
from statistics import fmean
from typing import NamedTuple

from .._core.values.actions import ROLL, Action, Ending, Throw
from .._core.values.game import Game
from .._core.values.history import Turn
from .._core.values.house_rule import refuse_house_rules
from .._core.values.state import State
from .._extras import needs
from ..records._record import Record, to_record

with needs("ai"):
    from ..odds import win_chances
    from ..odds._objectives import solve_for_win
    from ._figures import Decision, Grade, Performance, count_grades
    from ._report import Report
    from ._totals import Total, totals

__all__ = ["Decision", "Grade", "Performance", "Report", "Total", "analyse", "totals"]


def analyse(game: Game | Record) -> Report:
    """Price every move and throw in winning chances. The game need not be over.

    A record's chances end on its result, and the turns that a bot played for a person are not
    judged.

    >>> from pickomino import review
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> report = review.analyse(Game.from_state(behind).apply(Take(21)))
    >>> (decision,) = report.decisions
    >>> decision.played, decision.best, report.chances[-1]
    (Take(tile=21), Roll(), (0.0, 1.0))

    :raises PickominoError: under house rules.
    """
    record = to_record(game)
    refuse_house_rules(
        record.game.start.rules, "a review", "winning chances were learned without it"
    )
    turns, stand_ins = list(record.game.turns()), set(record.stand_in_turns)
    last_own_turns = {turn.player: turn.number for turn in turns if turn.number not in stand_ins}
    chances = [win_chances(record.game.start)]
    decisions: list[Decision] = []
    throws: list[_Luck] = []
    for turn in turns:
        gone = [seat for seat in record.forfeited if last_own_turns.get(seat, 0) < turn.number]
        steps = () if turn.number in stand_ins else _steps(turn)
        for ply, (before, action) in enumerate(steps, start=turn.ply):
            if isinstance(action, Throw):
                throws.append(_luck(before, action).without(gone, chances[-1]))
            elif len(before.legal_actions()) > 1:
                decisions.append(_decision(before, action, ply, turn.number))
        chances.append(_without(gone, win_chances(turn.after)))
    chances[-1] = _by_the_result(record) or _without(record.forfeited, chances[-1])
    seats = range(len(record.game.names))
    return Report(
        record=record,
        chances=tuple(chances),
        decisions=tuple(decisions),
        players=tuple(_performance(seat, decisions, throws) for seat in seats),
    )


class _Luck(NamedTuple):
    """What one throw did to the chances of winning."""

    thrower: int
    own: float
    by_seat: list[float]

    def without(self, gone: Sequence[int], chances: tuple[float, ...]) -> _Luck:
        """The others share those seats' luck, by chances from before the throw.

        Chances from after it would keep luck from averaging zero.
        """
        theirs, shares = fsum(self.by_seat[seat] for seat in gone), _without(gone, chances)
        by_seat = [
            0.0 if seat in gone else luck + shares[seat] * theirs
            for seat, luck in enumerate(self.by_seat)
        ]
        return _Luck(self.thrower, self.own + shares[self.thrower] * theirs, by_seat)


def _by_the_result(record: Record) -> tuple[float, ...] | None:
    if (result := record.result) is None:
        return None
    winners = result.winners()
    return tuple((seat in winners) / len(winners) for seat in range(len(result.places)))


def _without(gone: Sequence[int], chances: tuple[float, ...]) -> tuple[float, ...]:
    """The others share what those seats had: in proportion, or equally if none had a chance."""
    stays = [seat not in gone for seat in range(len(chances))]
    if all(stays) or not any(stays):
        return chances
    shares = [chance * here for chance, here in zip(chances, stays, strict=True)]
    weights = shares if any(shares) else stays
    return tuple(weight / fsum(weights) for weight in weights)


def _steps(turn: Turn) -> Iterator[tuple[State, Action]]:
    """Each action with the state before it. A turn without dice has none to judge."""
    state = turn.before
    if isinstance(turn.actions[0], Ending) and turn.actions[0] in state.possible_endings():
        return
    for action in turn.actions:
        yield state, action
        state = state.apply(action)


def _luck(rolling: State, throw: Throw) -> _Luck:
    solution = solve_for_win(rolling)
    own = solution.value_of(rolling, throw) - solution.value(rolling)
    if len(rolling.stacks) == 2:  # The rival's is the opposite, which saves following the turn.
        by_seat = [own if seat == rolling.player else -own for seat in (0, 1)]
    else:
        after = solution.chances_after(rolling, throw)
        by_seat = (after - solution.chances_after(rolling, ROLL)).tolist()
    return _Luck(rolling.player, own, by_seat)


def _decision(state: State, played: Action, ply: int, turn: int) -> Decision:
    solution = solve_for_win(state)
    best = solution.best(state)
    loss = max(solution.value_of(state, best) - solution.value_of(state, played), 0.0)
    return Decision(
        ply=ply, turn=turn, player=state.player, state=state, played=played, best=best, loss=loss
    )


def _performance(seat: int, decisions: list[Decision], throws: list[_Luck]) -> Performance:
    own = [decision for decision in decisions if decision.player == seat]
    return Performance(
        error_rate=fmean(decision.loss for decision in own) if own else 0.0,
        luck=fsum(throw.own for throw in throws if throw.thrower == seat),
        net_luck=fsum(throw.by_seat[seat] for throw in throws),
        grades=count_grades(decision.grade for decision in own),
    )
