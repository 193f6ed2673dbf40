"""Every reachable state of small games. `make exhaustive` runs every mix of options."""

import itertools
import os
import random
from collections import defaultdict

import attrs
import pytest

import pickomino as pk
from pickomino._core.values.rules import CHOICES

from helpers import invariants

# Players, dice and tiles. It takes three tiles to cover one while the game still runs.
SMALL = [(2, 2, {6: 1, 7: 1, 9: 2}), (3, 2, {6: 1, 8: 1}), (3, 1, {3: 1, 4: 1, 5: 2})]
LARGER = (3, 3, {7: 1, 11: 1, 12: 2})
MIXES = [
    pk.Rules(**dict(zip(CHOICES, values, strict=True)))
    for values in itertools.product(*CHOICES.values())
]
GAMES = [
    (options, size)
    for options, size in itertools.product(MIXES, SMALL)
    if options.take != "exact" or min(size[2]) >= 5  # Such rules are refused.
]
if os.environ.get("EXHAUSTIVE"):
    GAMES += itertools.product(pk.PRESETS.values(), [LARGER])
else:
    GAMES = random.Random(0).sample(GAMES, 9)


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize(("options", "size"), GAMES, ids=repr)
def test_every_state_is_sound_and_the_end_can_be_reached(options, size, record_property):
    players, dice, tiles = size
    start = pk.State.initial(players, rules=attrs.evolve(options, dice=dice, tiles=tiles))
    parents, waiting = defaultdict(list, {start: []}), [start]
    while waiting:
        state = waiting.pop()
        invariants.check_state(state)
        invariants.check_refusals(state, state)
        for action in state.legal_actions():
            after = invariants.check_step(state, action)
            if after not in parents:
                waiting.append(after)
            parents[after].append(state)
    record_property("states", len(parents))

    waiting = [state for state in parents if state.is_terminal()]
    while waiting:
        waiting += parents.pop(waiting.pop(), [])
    assert not parents, "no end can be reached from these"
