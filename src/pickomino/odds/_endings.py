"""What the core says about how a turn at one table can end."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TypeAlias, assert_never

from .._core import table
from .._core.support.internal import ended_by, next_turn, with_kept
from .._core.table import Stacks, Tiles
from .._core.values.actions import BUST, Bust, Ending, Steal, Take
from .._core.values.state import State
from ._graph import graph_for

Table: TypeAlias = tuple[Tiles, Stacks]


def endings_of(state: State) -> Endings:
    """The ways to end the turn that starts at the state."""
    return ByHandful(state) if state.rules.house_rules else ByClaim(state)


class Endings(ABC):
    """The endings are numbered. An action comes several times where the dice decide its effect."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.graph = graph_for(state.rules)
        self.actions: list[Ending] = []
        self.on_stopping: list[list[int]] = []
        """By group of handfuls, the endings open to a player who stops."""
        self.on_dead_throw: list[int] = []
        """By group of handfuls, the ending after a dead throw."""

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
        for after in self.scores():
            gain = after[state.player] - own
            gains.append(gain - weight_of_others * (sum(after) - everyone - gain))
        return gains


class ByClaim(Endings):
    """Without house rules, the table's rules need only the claim, and no state is made."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.tables: list[Table] = []
        """By ending, the grill and the stacks after it."""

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
                elif type(action) is Take or type(action) is Steal:
                    if action.tile not in numbers:
                        after = table.after_win(grill, stacks, player, action.tile)
                        numbers[action.tile] = self._add(action, after)
                    choices.append(numbers[action.tile])
                else:
                    assert_never(action)
            self.on_stopping.append(choices)
            self.on_dead_throw.append(bust)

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


class ByHandful(Endings):
    """Under house rules, each handful is played out, but only to endings that can happen."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._numbers: dict[tuple[Ending, State], int] = {}
        for kept in self.graph.handfuls:
            stop = with_kept(state, kept)
            endings = [action for action in stop.legal_actions() if isinstance(action, Ending)]
            numbers = {ending: self._number(stop, ending) for ending in endings}
            # The first roll cannot be declined or be dead, and the last die leaves none to throw.
            # What cannot happen is given ending 0, which no chance then reaches.
            self.on_stopping.append(list(numbers.values()) or [0])
            if BUST not in numbers and kept and stop.dice_left:
                numbers[BUST] = self._number(stop, BUST)
            self.on_dead_throw.append(numbers.get(BUST, 0))
        self.actions = [ending for ending, _ in self._numbers]

    def states(self) -> list[State]:
        return [after for _, after in self._numbers]

    def _number(self, stop: State, ending: Ending) -> int:
        return self._numbers.setdefault((ending, ended_by(stop, ending)), len(self._numbers))
