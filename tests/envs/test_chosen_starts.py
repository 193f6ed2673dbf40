"""`reset(options={"state": ...})`, in each environment that has a reset."""

import gymnasium
import numpy as np
import pytest

import pickomino as pk
from pickomino.envs import pettingzoo
from pickomino.envs.encoding import Encoding
from pickomino.envs.gymnasium import ENV_ID_V1

from helpers import refused

ENDGAME = pk.State.setup([[24], [30]], grill=[21, 22], kept="WW", thrown="123445")
SEEN = Encoding(2).observe(ENDGAME, 0)


def test_one_episode_starts_there():
    env = gymnasium.make(ENV_ID_V1)
    seen, _ = env.reset(seed=1, options={"state": ENDGAME})
    assert (env.game.start, env.game.ply, seen.tolist()) == (ENDGAME, 0, SEEN.tolist())
    first = env.game
    env.reset()
    assert env.game.start == pk.State.initial(2)
    env.reset(seed=1, options={"state": ENDGAME})
    assert env.game == first


def test_a_bot_finishes_its_turn_first():
    env = gymnasium.make(ENV_ID_V1, seat=1)
    env.reset(seed=1, options={"state": ENDGAME})
    (turn,) = env.game.turns()
    assert (turn.before, env.game.state.player) == (ENDGAME, 1)


def test_with_drawn_seats_the_mover_keeps_the_throw():
    envs = gymnasium.make_vec(ENV_ID_V1, 40, seat=None)
    seen, info = envs.reset(seed=1, options={"state": ENDGAME})
    as_given = (seen == SEEN).all(axis=1)
    assert 10 < as_given.sum() < 30
    assert info["action_mask"][~as_given].argmax(axis=1).tolist() == [0] * np.sum(~as_given)


def test_pettingzoo_starts_with_the_states_mover():
    table, start = pettingzoo.env(), pk.State.setup([[24], [30]], player=1)
    table.reset(seed=1, options={"state": start})
    assert (table.game.start, table.agent_selection) == (start, "player_1")


@pytest.mark.parametrize(
    "make",
    [lambda: gymnasium.make(ENV_ID_V1), lambda: gymnasium.make_vec(ENV_ID_V1, 2), pettingzoo.env],
    ids=["single", "vector", "pettingzoo"],
)
def test_a_start_that_will_not_do(make):
    other = "the state has other rules or players than the environment"
    for state, cause in [
        (pk.State.initial(3), other),
        (pk.State.initial(2, rules="quick"), other),
        (pk.State.setup([[], []], grill=[]), "an episode cannot start at a finished game"),
        (pk.State.initial(2).apply(pk.Roll()), "the state's dice are rolling: apply a throw first"),
    ]:
        with refused(pk.PickominoError, cause):
            make().reset(options={"state": state})
    with refused(TypeError, "the option 'state' must be a State, not Game"):
        make().reset(options={"state": pk.new_game(2)})
