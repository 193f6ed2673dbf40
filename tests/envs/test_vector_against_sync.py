"""The native vector environment beside Gymnasium's own vector of single ones, call by call."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import pickomino as pk
from pickomino.envs._random_streams import Streams
from pickomino.envs.gymnasium import ENV_ID_V1

from helpers import refused
from helpers.episodes import eager

SIZE = 6
RULES = pk.Rules(dice=3, tiles={7: 1, 9: 1, 11: 2})
ENDGAME = pk.State.setup([[], [9], []], grill=[7, 11], player=1, thrown="34W", rules=RULES)


@pytest.fixture
def change_dice(monkeypatch):
    """Until the next change, a throw depends on its number of dice alone, in both environments."""
    rng, by_count = random.Random(0), [pk.Dice("")]

    def change():
        by_count[1:] = [pk.Dice(rng.choices("12345WW", k=count)) for count in (1, 2, 3)]

    def on_arrays(counts, *_):
        return np.array([[by_count[n].count(face) for n in counts] for face in pk.Face], np.int8)

    monkeypatch.setattr("pickomino.batch._games.throws", on_arrays)
    monkeypatch.setattr("pickomino._core.values.game.seeded_dice", lambda _, __, n: by_count[n])
    return change


def assert_same(native, sync):
    if isinstance(sync, dict):
        assert native.keys() == sync.keys()
        native, sync = [native[key] for key in sync], list(sync.values())
    if isinstance(sync, list | tuple) or getattr(sync, "dtype", None) == np.dtype(object):
        for ours, theirs in zip(native, sync, strict=True):
            assert_same(ours, theirs)
    elif sync is None:
        assert native is None
    else:
        np.testing.assert_array_equal(native, sync, strict=True)


def some_actions(masks, rng):
    """An illegal one only where a single legal one can take its place."""
    choices = [np.flatnonzero(mask) if mask.sum() > 1 else range(8) for mask in masks]
    return np.array([rng.choice(each) for each in choices])


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({"disable_env_checker": True, "max_episode_steps": -1}, {}),
        ({"max_turns": 4}, {}),
        ({"max_episode_steps": 9}, {}),
        ({"opponents": ["turn_optimal", "greedy"], "seat": 1}, {}),
        ({"opponents": ["turn_optimal", "greedy"], "seat": 1}, {"state": ENDGAME}),
        ({"opponents": ["greedy", "greedy"], "seat": 2}, {"state": ENDGAME}),
    ],
)
def test_every_call_gives_the_same(change_dice, mode, arguments, options):
    arguments = {"rules": RULES, "render_mode": "ansi", **arguments}
    native = gymnasium.make_vec(ENV_ID_V1, SIZE, autoreset_mode=mode, **arguments)
    sync = gymnasium.make_vec(ENV_ID_V1, SIZE, "sync", {"autoreset_mode": mode}, **arguments)
    assert (native.observation_space, native.action_space, native.metadata) == (
        (sync.observation_space, sync.action_space, sync.metadata)
    )
    change_dice()
    seeds, rng, endings = list(range(SIZE)), random.Random(0), 0
    assert_same(*(envs.reset(seed=seeds, options=options) for envs in (native, sync)))
    for _ in range(70):
        change_dice()
        assert_same(native.action_masks(), np.array(sync.call("action_masks")))
        assert native.render() == sync.render()
        actions = some_actions(native.action_masks(), rng)
        ours, theirs = native.step(actions), sync.step(actions)
        if not ours[4]["_illegal_action"].any():  # Where Gymnasium leaves the keys out.
            del ours[4]["illegal_action"], ours[4]["_illegal_action"]
        assert_same(ours, theirs)
        ended = ours[2] | ours[3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            (seen, info), (expected, theirs) = (
                envs.reset(options=options | {"reset_mask": ended}) for envs in (native, sync)
            )
            assert_same(seen, expected)
            assert_same(info["action_mask"][ended], theirs["action_mask"][ended])
    assert endings > SIZE


def trace(envs, game, others_play):
    """What one game shows while the others play in some way."""
    for step in range(40):
        actions = np.array([others_play(mask) for mask in envs.action_masks()])
        actions[game] = eager(envs.action_masks()[game]) if step % 7 else 7  # At times illegal.
        seen, rewards, *_ = envs.step(actions)
        yield seen[game].tobytes(), rewards[game]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_with_a_list_of_seeds_a_game_depends_on_its_own_seed_alone(mode):
    def wayward(state, rng):
        return rng.choice(state.legal_actions())

    def played(seeds, game, others_play):
        arguments = {"opponents": ["greedy", "random", wayward], "seat": None, "rules": RULES}
        envs = gymnasium.make_vec(ENV_ID_V1, len(seeds), autoreset_mode=mode, **arguments)
        envs.reset(seed=seeds)
        return list(trace(envs, game, others_play))

    alone = played([5], 0, eager)
    assert played([1, 2, 5], 2, eager) == alone
    assert played(np.array([5, 5]), 1, lambda mask: 0) == alone
    assert played((None, 5, 2**200), 1, np.argmin) == alone
    assert played([6], 0, eager) != alone


def test_a_partial_reset_seeds_its_own_games_alone():
    one, two = (gymnasium.make_vec(ENV_ID_V1, 2, rules=RULES) for _ in range(2))
    one.reset(seed=[1, 2])
    two.reset(seed=[3, 2])
    two.reset(seed=[1, 4], options={"reset_mask": np.array([True, False])})
    for game in (0, 1):
        assert list(trace(one, game, eager)) == list(trace(two, game, eager))


def test_the_streams_are_splitmix64_and_their_dice_are_fair():
    streams = Streams(np.array([1234567], np.uint64))
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [int(streams.words()[0]) for _ in published] == published
    envs = gymnasium.make_vec(ENV_ID_V1, 3000)
    envs.reset(seed=list(range(3000)))
    thrown = envs.step(np.zeros(3000, int))[0][:, -7:-1] * 8
    assert thrown.mean(axis=0) == pytest.approx([8 / 6] * 6, abs=0.07)
    assert thrown.var(axis=0) == pytest.approx([8 * 5 / 36] * 6, abs=0.11)


def test_bad_seeds():
    envs = gymnasium.make_vec(ENV_ID_V1, 3)
    with refused(pk.PickominoError, "3 games need as many seeds, not 2"):
        envs.reset(seed=[1, 2])
    with refused(pk.PickominoError, "a seed must be 0 or more, not -1"):
        envs.reset(seed=[1, 2, -1])
