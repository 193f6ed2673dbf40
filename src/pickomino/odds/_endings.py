"""What the core says about how a turn at one table can end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple, TypeAlias, assert_never

import numpy as np

from .._core import table, turn
from .._core.support.internal import (
    is_overridden,
    legal_endings,
    next_turn,
    state_after_ending,
    state_with_kept,
)
from .._core.table import Stacks, Tiles
from .._core.values.actions import BUST, ROLL, Bust, Ending, Steal, Take
from .._core.values.dice import Dice
from .._core.values.errors import PickominoError
from .._core.values.state import State
from ._graph import Graph, Indices, graph_for
from ._handfuls import in_groups

Table: TypeAlias = tuple[Tiles, Stacks]


class Groups(NamedTuple):
    """The handfuls, in groups that end a turn in the same ways."""

    group_of: Indices
    """By node."""
    on_stopping: Sequence[list[int]]
    """By group, the numbers of the endings open to a player who stops."""
    on_dead_throw: Sequence[int]
    """By group, that of the ending after a dead throw."""


def endings_of(state: State) -> Endings:
    """The ways to end the turn that starts at the state."""
    return ByHouseRules(state) if state.rules.house_rules else ByClaim(state)


class Endings(ABC):
    """The endings are numbered. An action comes several times where the dice decide its effect."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.graph = graph_for(state.dice_left)
        self.actions: list[Ending] = []
        self.groups: list[Groups] = []
        """By the number of re-throws so far."""

    @abstractmethod
    def states(self) -> list[State]:
        """By ending, the state after it."""

    def scores(self) -> list[tuple[int, ...]]:
        """By ending, everyone's score after it."""
        return [after.scores() for after in self.states()]

    def gains(self, *, over_others: bool) -> list[float]:
        """How each ending changes the mover's score, or their lead over the others' mean."""
        state = self.state
        weight_of_others = 1 / (len(state.stacks) - 1) if over_others else 0.0
        before = state.scores()
        own, everyone = before[state.player], sum(before)
        gains = []
        try:
            for after in self.scores():
                gain = after[state.player] - own
                gains.append(gain - weight_of_others * (sum(after) - everyone - gain))
        except OverflowError:
            raise PickominoError("a house rule gives a score too large for a float") from None
        return gains


class ByClaim(Endings):
    """Without house rules, the table's rules need only the claim, and no state is made."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.tables: list[Table] = []
        """By ending, the grill and the stacks after it."""

        rules, grill, stacks, player = state.rules, state.grill, state.stacks, state.player
        group_of, claims = by_claim(self.graph)
        # What a bust costs may depend on the worm, but not on the total. The first claim has none.
        busts = [table.after_bust(rules, grill, stacks, player, claim) for claim in claims[:2]]
        self._add(BUST, busts[0])
        with_a_worm = 0 if busts[1] == busts[0] else self._add(BUST, busts[1])
        on_dead_throw = [0] + [with_a_worm] * (len(claims) - 1)

        numbers: dict[int, int] = {}  # By the tile won.
        on_stopping = []
        for claim, bust in zip(claims, on_dead_throw, strict=True):
            choices = []
            for action in table.endings(rules, grill, stacks, player, claim):
                if type(action) is Bust:
                    choices.append(bust)
                elif type(action) is Take or type(action) is Steal:
                    if action.tile not in numbers:
                        after = table.after_win(grill, stacks, player, action.tile)
                        numbers[action.tile] = self._add(action, after)
                    choices.append(numbers[action.tile])
                else:
                    assert_never(action)
            on_stopping.append(choices)
        self.groups.append(Groups(group_of, on_stopping, on_dead_throw))

    def states(self) -> list[State]:
        return [next_turn(self.state, *tiles) for tiles in self.tables]

    def scores(self) -> list[tuple[int, ...]]:
        rules = self.state.rules
        stacks = tuple({stack for _, stacks in self.tables for stack in stacks})  # Most recur.
        score_of = dict(zip(stacks, table.scores(rules, stacks), strict=True)).__getitem__
        return [tuple(map(score_of, stacks)) for _, stacks in self.tables]

    def _add(self, action: Ending, after: Table) -> int:
        self.actions.append(action)
        self.tables.append(after)
        return len(self.actions) - 1


class ByHouseRules(Endings):
    """A handful of each group is played out, but only to endings that can happen."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._numbers: dict[tuple[Ending, State], int] = {}
        sees_the_choices = is_overridden(state.rules, "after")
        for rethrown in range(state.rethrows_left + 1):
            ask = partial(self._ways, rethrown)
            group_of, ways = in_groups(self.graph, ask, by_rolling=sees_the_choices)
            self.groups.append(Groups(group_of, *zip(*ways, strict=True)))
        self.actions = [ending for ending, _ in self._numbers]

    def states(self) -> list[State]:
        return [after for _, after in self._numbers]

    def _ways(self, rethrown: int, watched: Dice, kept: Dice) -> tuple[list[int], int]:
        endings, dice = (
            legal_endings(state_with_kept(self.state, watched, rethrown)),
            self.graph.dice,
        )
        choices = (ROLL, *endings) if turn.can_roll(dice, kept) else endings
        stop = state_with_kept(self.state, watched, rethrown, choices)

        def number(ending: Ending) -> int:
            return self._numbers.setdefault(
                (ending, state_after_ending(stop, ending)), len(self._numbers)
            )

        on_stopping = list(map(number, endings))
        # A bust comes last. With no die left no throw is dead, and any ending can stand for one.
        if type(endings[-1]) is Bust or not turn.dice_left(dice, kept):
            return on_stopping, on_stopping[-1]
        return on_stopping, number(BUST)


@cache
def by_claim(graph: Graph) -> tuple[Indices, list[int]]:
    """By node its group, and by group its claim, rising."""
    group_of, claims = in_groups(graph, lambda watched, _: table.claim(watched))
    rising, places = np.unique(claims, return_inverse=True)
    return places.take(group_of), rising.tolist()
