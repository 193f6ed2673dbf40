"""Best play for the rest of a turn, given what each way of ending it is worth."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .._core import table, turn
from .._core.actions import BUST, Action, Bust, Ending, Keep, Roll, Throw
from .._core.dice import Dice
from .._core.state import State
from .._core.table import Stacks, Tiles
from ._graph import Floats, graph_for

# Values this close, relative to the largest at stake, differ by rounding alone.
_TIE = 1e-12


class Endings:
    """What the core says about how a turn at this table can end."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.graph = graph_for(state.rules.dice)
        self.actions: list[Ending] = []
        self.tables: list[tuple[Tiles, Stacks]] = []
        """The grill and the stacks after each of the actions."""
        self.choices: list[list[int]] = []
        """By claim, the endings open to a player who stops."""
        self.busts: list[int] = []
        """By claim, the ending after a dead throw."""

        rules, grill, stacks, player = state.rules, state.grill, state.stacks, state.player
        known: dict[object, int] = {}
        for kept in self.graph.samples:
            penalty = table.penalty(rules, grill, stacks[player], kept)
            if (bust := known.get(penalty)) is None:
                bust = known[penalty] = len(self.actions)
                self.actions.append(BUST)
                self.tables.append(table.after_bust(rules, grill, stacks, player, kept))
            choices = []
            for action in table.endings(rules, grill, stacks, player, kept):
                if type(action) is Bust:
                    choices.append(bust)
                    continue
                if action.tile not in known:
                    known[action.tile] = len(self.actions)
                    self.actions.append(action)
                    self.tables.append(table.after_win(grill, stacks, player, action.tile))
                choices.append(known[action.tile])
            self.choices.append(choices)
            self.busts.append(bust)


class Solution:
    """Answers for any state of the turn that `endings` belongs to."""

    def __init__(self, endings: Endings, worths: Sequence[float]) -> None:
        self._endings, self._graph, self._worths = endings, endings.graph, worths
        self._tie = _TIE * max(map(abs, worths))
        self._stops = [
            choices[0]
            if len(choices) == 1
            else choices[self._first_best([worths[c] for c in choices])]
            for choices in endings.choices
        ]
        by_ending = np.array(worths, dtype=float)
        self._stop_values = by_ending.take(self._stops)
        self._values, self._rolls = self._graph.sweep(
            self._stop_values, by_ending.take(endings.busts)
        )

    def value(self, state: State) -> float:
        if state.rolling:
            return float(self._rolls[self._graph.node(state.kept)])
        return max(self.value_of(state, action) for action in state.legal_actions())

    def value_of(self, state: State, action: Action) -> float:
        if type(action) is Keep:
            return float(self._values[self._node_after(state, action)])
        if type(action) is Roll:
            return float(self._rolls[self._graph.node(state.kept)])
        if type(action) is Throw:
            return self.value(state.apply(action))
        return self._worths[self._ending(state.kept, action)]

    def ranked(self, state: State) -> list[Action]:
        """The legal actions, best first. Among equals: the higher face, and stopping."""
        legal = state.legal_actions()[:: -1 if state.thrown else 1]
        actions = sorted(legal, key=lambda action: type(action) is Roll)
        values = [self.value_of(state, action) for action in actions]
        order = sorted(range(len(actions)), key=values.__getitem__, reverse=True)
        order.insert(0, order.pop(order.index(self._first_best(values))))
        return [actions[index] for index in order]

    def best(self, state: State) -> Action:
        actions = state.legal_actions()
        return actions[0] if len(actions) == 1 else self.ranked(state)[0]

    def outcomes(self, state: State, action: Action) -> dict[Ending, float]:
        """The chance of each ending after the action and best play."""
        if type(action) is Throw:
            after = state.apply(action)
            return self.outcomes(after, self.best(after))
        if type(action) is Keep:
            chances = self._ending_chances(self._node_after(state, action), must_roll=False)
        elif type(action) is Roll:
            chances = self._ending_chances(self._graph.node(state.kept), must_roll=True)
        else:
            return {action: 1.0}
        found: dict[Ending, float] = {}
        for ending, chance in zip(self._endings.actions, chances.tolist(), strict=True):
            if chance:
                found[ending] = min(found.get(ending, 0) + chance, 1.0)
        return found

    @lru_cache(maxsize=64)  # noqa: B019 - Bounded. Many throws lead to the same node.
    def _ending_chances(self, node: int, *, must_roll: bool) -> Floats:
        """The chance of each ending, found by letting chance flow down from the node."""
        graph = self._graph
        rolls_on = self._rolls > self._stop_values[graph.claim_of] + self._tie
        rolls_on[node] |= must_roll
        reached = np.zeros_like(self._values)
        reached[node] = 1
        for nodes, edges, first_edges, rising, chances, _ in reversed(graph.layers):
            leaving, width = reached[nodes] * rolls_on[nodes], edges.shape[1]
            if not leaving.any():
                continue
            reached[nodes] -= leaving
            options = rising[::-1]  # The higher face first, as in `ranked`.
            values = self._values.take(edges).take(options, axis=0)
            best = (values >= values.max(axis=0) - self._tie).argmax(axis=0)
            chosen = options[best, np.arange(len(best))[:, None]] * width + np.arange(width)
            shares = np.bincount(chosen.ravel(), chances.ravel(), edges.size)
            sources = leaving.reshape(-1, width).repeat(np.diff(first_edges, append=len(edges)), 0)
            reached += np.bincount(edges.ravel(), shares * sources.ravel(), len(reached))
        endings = np.concatenate([np.take(self._stops, graph.claim_of), self._endings.busts])
        return np.bincount(endings, reached, len(self._worths)).astype(float)

    def _first_best(self, values: list[float]) -> int:
        enough = max(values) - self._tie
        return next(index for index, value in enumerate(values) if value >= enough)

    def _node_after(self, state: State, keep: Keep) -> int:
        return self._graph.node(turn.after_keep(state.kept, state.thrown, keep.face))

    def _ending(self, kept: Dice, action: Ending) -> int:
        if type(action) is Bust:
            return self._endings.busts[int(self._graph.claim_of[self._graph.node(kept)])]
        return self._endings.actions.index(action)
