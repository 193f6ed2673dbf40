"""The objective "standing": play for the lead of the mover's side, but never throw a game away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from .._core.support.internal import is_overridden
from .._core.values.actions import ROLL, Action
from .._core.values.errors import HouseRuleError
from .._core.values.state import State
from ._endings import TurnEndings, is_waiting, wins_and_losses
from ._graph import Floats
from ._sides import (
    Worms,
    each_alone,
    find_sides,
    gains_cost_places,
    later_states,
    lead_of,
    partners_and_rivals,
    richer_sides_trail,
    seats_behind_less_ahead,
)
from ._solver import Certainties, Solution

# To finish the game counts as gaining or losing this many worms of lead. Where an ending changes
# the lead by more than half of that, it counts as twice the largest change.
_LEAST_WORTH_OF_THE_GAME = 10
# Among wins, and among losses, the better place is preferred, and then the larger lead. These
# shares of the game's worth are too small to change anything else.
_BONUS_FOR_A_PLACE, _BONUS_FOR_THE_LEAD = 1e-7, 1e-8


class StandingSolution(Solution):
    """Best play for "standing". Its worths count the game's end, and its values only the lead."""

    def __init__(self, endings: TurnEndings, forfeited: frozenset[int]) -> None:
        start = self._start = endings.start
        states = [start, *endings.states]
        # Without such a rule every seat plays alone for the most worms, and no place is needed.
        by_a_rule = is_overridden(start.rules, "places") or is_overridden(start.rules, "scores")
        self._places = [state.places() for state in states] if by_a_rule else []
        self._sides = find_sides(self._places) if by_a_rule else each_alone(len(start.stacks))
        self._side, self._rivals = partners_and_rivals(self._sides, start.player, forfeited)

        self._changes = _changes_from_the_first(self._merits(states))
        """The worms that each seat gains by each way to end the turn, counted so that more is
        better. It is indexed by the ending's number, and then by seat."""
        lead_changes = [lead_of(self._side, self._rivals, each) for each in self._changes]
        self._lead_changes = np.array(lead_changes)

        won, lost = wins_and_losses(endings, forfeited)
        self._can_finish = bool(won or lost)
        self.certainties = Certainties(endings, won, lost)
        worths = list(lead_changes)
        the_game = max(_LEAST_WORTH_OF_THE_GAME, 2 * max(map(abs, lead_changes)))
        self._worth_of_the_game = the_game
        for number in (*won, *lost):
            place = seats_behind_less_ahead(endings.states[number].places(), start.player)
            bonus = _BONUS_FOR_A_PLACE * place * the_game + _BONUS_FOR_THE_LEAD * worths[number]
            worths[number] = (the_game if number in won else -the_game) + bonus
        super().__init__(endings, worths)

    @cached_property
    def without_waiting(self) -> Solution:
        """The best play if a turn that leaves the grill as it is counts as worse than a loss."""
        cost = 3 * self._worth_of_the_game
        pairs = zip(self._worths, self.endings.states, strict=True)
        worths = [worth - cost * is_waiting(self._start, after) for worth, after in pairs]
        return Solution(self.endings, worths)

    def value(self, state: State) -> float:
        return self.value_of(state, ROLL if state.rolling else self.best_action(state))

    def value_of(self, state: State, action: Action) -> float:
        if self._can_finish:
            since_the_start = float(self.ending_chances(state, action) @ self._lead_changes)
        else:
            since_the_start = self.worth_of(state, action)  # It is the same, and far quicker.
        return since_the_start - self._lead_change_by_rethrows(state)

    def _lead_change_by_rethrows(self, state: State) -> float:
        """Return how much this turn's re-throws have changed the lead of the mover's side.

        It is 0 unless a house rule gives positions a worth in worms that the re-throws affect.
        """
        if not (state.rethrown and is_overridden(state.rules, "worth")):
            return 0.0
        added_by_rules = [
            [worth - score for score, worth in zip(each.scores(), each.worth(), strict=True)]
            for each in (self._start, state)
        ]
        (change,) = _changes_from_the_first(added_by_rules)
        return lead_of(self._side, self._rivals, change)

    def ranked_actions(self, state: State) -> list[Action]:
        actions = super().ranked_actions(state)
        self.certainties.sort(state, actions)
        return actions

    def values_by_seat(self, state: State, action: Action) -> Floats:
        """Return, by seat, the expected change in its lead if the mover plays the action.

        The figures add up to zero. A seat that is neither partner nor rival of the mover has 0.
        """
        return self.ending_chances(state, action) @ self._lead_changes_by_seat

    @cached_property
    def _lead_changes_by_seat(self) -> Floats:
        changes, counted = np.array(self._changes, float), [*self._side, *self._rivals]
        changes[:, self._side] = changes[:, self._side].mean(axis=1, keepdims=True)
        above_the_mean = changes[:, counted] - changes[:, counted].mean(axis=1, keepdims=True)
        # This factor turns the distance from everyone's mean into the lead over the rivals' mean.
        leads = np.zeros_like(changes)
        leads[:, counted] = above_the_mean * len(counted) / len(self._rivals)
        return leads

    def _merits(self, states: Sequence[State]) -> Sequence[Worms]:
        """Return, by state and seat, how good its position is in worms. More is always better."""
        scores = [state.scores() for state in states]
        has_worth = is_overridden(states[0].rules, "worth")
        worths = [state.worth() for state in states] if has_worth else scores
        # A rule may give a worth that already rises as the places get better.
        if not self._more_is_worse(scores, State.scores):
            return worths
        if has_worth and not self._more_is_worse(worths, State.worth):
            return worths
        # The scores count against a seat, but what a rule adds to them still counts for it.
        return [
            [-score + (worth - score) for score, worth in zip(*pair, strict=True)]
            for pair in zip(scores, worths, strict=True)
        ]

    def _more_is_worse(
        self, worms_by_state: Sequence[Worms], worms_in: Callable[[State], Worms]
    ) -> bool:
        """Return whether a house rule gives worse places to those who have more worms.

        `worms_by_state` has every seat's worms at the turn's start, and then after each way to
        end the turn. They are compared with the places in those states. If that settles nothing,
        later turns are looked at, in which `worms_in` gives the worms.
        """
        start = self._start
        if not is_overridden(start.rules, "places"):
            return False
        places = self._places
        changes = _changes_from_the_first(worms_by_state)
        lead_changes = [lead_of(self._side, self._rivals, each) for each in changes]
        answer = gains_cost_places(start.player, lead_changes, places[0], places[1:])
        if answer is None:
            answer = richer_sides_trail(self._sides, worms_by_state, places)
        later = later_states(start)
        # A rule that fails in a later turn must not cost this turn its advice.
        with suppress(HouseRuleError):
            while answer is None and (state := next(later, None)):
                places = [*places, state.places()]  # They may show the sides for the first time.
                answer = richer_sides_trail(find_sides(places), [worms_in(state)], places[-1:])
        return bool(answer)


def _changes_from_the_first(worms_by_state: Sequence[Worms]) -> list[Worms]:
    """Return, for each state but the first, how each seat's worms differ from the first state's."""
    before, *after = worms_by_state
    return [[new - old for new, old in zip(each, before, strict=True)] for each in after]
