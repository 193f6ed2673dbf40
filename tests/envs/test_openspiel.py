import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import pickomino as pk
from pickomino.envs.openspiel import GAME_NAME

from helpers.episodes import BUST, eager, every_copy, every_table, timid


def load(**parameters):
    return pyspiel.load_game(GAME_NAME, parameters)


def finish(state, choose=eager):
    rng = random.Random(0)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            legal = {state.action_to_string(action) for action in state.legal_actions()}
            assert legal == set(map(str, state.state.legal_actions()))
            assert state.current_player() == state.state.player
            state.apply_action(choose(state.legal_actions_mask()))
    return state


@every_table
def test_openspiels_own_simulation(players, preset):
    # Its checks cost more with each move of a game, so the horizon is near.
    game = load(players=players, rules=preset, horizon=15)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_openspiels_own_simulation_to_the_end_of_a_game():
    pyspiel.random_sim_test(load(rules="quick"), num_sims=1, serialize=False, verbose=False)


@every_table
def test_actions_observations_and_returns_agree_with_the_core(players, preset):
    game = load(players=players, rules=preset)
    end = finish(game.new_initial_state())
    (winner,) = end.state.winners()
    assert end.state.rules == pk.PRESETS[preset]
    assert end.returns() == [1 if seat == winner else -1 / (players - 1) for seat in range(players)]
    assert end.observation_tensor(1) == game.encoding.observe(end.state, 1).tolist()
    assert end.observation_string(0).startswith(str(end.state))


def test_chance_nodes_have_the_cores_probabilities():
    state = load().new_initial_state()
    for left in (8, 7):
        state.apply_action(0)
        outcomes = {state.action_to_string(n): p for n, p in state.chance_outcomes()}
        assert outcomes == {str(throw): p for throw, p in state.state.chance_outcomes()}
        assert outcomes[f"throw {'W' * left}"] == pytest.approx(6**-left)
        assert state.legal_actions() == sorted(n for n, _ in state.chance_outcomes())
        state.apply_action(state.string_to_action(f"throw 1{'W' * (left - 1)}"))
        state.apply_action(state.legal_actions()[0])


@every_copy
def test_a_copy_in_mid_turn_goes_on_alike(copy_of):
    game = load(players=3, rules="quick", horizon=30)
    state = game.new_initial_state()
    state.apply_action(0)
    twins = [state.clone(), copy_of(state), copy_of(game).new_initial_state().child(0)]
    finish(state)
    for twin in twins:
        assert (finish(twin).history(), str(twin)) == (state.history(), str(state))


def test_the_horizon_ends_the_game_as_a_draw():
    end = finish(load(horizon=3).new_initial_state(), timid)
    assert (end.returns(), end.state.is_terminal(), end.legal_actions()) == ([0, 0], False, [])
    assert [move.action for move in end.full_history() if move.player >= 0].count(BUST) == 3
    with pytest.raises(pk.PickominoError, match="horizon"):
        end.apply_action(0)


def test_an_illegal_action_raises_and_changes_nothing():
    state = load().new_initial_state()
    with pytest.raises(pk.IllegalActionError):
        state.apply_action(BUST)
    state.apply_action(0)
    with pytest.raises(pk.IllegalActionError, match="the roll is of 8 dice, not 1"):
        state.apply_action(0)
    assert state.history() == [0]


@pytest.mark.parametrize("bad", [{"players": 8}, {"rules": "qiuck"}, {"horizon": 0}])
def test_bad_parameters(bad):
    with pytest.raises(pk.PickominoError):
        load(**bad)


class ByScore(mcts.Evaluator):
    """Random roll-outs take hundreds of turns, so the lead stands in for them."""

    def evaluate(self, state):
        own, other = state.state.scores()
        return np.tanh([own - other, other - own])

    def prior(self, state):
        return mcts.RandomRolloutEvaluator().prior(state)


@pytest.mark.parametrize(("horizon", "rollouts"), [(2000, False), (3, True)])
def test_the_mcts_bot_plays_a_game(horizon, rollouts):
    game, rng = load(horizon=horizon, rules="quick"), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng) if rollouts else ByScore()
    bot, state = mcts.MCTSBot(game, 2, 6, evaluator, random_state=rng), game.new_initial_state()
    finish(state, lambda mask: eager(mask) if state.current_player() else bot.step(state))
    assert state.state.is_terminal() != rollouts
