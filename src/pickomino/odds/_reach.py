"""The chance of reaching a total."""

from __future__ import annotations

from functools import cache

import numpy as np

from .._core.support.internal import is_overridden, state_with_kept, turn_start
from .._core.values.actions import Keep
from .._core.values.dice import Dice
from .._core.values.rules import Rules
from .._core.values.state import State
from ._endings import by_claim
from ._graph import Indices, graph_for
from ._handfuls import in_groups
from ._sweep import sweeps


def chance(state: State, total: int, exactly: bool) -> float:
    if state.is_terminal():
        return 0.0
    start = turn_start(state)
    graph, worths = graph_for(start.dice_left), []
    for rethrown in range(state.rethrown, start.rethrows_left + 1):
        group_of, totals = _totals_with_a_worm(start, rethrown)
        hits = [own is not None and (own == total if exactly else own >= total) for own in totals]
        worths.append(np.array([hits, [0] * len(hits)], float).take(group_of, axis=1))
    now, *later = sweeps(graph, worths)

    if state.thrown:
        kept = [state.apply(a).kept for a in state.legal_actions() if isinstance(a, Keep)]
        chances = [now.best_play[graph.node(dice)] for dice in kept]
        chances += [again.rolling[graph.node(state.kept)] for again in later[:1]]
    else:
        chances = [(now.rolling if state.rolling else now.best_play)[graph.node(state.kept)]]
    return min(float(max(chances, default=0)), 1.0)  # Rounding can push a sum of chances past 1.


def _totals_with_a_worm(start: State, rethrown: int) -> tuple[Indices, list[int | None]]:
    """By node its group, and by group its total, or None if it has no worm."""
    graph = graph_for(start.dice_left)
    if not (is_overridden(start.rules, "total") or is_overridden(start.rules, "has_worm")):
        group_of, claims = by_claim(graph)
        return group_of, [claim or None for claim in claims]

    def total(watched: Dice, _: Dice) -> int | None:
        stop = state_with_kept(start, watched, rethrown)
        return stop.total if stop.has_worm else None

    return in_groups(graph, total)


@cache  # Two for each total of each number of dice.
def chance_in_a_turn(dice: int, total: int, *, exactly: bool) -> float:
    return chance(State.initial(2, rules=Rules(dice=dice, tiles={1: 1})), total, exactly)
