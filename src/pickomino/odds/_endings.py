"""What the core says about how a turn at one table can end."""

from __future__ import annotations

from typing import TypeAlias

from .._core import table
from .._core.table import Stacks, Tiles
from .._core.values.actions import BUST, Bust, Ending
from .._core.values.state import State
from ._graph import graph_for

Table: TypeAlias = tuple[Tiles, Stacks]


class Endings:
    """The endings are numbered. A bust comes twice where the dice decide what it costs."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.graph = graph_for(state.rules.dice)
        self.actions: list[Ending] = []
        self.tables: list[Table] = []
        """By ending, the grill and the stacks after it."""
        self.on_stopping: list[list[int]] = []
        """By claim, the endings open to a player who stops."""
        self.on_dead_throw: list[int] = []
        """By claim, the ending after a dead throw."""

        rules, grill, stacks, player = state.rules, state.grill, state.stacks, state.player
        numbers: dict[object, int] = {}  # By the penalty of a bust, or by the tile won.
        for claim in self.graph.claims:
            penalty = table.penalty(rules, grill, stacks[player], claim)
            if (bust := numbers.get(penalty)) is None:
                after = table.after_bust(rules, grill, stacks, player, claim)
                bust = numbers[penalty] = self._add(BUST, after)
            choices = []
            for action in table.endings(rules, grill, stacks, player, claim):
                if type(action) is Bust:
                    choices.append(bust)
                    continue
                if action.tile not in numbers:
                    after = table.after_win(grill, stacks, player, action.tile)
                    numbers[action.tile] = self._add(action, after)
                choices.append(numbers[action.tile])
            self.on_stopping.append(choices)
            self.on_dead_throw.append(bust)

    def scores(self) -> list[tuple[int, ...]]:
        """By ending, everyone's worms after it."""
        rules = self.state.rules
        stacks = tuple({stack for _, stacks in self.tables for stack in stacks})  # Most recur.
        score_of = dict(zip(stacks, table.scores(rules, stacks), strict=True)).__getitem__
        return [tuple(map(score_of, stacks)) for _, stacks in self.tables]

    def gains(self, *, over_others: bool) -> list[float]:
        """How each ending changes the mover's worms, or their lead over the others' mean."""
        state = self.state
        weight_of_others = 1 / (len(state.stacks) - 1) if over_others else 0.0
        before = state.scores()
        own, everyone = before[state.player], sum(before)
        gains = []
        for after in self.scores():
            gain = after[state.player] - own
            gains.append(gain - weight_of_others * (sum(after) - everyone - gain))
        return gains

    def _add(self, action: Ending, after: Table) -> int:
        self.actions.append(action)
        self.tables.append(after)
        return len(self.actions) - 1
