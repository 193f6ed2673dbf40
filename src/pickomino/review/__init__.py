"""A game's review: who was ahead, which moves threw it away, and how much was luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .._core import house
from .._core.support.immutable import FrozenMap
from .._core.values.actions import Ending, Throw
from .._core.values.game import Game
from .._core.values.history import Turn
from .._core.values.state import State
from .._extras import needs
from ..records._record import Record, to_record

with needs("ai"):
    from ..odds import win_chances
    from ..odds._objectives import solve_for_win
    from ._report import GRADES, Decision, Grade, Performance, Report

__all__ = ["Decision", "Grade", "Performance", "Report", "analyse"]


def analyse(game: Game | Record) -> Report:
    """Price every move and throw in winning chances. The game need not be over.

    >>> from pickomino import review
    >>> behind = State.setup([[], [29, 36]], grill=[21], kept="WWW33")
    >>> report = review.analyse(Game.from_state(behind).apply(Take(21)))
    >>> (decision,) = report.decisions
    >>> decision.played, decision.best, report.chances[-1]
    (Take(tile=21), Roll(), (0.0, 1.0))

    :raises PickominoError: under house rules.
    """
    record = to_record(game)
    house.refuse(record.game.start.rules, "a review", "winning chances were learned without it")
    chances, decisions = [win_chances(record.game.start)], []
    luck, ply = [0.0] * len(record.game.names), 0
    for turn in record.game.turns():
        for offset, before, after in _steps(turn):
            action, solution = turn.actions[offset], solve_for_win(before)
            if isinstance(action, Throw):
                luck[turn.player] += solution.value(after) - solution.value(before)
            elif len(before.legal_actions()) > 1:
                best = solution.best(before)
                loss = solution.value_of(before, best) - solution.value_of(before, action)
                decisions.append(
                    Decision(
                        ply=ply + offset,
                        turn=turn.number,
                        player=turn.player,
                        state=before,
                        played=action,
                        best=best,
                        loss=max(loss, 0.0),
                    )
                )
        ply += len(turn.actions)
        chances.append(win_chances(turn.after))
    return Report(
        record=record,
        chances=tuple(chances),
        decisions=tuple(decisions),
        players=tuple(
            _performance([each for each in decisions if each.player == seat], own_luck)
            for seat, own_luck in enumerate(luck)
        ),
    )


def _steps(turn: Turn) -> Iterator[tuple[int, State, State]]:
    """Each action's place in the turn, and the states round it. A turn without dice has none."""
    before = turn.before
    if isinstance(turn.actions[0], Ending) and turn.actions[0] in before.possible_endings():
        return
    for offset, action in enumerate(turn.actions):
        yield offset, before, (after := before.apply(action))
        before = after


def _performance(decisions: list[Decision], luck: float) -> Performance:
    counts = Counter(decision.grade for decision in decisions)
    return Performance(
        error_rate=sum(decision.loss for decision in decisions) / max(len(decisions), 1),
        luck=luck,
        grades=FrozenMap({grade: counts[grade] for grade in GRADES}),
    )
