"""The vector environment, and what the frameworks expect of every environment."""

import random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, testing
from pickomino.batch._conversions import games_of
from pickomino.envs import _array_bots
from pickomino.envs.encoding import Encoding
from pickomino.envs.gymnasium import ENV_ID_V1

from helpers.bad_bots import cheat, quitter
from helpers.episodes import BUST, eager, every_copy

SHORT = pk.Rules(tiles={21: 1, 22: 1, 25: 2})
ENCODING = Encoding(2, SHORT)


def eager_steps(envs, info, count):
    for _ in range(count):
        *result, info = envs.step(np.array(list(map(eager, info["action_mask"]))))
        yield *result, info


@given(st.sampled_from([pk.Phase.DECIDE, pk.Phase.KEEP]).flatmap(lambda p: testing.states(phase=p)))
def test_the_bots_on_arrays_are_the_bots(state):
    games, everywhere = games_of([state] * 40), np.ones(40, bool)
    actions = Encoding(len(state.stacks), state.rules).actions

    def chosen(bot):
        return {
            actions[n] for n in _array_bots.choose(bot, games, everywhere, np.random.default_rng(0))
        }

    assert chosen(bots.greedy) == {bots.greedy(state, random.Random())}
    assert chosen(bots.random) <= set(state.legal_actions())
    assert len(chosen(bots.random)) >= min(len(state.legal_actions()), 4)


def test_learners_that_ignore_the_mask_finish_and_their_masks_are_never_empty():
    envs = gymnasium.make_vec(ENV_ID_V1, 16, rules=SHORT)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    ended = np.zeros(16, bool)
    for _ in range(400):
        seen, rewards, terminated, truncated, info = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        assert (info["action_mask"].any(axis=1).all(), truncated.any()) == (True, False)
        assert np.allclose(np.abs(rewards + info["illegal_action"] / 100), terminated)
        ended |= terminated
    assert ended.all()


def test_the_next_step_after_an_end_starts_afresh():
    envs = gymnasium.make_vec(ENV_ID_V1, 8, rules=SHORT)
    assert envs.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    first, info = envs.reset(seed=1)
    ended, wins = np.zeros(8, bool), []
    for seen, rewards, terminated, _, info in eager_steps(envs, info, 200):  # noqa: B020
        assert not np.any([*terminated[ended], *rewards[ended], *info["illegal_action"]])
        assert (seen[ended] == first[ended]).all()
        own, other = seen[terminated, 3 * 6 : 3 * 6 + 2].T  # The scores, from the learner's seat.
        assert (rewards[terminated] * (own - other) >= 0).all()
        ended, wins = terminated, [*wins, *rewards[terminated]]
    assert set(wins) == {-1, 1}


def test_the_same_step_mode_gives_the_last_observation_in_info():
    envs = gymnasium.make_vec(ENV_ID_V1, 8, rules=SHORT, autoreset_mode="SameStep")
    first, info = envs.reset(seed=1)
    seen, _, terminated, _, info = next(s for s in eager_steps(envs, info, 200) if s[2].any())
    assert (seen[terminated] == first[terminated]).all()
    assert (info["_final_obs"] == terminated).all()
    assert not info["final_obs"][terminated][0][: 3 * 6 : 6].any()  # The grill is empty.


def test_without_autoreset_the_caller_resets_what_has_ended():
    envs = gymnasium.make_vec(ENV_ID_V1, 8, rules=SHORT, autoreset_mode=AutoresetMode.DISABLED)
    first, info = envs.reset(seed=1)
    last, _, ended, _, _ = next(step for step in eager_steps(envs, info, 200) if step[2].any())
    with pytest.raises(ResetNeeded):
        envs.step(np.zeros(8, int))
    seen, _ = envs.reset(options={"reset_mask": ended})
    assert (seen == np.where(ended[:, None], first, last)).all()


def test_seats_bots_and_the_turn_limit():
    seats = {}

    def named(name):
        return lambda state, rng: seats.update({state.player: name}) or quitter(state, rng)

    envs = gymnasium.make_vec(ENV_ID_V1, 3, opponents=list(map(named, "abc")), seat=1, max_turns=4)
    _, info = envs.reset(seed=0)
    step = next(step for step in eager_steps(envs, info, 14) if step[3].any())
    assert (seats, step[2].any()) == ({0: "a", 2: "b", 3: "c"}, False)
    assert step[4]["action_mask"][step[3]].sum(axis=1).tolist() == [1] * step[3].sum()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("limit", [1, 2, 7])
