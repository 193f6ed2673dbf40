"""Who plays with whom, and whether worms help or harm, as the places in real states show it.

A house rule may form teams or let the fewest worms win, and says so only through its places. So
both are read from the places in states that play can reach. No state is made up to ask a rule.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import ge
from typing import TypeAlias

from .._core.values.actions import Action, Ending, Keep, Steal, Take
from .._core.values.state import State

Side: TypeAlias = list[int]
"""The seats that win or lose together."""
Places: TypeAlias = Sequence[int]
Worms: TypeAlias = Sequence[float]

_TURNS_PLAYED_AHEAD = 30


def each_alone(players: int) -> list[Side]:
    """Return teams of one seat each: [[0], [1], ...]."""
    return [[seat] for seat in range(players)]


def find_sides(places_by_state: Sequence[Places]) -> list[Side]:
    """Group the seats that share their place in every state. If all seats do, each is alone."""
    sides = defaultdict(list)
    for seat, its_places in enumerate(zip(*places_by_state, strict=True)):
        sides[its_places].append(seat)
    return list(sides.values()) if len(sides) > 1 else each_alone(len(places_by_state[0]))


def partners_and_rivals(
    sides: Sequence[Side], seat: int, forfeited: frozenset[int]
) -> tuple[Side, list[int]]:
    """Return the seat's side, and the seats of the other sides that can still win.

    If no other side can, they all count as rivals, so that there is still a lead to play for.
    """
    (own,) = [side for side in sides if seat in side]
    others = [side for side in sides if side is not own]
    staying = [side for side in others if not forfeited.issuperset(side)]
    return own, [rival for side in staying or others for rival in side]


def lead_of(side: Side, rivals: Sequence[int], worms: Worms) -> float:
    """Return the mean worms of the side less the mean worms of its rivals."""
    own, theirs = sum([worms[seat] for seat in side]), sum([worms[seat] for seat in rivals])
    return own / len(side) - theirs / len(rivals)


def seats_behind_less_ahead(places: Places, seat: int) -> int:
    """Return how many seats are placed behind this one, less how many are placed ahead of it."""
    own = places[seat]
    return sum([(place > own) - (place < own) for place in places])


def gains_cost_places(
    seat: int, lead_changes: Sequence[float], places_before: Places, places_after: Sequence[Places]
) -> bool | None:
    """Return whether a larger lead in worms mostly goes with a worse place for the seat.

    `lead_changes` and `places_after` give, for each way to end the turn, the change in the seat's
    lead and everyone's place. Return None if as many endings speak for it as against it.
    """
    before = seats_behind_less_ahead(places_before, seat)
    evidence = sum(
        _sign(lead_change) * _sign(seats_behind_less_ahead(places, seat) - before)
        for lead_change, places in zip(lead_changes, places_after, strict=True)
    )
    return evidence < 0 if evidence else None


def richer_sides_trail(
    sides: Sequence[Side], worms_by_state: Sequence[Worms], places_by_state: Sequence[Places]
) -> bool | None:
    """Return whether teams with more worms are mostly placed worse than teams with fewer.

    Every pair of `sides` is compared in every state, given each seat's worms and place there.
    Return None if as many pairs speak for it as against it.
    """
    evidence = 0
    for worms, places in zip(worms_by_state, places_by_state, strict=True):
        rows = [(_measures([worms[seat] for seat in side]), places[side[0]]) for side in sides]
        for measures, place in rows:
            for other_measures, other_place in rows:
                is_richer = measures != other_measures and all(map(ge, measures, other_measures))
                if is_richer and place != other_place:
                    evidence += 1 if place < other_place else -1
    return evidence < 0 if evidence else None


def later_states(start: State) -> Iterator[State]:
    """Yield the state after each of some more turns, in which everyone takes a tile if they can.

    The dice are the same on every call.
    """
    dice, state = random.Random(0), start
    for _ in range(_TURNS_PLAYED_AHEAD):
        if state.is_terminal():
            return
        action: Action | None = None
        while not isinstance(action, Ending):
            action = state.sample_throw(dice) if state.rolling else _quick_choice(state)
            state = state.apply(action)
        yield state


def _quick_choice(state: State) -> Action:
    """Return a take or a steal if there is one, or else a keep of the highest face, or a roll."""
    legal = state.legal_actions()
    wins_a_tile = [action for action in legal if isinstance(action, Take | Steal)]
    keeps = [action for action in legal if isinstance(action, Keep)]
    return (wins_a_tile or keeps[::-1] or legal)[0]


def _measures(worms: Worms) -> tuple[float, ...]:
    """Return the sum, the mean, the least and the most of a side's worms."""
    # A rule may rank teams by any of these, so a richer side may be poorer by none of them.
    return sum(worms), sum(worms) / len(worms), min(worms), max(worms)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)
