"""The chance of reaching a total, for a player who wants nothing else."""

from __future__ import annotations

from functools import cache

import numpy as np

from .._core.support.internal import is_overridden, state_with_kept, turn_start
from .._core.values.actions import Keep
from .._core.values.dice import Dice
from .._core.values.rules import Rules
from .._core.values.state import State
from ._endings import group_by_claim
from ._graph import Indices, graph_for
from ._handfuls import group_handfuls
from ._sweep import sweep_for_each_rethrow


def chance_to_reach(state: State, total: int, exactly: bool) -> float:
    """Return the best chance of ending the turn with a worm and at least `total`.

    With `exactly`, a higher total does not count. The chance is 0 once the game is over.
    """
    if state.is_terminal():
        return 0.0
    start = turn_start(state)
    graph, final_worths = graph_for(start.dice_left), []
    for rethrown in range(state.rethrown, start.rethrows_left + 1):
        group_by_node, totals = _group_by_total(start, rethrown)
        hits = [own is not None and (own == total if exactly else own >= total) for own in totals]
        dead_throws = [0] * len(hits)
        final_worths.append(np.array([hits, dead_throws], float).take(group_by_node, axis=1))
    now, *after_rethrows = sweep_for_each_rethrow(graph, final_worths)

    node = graph.node(state.kept)
    if state.thrown:
        keeps = [action for action in state.legal_actions() if isinstance(action, Keep)]
        chances = [now.best_play[graph.node(state.apply(keep).kept)] for keep in keeps]
        if after_rethrows:
            chances.append(after_rethrows[0].rolling[node])
    else:
        chances = [now.rolling[node] if state.rolling else now.best_play[node]]
    return min(float(max(chances, default=0)), 1.0)  # Rounding can push a sum of chances past 1.


@cache  # Two for each total of each number of dice.
def chance_in_a_turn(dice: int, total: int, *, exactly: bool) -> float:
    """Return the best chance of reaching a total in a whole turn, without house rules."""
    return chance_to_reach(State.initial(2, rules=Rules(dice=dice, tiles={1: 1})), total, exactly)


def _group_by_total(start: State, rethrown: int) -> tuple[Indices, list[int | None]]:
    """Group the handfuls that can be kept in the turn from `start` by the total the rules give.

    `rethrown` is the number of re-throws used. Return the group's index for each handful, by node
    number, and each group's total, which is None if it has no worm.
    """
    graph = graph_for(start.dice_left)
    if not (is_overridden(start.rules, "total") or is_overridden(start.rules, "has_worm")):
        group_by_node, claims = group_by_claim(graph)
        return group_by_node, [claim or None for claim in claims]

    def total_with_a_worm(watched: Dice, _: Dice) -> int | None:
        stop = state_with_kept(start, watched, rethrown)
        return stop.total if stop.has_worm else None

    return group_handfuls(graph, total_with_a_worm)
