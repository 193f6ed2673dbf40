import hashlib
import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import testing

from helpers import endless, output_of, played, referee, refused

CHI_SQUARE_999 = {5: 20.515, 20: 45.315}  # Published critical values at p = 0.001.


def rolling(count):
    return pk.State.setup([[], []], rolling=True, rules=pk.Rules(dice=count, tiles={5: 1}))


def by_definition(seed, before, count):
    x = int(hashlib.sha256(f"pickomino:{seed}:{before}:{count}".encode()).hexdigest(), 16)
    return pk.Dice([x // 6**i % 6 + 1 for i in range(count)])


def chi_square(observed, chances):
    total = sum(observed.values())
    return sum((observed[key] - total * p) ** 2 / (total * p) for key, p in chances.items())


@pytest.mark.parametrize("count", range(1, 8))
def test_chance_outcomes_against_brute_force(count):
    ways = Counter("".join(sorted(roll)) for roll in itertools.product(referee.FACES, repeat=count))
    assert [(str(throw.dice), p) for throw, p in rolling(count).chance_outcomes()] == [
        (dice, ways[dice] / 6**count) for dice in sorted(ways)
    ]


def test_only_rolling_dice_have_outcomes():
    assert pk.State.initial(2).chance_outcomes() == ()
    with refused(pk.PickominoError, "cannot draw a throw: the dice have not been rolled"):
        pk.State.initial(2).sample_throw(random.Random(0))


def test_applying_a_throw_does_not_make_the_thousands_of_others():
    program = (
        "import gc, pickomino as pk\n"
        "state = pk.State.setup([[], []], rolling=True, rules=pk.Rules(dice=12))\n"
        "print(state.apply(pk.Throw('W' * 12)).thrown.total)\n"
        "print(sum(type(each) is pk.Throw for each in gc.get_objects()))\n"
        "state.legal_actions()\n"
        "print(sum(type(each) is pk.Throw for each in gc.get_objects()))"
    )
    assert output_of("-c", program).split() == ["60", "0", "6188"]  # That is 17 choose 5.


def test_sampled_throws_follow_the_outcomes():
    state, rng = rolling(2), random.Random(0)
    seen = Counter(state.sample_throw(rng) for _ in range(20_000))
    assert chi_square(seen, dict(state.chance_outcomes())) < CHI_SQUARE_999[20]


def test_the_published_vectors():
    game = pk.new_game(2, seed=42).apply(pk.Roll())
    assert str(game.state.thrown) == "112445WW"
    assert by_definition(42, 1, 5) == pk.Dice("234WW")


@given(testing.games().filter(lambda game: game.seed is not None))
def test_every_throw_follows_the_definition(game):
    thrown = [action.dice for action in game.history if isinstance(action, pk.Throw)]
    assert thrown == [by_definition(game.seed, k, len(dice)) for k, dice in enumerate(thrown)]


@given(st.integers(0, 2**256 - 1), st.integers(1, 12))
def test_any_seed_and_number_of_dice_follow_the_definition(seed, count):
    game = pk.new_game(2, rules=rolling(count).rules, seed=seed).apply(pk.Roll())
    assert game.state.thrown == by_definition(seed, 0, count)


def test_seeded_dice_are_fair_within_a_game_and_across_seeds():
    history = endless(12_000, seed=1).history
    faces = Counter(face for a in history if isinstance(a, pk.Throw) for face in a.dice)
    assert chi_square(faces, dict.fromkeys(pk.Face, 1 / 6)) < CHI_SQUARE_999[5]
    rules = rolling(2).rules
    firsts = Counter(
        pk.new_game(2, rules=rules, seed=seed).apply(pk.Roll()).history[1] for seed in range(3000)
    )
    assert chi_square(firsts, dict(rolling(2).chance_outcomes())) < CHI_SQUARE_999[20]


@pytest.mark.subprocess
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_plays_the_same_game(hash_seed):
    program = """
import random, pickomino as pk
game, rng = pk.new_game(3, seed=7), random.Random(5)
while not game.is_terminal():
    game = game.apply(rng.choice(game.legal_actions()))
print(*game.history)
"""
    game, rng = pk.new_game(3, seed=7), random.Random(5)
    while not game.is_terminal():
        game = game.apply(rng.choice(game.legal_actions()))
    expected = " ".join(map(str, game.history))
    assert output_of("-c", program, PYTHONHASHSEED=hash_seed).strip() == expected


def test_undo_gives_the_same_dice_again():
    game = played(pk.new_game(2, seed=3), 2)
    assert game.apply(pk.Roll()).undo().apply(pk.Roll()).state == game.apply(pk.Roll()).state
