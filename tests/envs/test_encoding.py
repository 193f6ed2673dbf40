import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing
from pickomino.envs._episodes import rewards
from pickomino.envs.encoding import Encoding

from helpers import refused


def encoding_of(state):
    return Encoding(len(state.stacks), state.rules)


def test_the_published_numbers():
    actions = list(map(str, Encoding().actions))
    assert actions[:9] == ["roll", *(f"keep {face}" for face in "12345W"), "bust", "take 21"]
    assert (actions[23], actions[24], actions[39]) == ("take 36", "steal 21", "steal 36")


@given(testing.states())
def test_the_mask_is_the_legal_actions(state):
    encoding = encoding_of(state)
    legal = () if state.is_chance() else state.legal_actions()
    assert {encoding.actions[index] for index in np.flatnonzero(encoding.mask(state))} == set(legal)
    assert all(encoding.actions[encoding.index(action)] == action for action in legal)


@given(testing.states(), st.integers(0, 6))
def test_the_manuals_layout_gives_the_whole_state_back(state, seat):
    rules, players = state.rules, len(state.stacks)
    tiles, seat = np.array(list(rules.tiles)), seat % players
    seen = encoding_of(state).observe(state, seat)
    assert (seen.dtype, seen.min() >= 0, seen.max() <= 1) == (np.float32, True, True)
    lengths = [len(tiles) * (4 + players), players, players, 6, 6, 1, 1, 6, 1]
    rows, scores, mover, kept, faces, total, left, thrown, rolling, rest = np.split(
        seen, np.cumsum(lengths)
    )
    on_grill, face_down, on_top, depth, *holders = rows.reshape(len(tiles), -1).T

    def dice(shares):
        return np.repeat(range(1, 7), np.rint(shares * rules.dice).astype(int))

    stacks = [tiles[held == 1][np.argsort(-depth[held == 1])] for held in np.roll(holders, seat, 0)]
    assert state == pk.State.setup(
        stacks,
        grill=tiles[on_grill == 1],
        player=(mover.argmax() + seat) % players,
        kept=dice(kept),
        thrown=dice(thrown),
        rolling=bool(rolling[0]),
        rules=rules,
    )
    assert tuple(tiles[face_down == 1]) == state.face_down
    assert set(tiles[on_top == 1]) == {stack[-1] for stack in state.stacks if stack}
    assert np.roll(scores, seat) * sum(rules.tiles.values()) == pytest.approx(state.scores())
    assert list(faces) == [face in state.kept for face in pk.Face]
    figures = total[0] * 5 * rules.dice, left[0] * rules.dice, len(rest)
    assert figures == pytest.approx((state.total, state.dice_left, 0))


@pytest.mark.parametrize(
    ("stacks", "expected"),
    [
        ([[21], []], [1, -1]),
        ([[], [21], []], [-0.5, 1, -0.5]),
        ([[21], [22], []], [0.25, 0.25, -0.5]),
        ([[], []], [0, 0]),
    ],
)
def test_rewards(stacks, expected):
    rules = pk.Rules(tie_break="shared")
    assert rewards(pk.State.setup(stacks, grill=[], rules=rules)) == expected
    assert not any(rewards(pk.State.setup(stacks, rules=rules)))


def test_an_encoding_is_a_value():
    assert pickle.loads(pickle.dumps(Encoding(3, "quick"))) == Encoding(3, "quick") != Encoding(3)


def test_bad_arguments():
    for other in (pk.State.initial(3), pk.State.initial(2, rules="quick")):
        with refused(pk.PickominoError, "the state has other rules or players than the encoding"):
            Encoding().observe(other, 0)
    with refused(pk.PickominoError, "the seat must be from 0 to 1, not 2"):
        Encoding().observe(pk.State.initial(2), 2)
    with refused(pk.PickominoError, "take 20 has no number under these rules"):
        Encoding().index(pk.Take(20))
