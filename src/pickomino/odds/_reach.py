"""The chance of reaching a total."""

from __future__ import annotations

from functools import cache

import numpy as np

from .._core.support.internal import with_kept
from .._core.values.actions import Keep
from .._core.values.rules import Rules
from .._core.values.state import State
from ._graph import Graph, graph_for


def chance(state: State, total: int, exactly: bool) -> float:
    if state.is_terminal():
        return 0.0
    graph = graph_for(state.rules)
    totals = _totals_with_a_worm(state, graph)
    hits = [own is not None and (own == total if exactly else own >= total) for own in totals]
    values, rolls = graph.sweep(np.array(hits, dtype=float), np.zeros(len(hits)))
    if state.thrown:
        kept = [state.apply(a).kept for a in state.legal_actions() if isinstance(a, Keep)]
        best = max([values[graph.node(dice)] for dice in kept], default=0)
    else:
        best = (rolls if state.rolling else values)[graph.node(state.kept)]
    return min(float(best), 1.0)  # Rounding can push a sum of chances past 1.


def _totals_with_a_worm(state: State, graph: Graph) -> list[int | None]:
    """By group of handfuls, its total, or None if it has no worm."""
    if state.rules.house_rules:
        stops = [with_kept(state, kept) for kept in graph.handfuls]
        return [stop.total if stop.has_worm else None for stop in stops]
    return [claim if claim > 0 else None for claim in graph.claims]


@cache  # Two for each total of each number of dice.
def chance_in_a_turn(dice: int, total: int, *, exactly: bool) -> float:
    return chance(State.initial(2, rules=Rules(dice=dice, tiles={1: 1})), total, exactly)
