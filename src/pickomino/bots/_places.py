"""What the solving bots play for where a house rule decides the places.

Places say who is ahead, but not by how much, so play for them alone is weak. The lead stays the
aim for as long as it is a true guide to the places.
"""

from __future__ import annotations

import attrs

from .._core.values.state import State
from ..odds._endings import endings_of
from ..odds._solver import Solution


def solve_for_places(start: State) -> Solution:
    endings, seat, players = endings_of(start), start.player, len(start.stacks)
    sign = -1 if _scoring_harms(start) else 1
    afters, leads = endings.states(), endings.gains(over_others=True)
    by_place = any(_scores_mislead(after, seat, sign) for after in afters)
    one_rival = 1 + 2 * max(map(abs, leads))  # More than any difference in the lead.
    the_game = players**2 * one_rival  # Even a share of it is more than any turn that plays on.

    def worth(after: State, lead: float) -> float:
        if winners := after.winners():
            return the_game * (1 / len(winners) if seat in winners else 1 - after.places()[seat])
        return sign * lead + (one_rival * _standing(after, seat) if by_place else 0)

    return Solution(endings, list(map(worth, afters, leads)))


def _standing(state: State, seat: int) -> int:
    """The rivals behind less those ahead, so that a place alone beats a shared one."""
    places = state.places()
    return sum((place > places[seat]) - (place < places[seat]) for place in places)


def _scoring_harms(start: State) -> bool:
    """With one tile in each stack, whether the mover is placed worse for scoring more."""
    tiles, seats = start.rules.tiles, range(len(start.stacks))
    *others, dearest = sorted(tiles, key=tiles.__getitem__)
    stacks = ((dearest,), *(tuple(others[seat : seat + 1]) for seat in seats[:-1]))
    ends = [attrs.evolve(start, grill=(), stacks=stacks[n:] + stacks[:n]) for n in seats]
    ends.sort(key=lambda end: end.scores()[start.player])
    return ends[-1].places()[start.player] > ends[0].places()[start.player]


def _scores_mislead(state: State, seat: int, sign: int) -> bool:
    """Whether, of the seat and some rival, the one with the better score is placed worse."""
    scores, places = state.scores(), state.places()
    return any(
        sign * (score - scores[seat]) * (place - places[seat]) > 0
        for score, place in zip(scores, places, strict=True)
    )
