"""The batch, held to the core."""

import collections
import itertools
import math
import pickle
import random
import typing

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing
from pickomino._core.values.rules import CHOICES
from pickomino.batch import Batch
from pickomino.batch._byte_arrays import throws
from pickomino.envs._episodes import rewards
from pickomino.envs.encoding import Encoding

from helpers import refused


def any_legal(mask, rng):
    """Seldom a bust that can be avoided, so that tiles change hands."""
    odds = rng.random(mask.shape)
    odds[:, 7] *= 0.3
    return ((odds + 0.01) * mask).argmax(axis=1)


def check_against_the_core(batch, states, steps):
    """Returns every kind of event that happened."""
    encoding, rng = Encoding(len(states[0].stacks), states[0].rules), np.random.default_rng(0)
    states, happened = list(states), set()
    for _ in range(steps):
        mask = batch.mask()
        assert [batch.state(game) for game in range(len(batch))] == states
        assert np.array_equal(mask, [encoding.mask(state) for state in states])
        assert np.array_equal(batch.observe(), [encoding.observe(s, s.player) for s in states])
        assert batch.rewards().tolist() == list(map(rewards, states))
        assert batch.scores().tolist() == [list(state.scores()) for state in states]
        assert batch.player.tolist() == [state.player for state in states]
        assert batch.done.tolist() == [state.is_terminal() for state in states]
        batch.step(actions := any_legal(mask, rng))
        for game, state in enumerate(states):
            if not state.is_terminal():
                action = encoding.actions[actions[game]]
                happened.update(map(type, state.events(action)))
                states[game] = state = state.apply(action)
                if state.is_chance():
                    states[game] = state.apply(pk.Throw(batch.state(game).thrown))
    return happened


