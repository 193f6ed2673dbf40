"""The ways in which a turn can end, as the core gives them.

In this package a *table* is where the tiles lie: the grill and the stacks.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple, TypeAlias, assert_never

import numpy as np

from .._core import table, turn
from .._core.support.internal import (
    faces_of,
    is_overridden,
    legal_endings,
    next_turn,
    state_after_ending,
    state_with_kept,
    turn_start,
)
from .._core.table import Stacks, Tiles
from .._core.values.actions import BUST, ROLL, Bust, Ending, Steal, Take
from .._core.values.dice import Dice, Face
from .._core.values.state import State
from ._graph import Graph, Indices, graph_for
from ._handfuls import group_handfuls

Table: TypeAlias = tuple[Tiles, Stacks]

CACHED_TURNS = 16
_FACE_COUNT = len(Face)


class HandfulGroups(NamedTuple):
    """The handfuls of a turn, in groups that end it in the same ways."""

    group_by_node: Indices
    on_stopping: Sequence[list[int]]
    """The numbers of the endings that a player who stops may choose, in a list for each group."""
    on_dead_throw: Sequence[int]
    """The number of the ending that follows a throw with nothing to keep, for each group."""


def endings_of(state: State) -> TurnEndings:
    """Return every way to end the turn that the state is in, as seen from the turn's start."""
    # Play never leads to this, but a position can be set up so.
    is_stuck = len(faces_of(state.kept)) == _FACE_COUNT and (state.rolling or bool(state.thrown))
    return _endings_from(turn_start(state), is_stuck)


def is_waiting(start: State, after: State) -> bool:
    """Return whether a turn from `start` to `after` leaves the grill alone and the game open."""
    return after.grill == start.grill and not after.is_terminal()


@lru_cache(maxsize=CACHED_TURNS)
def _endings_from(start: State, is_stuck: bool) -> TurnEndings:
    return HouseRuleEndings(start, is_stuck) if start.rules.house_rules else PlainEndings(start)


class TurnEndings(ABC):
    """The numbered endings of one turn.

    An ending is an action together with its effect. So an action has several numbers where the
    dice decide what it does.
    """

    def __init__(self, start: State) -> None:
        self.start = start
        self.graph = graph_for(start.dice_left)
        self.actions: list[Ending] = []
        """The take, steal or bust of each ending, indexed by the ending's number."""
        self.groups: list[HandfulGroups] = []
        """The groups of kept dice that end the turn alike, indexed by the re-throws used."""

    @property
    @abstractmethod
    def states(self) -> list[State]:
        """The state after each way to end the turn, indexed by that ending's number."""

    def scores(self) -> list[tuple[int, ...]]:
        """Return every seat's score after each way to end the turn, by that ending's number."""
        return [after.scores() for after in self.states]

    def final_places(self) -> dict[int, tuple[int, ...]]:
        """Return everyone's place after each ending that finishes the game, by its number."""
        numbered = enumerate(self.states)
        return {number: after.places() for number, after in numbered if after.is_terminal()}


class PlainEndings(TurnEndings):
    """The endings of a turn without house rules, which follow from the claim of the dice alone.

    No state is made until one is asked for, which keeps this quick.
    """

    def __init__(self, start: State) -> None:
        super().__init__(start)
        self.tables: list[Table] = []
        """The grill and the stacks after each ending, indexed by the ending's number."""

        rules, grill, stacks, player = start.rules, start.grill, start.stacks, start.player
        group_by_node, claims = group_by_claim(self.graph)
        # What a bust costs may depend on the worm, but not on the total. The first claim has none.
        wormless, with_worm = (
            table.after_bust(rules, grill, stacks, player, claim) for claim in claims[:2]
        )
        wormless_bust = self._add_ending(BUST, wormless)
        bust_with_worm = (
            wormless_bust if with_worm == wormless else self._add_ending(BUST, with_worm)
        )
        on_dead_throw = [wormless_bust] + [bust_with_worm] * (len(claims) - 1)

        ending_by_tile: dict[int, int] = {}
        on_stopping = []
        for claim, bust in zip(claims, on_dead_throw, strict=True):
            choices = []
            for action in table.endings(rules, grill, stacks, player, claim):
                if type(action) is Bust:
                    choices.append(bust)
                elif type(action) is Take or type(action) is Steal:
                    if action.tile not in ending_by_tile:
                        after = table.after_win(grill, stacks, player, action.tile)
                        ending_by_tile[action.tile] = self._add_ending(action, after)
                    choices.append(ending_by_tile[action.tile])
                else:
                    assert_never(action)
            on_stopping.append(choices)
        self.groups.append(HandfulGroups(group_by_node, on_stopping, on_dead_throw))

    @cached_property
    def states(self) -> list[State]:
        return [next_turn(self.start, grill, stacks) for grill, stacks in self.tables]

    def scores(self) -> list[tuple[int, ...]]:
        # Most stacks are the same after every ending, so each distinct one is scored once.
        distinct = tuple({stack for _, stacks in self.tables for stack in stacks})
        score_by_stack = dict(zip(distinct, table.scores(self.start.rules, distinct), strict=True))
        return [tuple(map(score_by_stack.__getitem__, stacks)) for _, stacks in self.tables]

    def final_places(self) -> dict[int, tuple[int, ...]]:
        return {
            number: next_turn(self.start, grill, stacks).places()
            for number, (grill, stacks) in enumerate(self.tables)
            if not grill
        }

    def _add_ending(self, action: Ending, after: Table) -> int:
        """Store a way to end the turn, and return its index among the stored endings.

        `action` is the take, steal or bust, and `after` is the grill and the stacks that it leaves.
        """
        self.actions.append(action)
        self.tables.append(after)
        return len(self.actions) - 1


