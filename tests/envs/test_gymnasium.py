import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import pickomino as pk
from pickomino import arena
from pickomino.envs.gymnasium import ENV_ID_V1, PickominoEnv

from helpers import output_of
from helpers.bad_bots import cheat, quitter
from helpers.episodes import BUST, eager, every_copy, every_table, meant_by, timid


def finish(env, choose=eager):
    """The last step's reward, termination and truncation."""
    while True:
        assert env.game.state.player == env.seat
        assert meant_by(env.action_masks(), env.encoding) == set(env.game.legal_actions())
        seen, reward, terminated, truncated, info = env.step(choose(env.action_masks()))
        assert (seen == env.encoding.observe(env.game.state, env.seat)).all()
        assert (info["action_mask"] == env.action_masks()).all()
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


@every_table
def test_gymnasiums_own_checker(players, preset):
    check_env(
        gymnasium.make(ENV_ID_V1, opponents=["random"] * (players - 1), seat=None, rules=preset)
    )


def test_make_needs_no_argument():
    env = gymnasium.make(ENV_ID_V1)
    _, info = env.reset()
    assert env.action_space.sample(info["action_mask"]) == 0
    assert env.action_masks().dtype == bool


@every_table
def test_masks_and_rewards_agree_with_the_core(players, preset):
    env = PickominoEnv(["greedy"] * (players - 1), seat=None, rules=preset)
    for seed in range(4):
        env.reset(seed=seed)
        ending = finish(env)
        assert ending == (
            1 if env.game.winners() == (env.seat,) else -1 / (players - 1),
            True,
            False,
        )


def test_the_opponents_fill_the_other_seats_in_order():
    seats = {}

    def named(name):
        return lambda state, rng: seats.update({state.player: name}) or quitter(state, rng)

    env = PickominoEnv(map(named, "abc"), seat=1, max_turns=4)
    env.reset(seed=0)
    assert finish(env, timid) == (0, False, True)
    assert (seats, len(list(env.game.turns()))) == ({0: "a", 2: "b", 3: "c"}, 4)


def test_a_seed_fixes_whole_episodes_with_their_bots_and_the_resets_after_it():
    def games(seed):
        env = PickominoEnv(["random", "random"], seat=None)
        for given in (seed, None, None):
            env.reset(seed=given)
            finish(env)
            yield env.seat, env.game

    assert list(games(1)) == list(games(1))
    assert len({*games(1), *games(2)}) == 6
    assert len({seat for seat, _ in (*games(1), *games(2))}) > 1


@every_copy
def test_a_copy_in_mid_turn_goes_on_alike(copy_of):
    env = gymnasium.make(ENV_ID_V1, opponents=["random"], seat=1)
    env.reset(seed=1)
    env.step(0)
    twin = copy_of(env)
    for _ in range(2):
        assert finish(twin) == finish(env)
        assert twin.game == env.game
        env.reset()
        twin.reset()


def test_vector_environments_agree_in_and_out_of_process():
    def run(mode, **options):
        envs = gymnasium.make_vec(ENV_ID_V1, 2, vectorization_mode=mode, vector_kwargs=options)
        _, info = envs.reset(seed=3)
        trace = []
        for _ in range(500):
            actions = [eager(mask) for mask in info["action_mask"]]
            seen, rewards, terminated, _, info = envs.step(np.array(actions))
            assert not np.any(info.get("illegal_action"))
            trace.append((seen.tobytes(), rewards.tolist(), terminated.sum()))
        envs.close()
        return trace

    here = run("sync")
    assert sum(ended for _, _, ended in here) >= 2
    assert run("async", context="spawn") == here


def test_an_illegal_action_is_reported_and_penalised_and_a_legal_one_is_played():
    env = PickominoEnv()
    env.reset(seed=1)
    _, *ending, info = env.step(BUST)
    assert (ending, info["illegal_action"]) == ([-0.01, False, False], True)
    assert env.game.history[0] == pk.Roll()


def test_a_single_learner_that_ignores_the_mask_finishes_and_its_mask_is_never_empty():
    env = gymnasium.make(ENV_ID_V1)
    env.reset(seed=0)
    env.action_space.seed(0)
    total, illegal, terminated = 0, 0, False
    while not terminated:
        _, reward, terminated, truncated, info = env.step(env.action_space.sample())
        total, illegal = total + reward, illegal + info["illegal_action"]
        assert (truncated, info["action_mask"].any()) == (False, True)
    assert total == pytest.approx(-1 - illegal / 100)
    assert env.action_masks().nonzero()[0].tolist() == [0]
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_importing_it_registers_one_id_and_sets_no_warning_filter():
    program = (
        "import gymnasium, warnings; was = warnings.filters[:]; import pickomino.envs.gymnasium\n"
        "print(warnings.filters == was, *(name for name in gymnasium.registry if 'omino' in name))"
    )
    assert output_of("-c", program).split() == ["True", "pickomino/Pickomino-v1"]


def test_strict_raises_and_a_number_out_of_range_always_does():
    strict, lenient = PickominoEnv(strict=True), PickominoEnv()
    strict.reset()
    lenient.reset()
    with pytest.raises(pk.IllegalActionError):
        strict.step(BUST)
    with pytest.raises(pk.PickominoError, match="from 0 to 39, not -1"):
        lenient.step(-1)


def test_it_asks_for_a_reset_before_and_after_an_episode():
    env = PickominoEnv()
    for call in (env.action_masks, env.render, lambda: env.step(0)):
        with pytest.raises(ResetNeeded):
            call()
    env.reset(seed=0)
    finish(env)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_an_episode_never_starts_at_its_end():
    env = PickominoEnv(seat=1, rules=pk.Rules(tiles={21: 1}))
    assert all(env.reset(seed=seed)[1]["action_mask"].any() for seed in range(10))
    with pytest.raises(pk.PickominoError, match="before the learner's first turn"):
        PickominoEnv(seat=1, max_turns=1).reset()


def test_a_failing_opponent_is_not_blamed_on_the_learner():
    env = PickominoEnv([cheat])
    env.reset(seed=0)
    with pytest.raises(arena.BotError, match="'cheat' in seat 1"):
        finish(env)


def test_rendering(capsys):
    text, printed = PickominoEnv(render_mode="ansi"), PickominoEnv(render_mode="human")
    text.reset()
    printed.reset()
    assert text.render() == str(text.game) == capsys.readouterr().out.rstrip()