@settings(max_examples=settings.default.max_examples // 2)
@given(testing.rules(), st.integers(2, 7), st.data())
def test_any_positions_go_on_as_in_the_core(rules, players, data):
    at_rest = st.sampled_from([pk.Phase.DECIDE, pk.Phase.KEEP, pk.Phase.OVER]).flatmap(
        lambda phase: testing.states(rules=rules, players=players, phase=phase)
    )
    states = data.draw(st.lists(at_rest, min_size=1, max_size=4))
    check_against_the_core(Batch.from_states(states, seed=1), states, 14)


def test_every_mix_of_options_goes_on_as_in_the_core():
    """From stacks that make each option matter: covered tiles, and the highest not on top."""
    rng, happened, tiles = random.Random(0), set(), {5: 1, 6: 1, 7: 2, 8: 1, 9: 2, 10: 3}
    for values in itertools.product(*CHOICES.values()):
        rules = pk.Rules(dice=2, tiles=tiles, **dict(zip(CHOICES, values, strict=True)))
        states = []
        for kept in ("W", "W1", "W2", "W4", "WW", "4"):
            dealt = rng.sample(list(tiles), 5)
            states.append(
                pk.State.setup([dealt[:2], dealt[2 : rng.choice([4, 5])]], kept=kept, rules=rules)
            )
        happened |= check_against_the_core(Batch.from_states(states, seed=0), states, 2)
    of_house_rules = {pk.events.Ruled, pk.events.Rethrew, pk.events.StatusChanged}
    assert happened == set(typing.get_args(pk.events.Event)) - {pk.events.Rolled, *of_house_rules}


@pytest.mark.parametrize(("preset", "players"), list(zip(pk.PRESETS, (2, 3, 4, 5, 7), strict=True)))
def test_whole_games_go_as_in_the_core(preset, players):
    rules = attrs.evolve(pk.PRESETS[preset], tiles={12: 1, 15: 1, 16: 2, 18: 1, 20: 3, 24: 4})
    batch = Batch(3, players, rules=rules, seed=players)
    happened = check_against_the_core(batch, [pk.State.initial(players, rules=rules)] * 3, 300)
    assert pk.events.GameOver in happened


@pytest.mark.parametrize("count", [1, 2, 8, 9, 16, 17, 32, 33, 60])
@pytest.mark.parametrize("preset", ["standard", "brettspielwelt"])
def test_tall_stacks_go_on_as_in_the_core(preset, count):
    """At each number of tiles that just fills a type of integer, or just needs the next."""
    rng, tiles = random.Random(count), dict.fromkeys(range(61 - count, 61), 99)
    rules, states = attrs.evolve(pk.PRESETS[preset], dice=12, tiles=tiles), []
    for worms in range(1, 13):
        dealt, split = rng.sample(list(tiles), count - 1), rng.choice([0, count // 2, count])
        states.append(pk.State.setup([dealt[:split], dealt[split:]], kept="W" * worms, rules=rules))
    happened = check_against_the_core(Batch.from_states(states, seed=0), states, 6)
    assert pk.events.Busted in happened


def test_throws_of_mixed_sizes_come_as_often_as_their_dice_allow():
    """Chi-squared over whole throws, against a count of all the ways to roll them."""
    each, sizes = 30_000, (2, 5)
    thrown = throws(np.tile(np.int8(sizes), each), 8, np.random.default_rng(0))
    seen = collections.Counter(map(tuple, thrown.T.tolist()))
    expected = collections.Counter()
    for size in sizes:
        for roll in itertools.product(range(6), repeat=size):
            expected[tuple(map(roll.count, range(6)))] += each / 6**size
    assert set(seen) <= set(expected)
    misfit = sum((seen[throw] - times) ** 2 / times for throw, times in expected.items())
    assert misfit < 366  # 1 in 10,000 with 271 degrees.


@pytest.mark.parametrize("dice", [1, 3, 8, 12])
def test_the_dice_are_fair_and_independent(dice):
    """Chi-squared, of how many dice show each face, against the binomial distribution."""
    size, batch = 60_000, Batch(60_000, 2, rules=pk.Rules(dice=dice, tiles={5: 1}), seed=0)
    batch.step(np.zeros(size, int))
    thrown = np.rint(batch.observe()[:, -7:-1] * dice).astype(int)
    assert (thrown.sum(axis=1) == dice).all()
    most = min(dice, 5)
    chances = [math.comb(dice, n) * 5 ** (dice - n) / 6**dice for n in range(most)]
    expected = size * np.array([*chances, 1 - sum(chances)])
    for counts in thrown.T:
        seen = np.bincount(np.minimum(counts, most))
        assert ((seen - expected) ** 2 / expected).sum() < 25.7  # 1 in 10,000 with 5 degrees.


def run(batch):
    rng = np.random.default_rng(0)
    for _ in range(30):
        batch.step(any_legal(batch.mask(), rng))
    return batch.observe().tobytes()


def test_a_seed_repeats_a_run_and_so_does_a_pickle():
    batch = Batch(20, 3, seed=1)
    assert run(batch) == run(Batch(20, 3, seed=1)) != run(Batch(20, 3, seed=2))
    assert run(Batch(20, 3)) != run(Batch(20, 3))
    assert run(pickle.loads(pickle.dumps(batch))) == run(batch)


def test_an_illegal_action_names_its_game_and_changes_none():
    batch = Batch(3, 2, seed=1)
    with refused(
        pk.IllegalActionError, "game 2: cannot take 21: a turn begins with a roll"
    ) as caught:
        batch.step([0, 0, 8])
    assert (caught.value.action, caught.value.reason) == (pk.Take(21), "must_roll")
    assert run(batch) == run(Batch(3, 2, seed=1))


@pytest.mark.parametrize("ignored", [7, -1, 256, 2**40])
def test_a_finished_game_ignores_its_action(ignored):
    over = pk.State.setup([[21], []], grill=[], player=1)
    batch = Batch.from_states([over, pk.State.initial(2)])
    batch.step([ignored, 0])
    assert (batch.state(0), len(batch.state(1).thrown)) == (over, 8)


@pytest.mark.parametrize(
    ("where", "fresh"),
    [(None, [0, 1, 2]), ([True, False, True], [0, 2]), ([1], [1]), (2, [2]), ([], [])],
)
def test_reset(where, fresh):
    batch = Batch.from_states([pk.State.setup([[21], []], player=1, kept="W")] * 3)
    batch.reset(where)
    assert [game for game in range(3) if batch.state(game) == pk.State.initial(2)] == fresh
    assert (~batch.mask()[:, 7]).nonzero()[0].tolist() == fresh


def test_actions_of_any_integer_type_and_layout():
    batch, expected = Batch(2, 2, seed=1), Batch(2, 2, seed=1)
    for kind in ("i1", "u1", ">i2", "u4", ">i8", "u8", "i8"):
        actions = expected.mask().argmax(axis=1)
        expected.step(actions.tolist())
        batch.step(actions.astype(kind).repeat(2)[::2])
    assert run(batch) == run(expected)


def test_what_it_gives_is_the_callers_own():
    batch = Batch(2, 2, seed=1)
    for array in (batch.mask(), batch.observe(), batch.player, batch.done, batch.scores()):
        array[:] = 1
    assert run(batch) == run(Batch(2, 2, seed=1))
    assert (batch.mask().dtype, batch.observe().dtype) == (bool, np.float32)


BATCH, START = Batch(2, 2), pk.State.initial(2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Batch(0, 2), pk.PickominoError, "the size must be from 1 to 16777216, not 0"),
        (lambda: Batch(2.0, 2), TypeError, "the size must be an integer, not float"),
        (lambda: Batch(1, 8), pk.PickominoError, "the number of players must be from 2 to 7"),
        (lambda: Batch(1, 2, seed=-1), pk.PickominoError, "the seed must be 0 or more"),
        (lambda: BATCH.step(0), pk.PickominoError, r"must have the shape \(2,\), not \(\)"),
        (lambda: BATCH.step([[0], 0]), pk.PickominoError, "the actions must be a flat list"),
        (lambda: BATCH.step([0.0, 0.0]), TypeError, "must be integers, not float64"),
        (lambda: BATCH.step([False, False]), TypeError, "must be integers, not bool"),
        (lambda: BATCH.step([0, 256]), pk.PickominoError, "game 1: .* from 0 to 39, not 256"),
        (lambda: BATCH.step([-1, 0]), pk.PickominoError, "game 0: .* from 0 to 39, not -1"),
        (lambda: BATCH.step(np.int8([0, -128])), pk.PickominoError, "game 1: .* not -128"),
        (lambda: BATCH.step(np.uint64([2**63, 0])), pk.PickominoError, "game 0: .* not 9223"),
        (lambda: BATCH.reset([True]), pk.PickominoError, "the flags must have the shape"),
        (lambda: BATCH.reset([2]), pk.PickominoError, "a game must be from 0 to 1, not 2"),
        (lambda: BATCH.reset([[0]]), pk.PickominoError, "must be a flat list"),
        (lambda: BATCH.reset([0.5]), TypeError, "must be flags or integers"),
        (lambda: BATCH.state(-1), pk.PickominoError, "a game must be from 0 to 1, not -1"),
        (lambda: Batch.from_states([]), pk.PickominoError, "at least one state"),
        (lambda: Batch.from_states([pk.new_game(2)]), TypeError, "must be a State, not Game"),
        (
            lambda: Batch.from_states([START, pk.State.initial(3)]),
            pk.PickominoError,
            "state 1 has other rules or players",
        ),
        (lambda: Batch.from_states([START.apply(pk.Roll())]), pk.PickominoError, "are rolling"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