class HouseRuleEndings(TurnEndings):
    """The endings of a turn under house rules, found by playing out a handful of each group.

    :param is_stuck: the position that was asked about has every face kept and yet dice thrown.
        Only then is a rule asked about a dead throw with every face kept.
    """

    def __init__(self, start: State, is_stuck: bool) -> None:
        super().__init__(start)
        self._is_stuck = is_stuck
        self._a_rule_sees_the_ending = is_overridden(start.rules, "after")
        self._numbers: dict[tuple[Ending, State], int] = {}
        for rethrown in range(start.rethrows_left + 1):
            group_by_node, answers = group_handfuls(
                self.graph,
                partial(self._play_out, rethrown),
                split_by_can_roll=self._a_rule_sees_the_ending,  # It may read the legal actions.
            )
            self.groups.append(HandfulGroups(group_by_node, *zip(*answers, strict=True)))
        self.actions = [action for action, _ in self._numbers]

    @cached_property
    def states(self) -> list[State]:
        return [after for _, after in self._numbers]

    def _play_out(self, rethrown: int, watched: Dice, kept: Dice) -> tuple[list[int], int]:
        """Ask the rules how the turn can end with the dice `kept`, after `rethrown` re-throws.

        Return the numbers of the endings open to a player who stops, and the number of the bust
        after a throw with nothing to keep. A new ending is stored under the next number. `watched`
        equals `kept`, but records what the rules read of it.
        """
        endings = legal_endings(state_with_kept(self.start, watched, rethrown))
        can_roll = turn.can_roll(self.graph.dice, kept)
        choices = (ROLL, *endings) if can_roll else endings
        stop = state_with_kept(self.start, watched, rethrown, choices)

        def number_of(action: Ending) -> int:
            ending = action, state_after_ending(stop, action)
            return self._numbers.setdefault(ending, len(self._numbers))

        on_stopping = list(map(number_of, endings))
        if type(endings[-1]) is Bust:  # A bust is always listed last.
            return on_stopping, on_stopping[-1]
        if self._a_rule_sees_the_ending and not self._is_stuck:
            can_throw = can_roll
        else:  # The group may hold larger handfuls that can roll.
            can_throw = turn.dice_left(self.graph.dice, kept) > 0
        # Where nothing can be thrown, the ending of a dead throw is never used, and any will do.
        return on_stopping, number_of(BUST) if can_throw else on_stopping[-1]


@cache
def group_by_claim(graph: Graph) -> tuple[Indices, list[int]]:
    """Group a turn's possible handfuls of kept dice by their total, or by 0 if they have no worm.

    Return the group's index for each handful (a node of the graph), and each group's total. The
    totals are in rising order.
    """
    group_by_node, claims = group_handfuls(graph, lambda watched, _: int(table.claim(watched)))
    rising, new_numbers = np.unique(claims, return_inverse=True)
    return new_numbers.take(group_by_node), rising.tolist()


def winners_among(places: Sequence[int], forfeited: frozenset[int]) -> list[int]:
    """Return the seats that win with these final places: the best placed that did not forfeit."""
    staying = [seat for seat in range(len(places)) if seat not in forfeited]
    best = min(places[seat] for seat in staying)
    return [seat for seat in staying if places[seat] == best]


def wins_and_losses(endings: TurnEndings, forfeited: frozenset[int]) -> tuple[list[int], list[int]]:
    """Return the indices of the turn's endings that win the game for the mover, and that lose it.

    An ending after which the game goes on is in neither list. The seats in `forfeited` cannot win.
    """
    won: list[int] = []
    lost: list[int] = []
    for number, places in endings.final_places().items():
        if endings.start.player in winners_among(places, forfeited):
            won.append(number)
        else:
            lost.append(number)
    return won, lost