def test_a_step_limit_truncates_as_gymnasiums_own_wrapper_does(limit, mode):
    def truncations(*vectorization, **options):
        envs = gymnasium.make_vec(ENV_ID_V1, 3, *vectorization, max_episode_steps=limit, **options)
        _, info = envs.reset(seed=0)
        return [step[3].tolist() for step in eager_steps(envs, info, 20)]

    native = truncations(autoreset_mode=mode)
    assert native == truncations("sync", {"autoreset_mode": mode})
    assert native.index([True] * 3) == limit - 1


def test_gymnasiums_vector_wrappers_take_it():
    envs = gymnasium.make_vec(ENV_ID_V1, 4, max_episode_steps=5)
    envs = vector.NormalizeReward(vector.NormalizeObservation(envs))
    envs = vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    for _ in range(5):
        *_, info = envs.step(envs.unwrapped.action_masks().argmax(axis=1))
    assert info["episode"]["l"].tolist() == [5] * 4


def test_a_drawn_seat_is_always_to_move():
    envs = gymnasium.make_vec(ENV_ID_V1, 64, opponents=["greedy", "random"], seat=None, rules=SHORT)
    seen, _ = envs.reset(seed=0)
    assert seen[:, 3 * 7 + 3].all()
    assert len({row.tobytes() for row in seen}) > 3
    with pytest.raises(pk.PickominoError, match="before the learner's first turn"):
        gymnasium.make_vec(ENV_ID_V1, 2, seat=1, max_turns=1).reset()


@every_copy
def test_a_seed_repeats_a_run_and_so_does_a_copy(copy_of):
    def trace(envs, info):
        return [step[0].tobytes() for step in eager_steps(envs, info, 30)]

    one, two = (gymnasium.make_vec(ENV_ID_V1, 4, opponents=["turn_optimal"]) for _ in range(2))
    _, info = one.reset(seed=1)
    assert trace(copy_of(one), info) == trace(one, info) == trace(two, two.reset(seed=1)[1])


def test_errors_in_the_vector_environment():
    envs = gymnasium.make_vec(ENV_ID_V1, 2, strict=True)
    with pytest.raises(ResetNeeded):
        envs.step(np.zeros(2, int))
    envs.reset()
    with pytest.raises(pk.IllegalActionError, match="game 1: cannot bust"):
        envs.step(np.array([0, BUST]))
    with pytest.raises(pk.PickominoError, match="max_episode_steps must be 1 or more"):
        gymnasium.make_vec(ENV_ID_V1, 2, max_episode_steps=0)
    with pytest.raises(arena.BotError, match="'cheat' in seat 0"):
        gymnasium.make_vec(ENV_ID_V1, 2, opponents=[cheat], seat=1).reset()


@pytest.mark.filterwarnings("ignore::UserWarning")  # Gymnasium logs a worker's error as one.
@pytest.mark.parametrize(
    ("error", "options"),
    [
        (pk.IllegalActionError, {"strict": True}),
        (arena.BotError, {"opponents": [cheat], "seat": 1}),
    ],
)
def test_an_async_workers_error_keeps_its_type(error, options):
    envs = gymnasium.make_vec(ENV_ID_V1, 1, "async", vector_kwargs={"context": "spawn"}, **options)
    with pytest.raises(error) as caught:
        envs.reset(), envs.step(np.array([BUST]))
    envs.close(terminate=True)
    assert hasattr(caught.value, "reason" if "strict" in options else "game")


def test_frames_have_one_size_and_masks_are_found_behind_wrappers():
    env = gymnasium.make(ENV_ID_V1, rules=SHORT, render_mode="rgb_array_list", max_episode_steps=99)
    env.reset(seed=2)
    while not env.step(eager(env.get_wrapper_attr("action_masks")()))[2]:
        assert env.unwrapped.action_masks().any()
    frames = env.render()
    ((shape, kind),) = {(frame.shape, frame.dtype.name) for frame in frames}
    assert (shape[0] % 2, shape[1] % 2, shape[2], kind) == (0, 0, 3, "uint8")
    assert len({frame.tobytes() for frame in frames}) > len(frames) / 2


def test_a_vector_renders_each_game():
    envs = gymnasium.make_vec(ENV_ID_V1, 2, render_mode="ansi")
    envs.reset()
    assert envs.render() == (str(pk.new_game(2)),) * 2
