import functools

import pettingzoo
import pytest
from pettingzoo.test import api_test, seed_test

import pickomino as pk
from pickomino.envs.pettingzoo import env, raw_env

from helpers.episodes import eager, every_copy, every_table, meant_by, timid


def finish(table, choose=eager):
    """Each agent's final reward, termination and truncation."""
    ends = {}
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
            table.step(None)
            continue
        assert agent == f"player_{table.game.state.player}"
        assert meant_by(seen["action_mask"], table.encoding) == set(table.game.legal_actions())
        table.step(choose(seen["action_mask"]))
    return ends


@every_table
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")  # As at any game's end.
# Older releases give this advice for the dict that their own board games use as well.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
def test_pettingzoos_own_suites(players, preset):
    api_test(env(players, preset), num_cycles=300)
    seed_test(functools.partial(env, players, preset), num_cycles=100)


@every_table
def test_masks_and_rewards_agree_with_the_core(players, preset):
    table = env(players, preset)
    table.reset(seed=players)
    ends = finish(table)
    (winner,) = table.game.winners()
    assert table.game.state.rules == pk.PRESETS[preset]
    assert ends == {
        f"player_{seat}": (1 if seat == winner else -1 / (players - 1), True, False)
        for seat in range(players)
    }


def test_a_seed_fixes_whole_episodes_and_the_resets_after_it():
    def games(seed):
        table = env()
        for given in (seed, None, None):
            table.reset(seed=given)
            finish(table)
            yield table.game

    assert list(games(1)) == list(games(1))
    assert len({*games(1), *games(2)}) == 6


@every_copy
def test_a_copy_in_mid_turn_goes_on_alike(copy_of):
    table = env(3)
    table.reset(seed=1)
    table.step(0)
    twin = copy_of(table)
    for _ in range(2):
        assert finish(twin) == finish(table)
        assert twin.game == table.game
        table.reset()
        twin.reset()


def test_each_agent_sees_its_own_side_and_only_the_mover_has_actions():
    table = env(3)
    table.reset(seed=1)
    for seat, agent in enumerate(table.agents):
        seen = table.observe(agent)
        assert (seen["observation"] == table.encoding.observe(table.game.state, seat)).all()
        assert seen["action_mask"].sum() == (seat == 0)


def test_the_turn_limit_truncates():
    table = env(max_turns=5)
    table.reset(seed=1)
    assert set(finish(table, timid).values()) == {(0, False, True)}
    assert len(list(table.game.turns())) == 5


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (7, pk.IllegalActionError),
        (-1, pk.PickominoError),
        (40, pk.PickominoError),
        (None, TypeError),
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(action, error):
    table = env()
    table.reset(seed=1)
    with pytest.raises(error):
        table.step(action)
    assert (table.game.ply, table.agent_selection) == (0, "player_0")


def test_rendering(capsys):
    text, printed = env(render_mode="ansi"), env(render_mode="human")
    text.reset()
    printed.reset()
    assert text.render() == str(text.game) == capsys.readouterr().out.rstrip()
    with pytest.raises(pk.PickominoError, match="no render mode 'rgb'"):
        env(render_mode="rgb")


def test_the_global_state_and_the_raw_environment():
    table = raw_env(3)
    table.reset(seed=1)
    table.step(0)
    assert table.unwrapped is table
    assert table.state() in table.state_space
    assert (table.state() == table.observe("player_0")["observation"]).all()


def test_it_is_registered_and_renders_pixels():
    make = getattr(pettingzoo, "make", lambda kind, name, **options: env(**options))
    table = make("aec", "pickomino/pickomino-v0", players=3, render_mode="rgb_array")
    table.reset()
    assert (table.num_agents, table.render().shape[1:]) == (3, (672, 3))
