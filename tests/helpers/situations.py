"""Positions built so that one situation always arises."""

import attrs
from hypothesis import assume
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing

from helpers import rules_with, stops


def with_worm(**options):
    return stops(**options).filter(lambda state: state.has_worm)


@st.composite
def total_is_held(draw, *, own=False, covered=False, **options):
    """A worm is kept, and the total is a tile in a stack. Gives the state and that seat."""
    state = draw(with_worm(**options))
    low_tiles = range(5, 11) if state.rules.take == "exact" else range(1, 6)
    tile = state.total
    others = [t for t in low_tiles if t != tile and t <= 5 * state.rules.dice]
    assume(others)
    cover = [draw(st.sampled_from(others))] if covered else []
    moved = [tile, *cover]
    rules = attrs.evolve(state.rules, tiles=dict.fromkeys(moved, 1) | dict(state.rules.tiles))
    seats = [seat for seat in range(len(state.stacks)) if (seat == state.player) == own]
    holder = draw(st.sampled_from(seats))
    stacks = [[t for t in stack if t not in moved] for stack in state.stacks]
    stacks[holder] += moved
    grill = [t for t in state.grill if t not in moved]
    assume(grill)
    return attrs.evolve(state, rules=rules, grill=grill, stacks=stacks), holder


@st.composite
def busts(draw, *, holding=None, worm=None, **options):
    """A dead throw, or a stop without a worm. `holding`: whether the player has a tile."""
    state = draw(testing.states(rules=rules_with(**options), phase=pk.Phase.DECIDE))
    worm = draw(st.booleans()) if worm is None else worm
    face = "W" if worm else draw(st.sampled_from("12345"))
    dead = worm or draw(st.booleans())
    assume(state.rules.dice > 1 or not dead)
    stacks, grill = [list(stack) for stack in state.stacks], list(state.grill)
    if holding is False:
        stacks[state.player] = []
    if holding:
        spare = [tile for tile in state.rules.tiles if tile != grill[0]]
        assume(spare)
        own = draw(st.lists(st.sampled_from(spare), min_size=1, max_size=4, unique=True))
        grill, *stacks = ([t for t in tiles if t not in own] for tiles in [grill, *stacks])
        stacks[state.player] = own
    thrown = face * (state.rules.dice - 1) if dead else ""
    return attrs.evolve(state, grill=grill, stacks=stacks, kept=face, thrown=thrown)


@st.composite
def ties(draw, **options):
    """A finished game in which several seats share the top score. Gives it and those seats."""
    players = draw(st.integers(2, 7))
    tied = sorted(draw(st.sets(st.integers(0, players - 1), min_size=2)))
    ones, twos, threes = (draw(st.permutations(range(n, n + 37, 3))) for n in (1, 2, 3))
    tiles = dict.fromkeys(ones, 1) | dict.fromkeys(twos, 2) | dict.fromkeys(threes, 3)
    stacks = []
    for seat in range(players):
        hands = [[threes[seat]], [ones[seat], twos[seat]], [twos[seat], ones[seat]]]
        stacks.append(draw(st.sampled_from(hands if seat in tied else [[], [twos[seat]]])))
    return pk.State.setup(stacks, grill=[], rules=pk.Rules(tiles=tiles, **options)), tied
