import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, odds, testing

from helpers import output_of, refused

RNG = random.Random(0)


def choices(**options):
    return st.sampled_from([pk.Phase.DECIDE, pk.Phase.KEEP]).flatmap(
        lambda phase: testing.states(phase=phase, **options)
    )


@given(choices() | choices(rules="standard"), st.randoms())
def test_every_bot_plays_legally_in_any_position(state, rng):
    for bot in bots.BOTS.values():
        assert bot(state, rng) in state.legal_actions()


@given(choices())
def test_turn_optimal_follows_the_advice_for_the_lead(state):
    assert bots.turn_optimal(state, RNG) == odds.advise(state, "lead")[0].action


def test_random_plays_every_action():
    state = pk.State.setup([[], [26]], kept="WWWW33")
    assert {bots.random(state, RNG) for _ in range(100)} == set(state.legal_actions())


@pytest.mark.parametrize(
    ("kept", "thrown", "action"),
    [
        ("", "1114445W", "keep 4"),
        ("", "22222234", "keep 4"),
        ("3344", "555W", "keep W"),
        ("WW44", "", "roll"),
        ("WWWW2", "", "take 22"),
        ("WWWW33", "", "steal 26"),
    ],
)
def test_greedy(kept, thrown, action):
    assert str(bots.greedy(pk.State.setup([[], [26]], kept=kept, thrown=thrown), RNG)) == action


@pytest.mark.parametrize("preset", pk.PRESETS)
def test_expert_does_not_end_the_game_to_lose_it(preset):
    behind = pk.State.setup([[], [29, 36]], grill=[21], kept="WWW33", rules=preset)
    assert behind.apply(pk.Take(21)).winners() == (1,)
    assert bots.expert(behind, RNG) == pk.Roll()


def test_expert_takes_a_sure_win_over_more_worms():
    ahead = pk.State.setup([[29], [28]], grill=[21], kept="WWWW44")
    assert bots.turn_optimal(ahead, RNG) == pk.Steal(28)
    assert bots.expert(ahead, RNG) == pk.Take(21)


@pytest.mark.parametrize("players", [2, 4, 7])
@pytest.mark.parametrize("preset", pk.PRESETS)
@pytest.mark.parametrize("bot", bots.BOTS)
def test_no_bot_stalls(bot, preset, players):
    assert arena.tournament([bot] * players, games=4, seed=0, rules=preset).unfinished == 0


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, "brettspielwelt, tiles=22:1 34:4 35:4"),
        (2, "tiles=25:4 33:2, take=any_lower, steal=never, tie_break=shared"),
        (
            3,
            "tiles=29:4 31:2 34:1 36:1, steal_from=anywhere, give_back=highest, flip_returned=true",
        ),
        # Here the 9 would be stolen round the table.
        (3, "tiles=9:1 10:4 37:1, take=exact, steal_from=anywhere, penalty_needs_worm=true"),
        (4, "jesta, tiles=28:4 34:1 36:1, steal=never, flip_without_return=true"),
    ],
)
def test_expert_finishes_where_everyone_does_best_to_wait(players, rules):
    options = {"games": 10, "seed": 0, "rules": pk.parse_rules(rules), "max_turns": 500}

    def advised(state, rng):
        return odds.advise(state, "win")[0].action

    assert arena.tournament([advised] * players, **options | {"max_turns": 100}).unfinished
    assert not arena.tournament(["expert"] * players, **options).unfinished


def test_expert_waits_while_a_rival_has_to_move():
    """Taking 21 loses, and a bust is free. The leader's own bust would cost a tile."""
    behind = pk.State.setup([[], [29, 36]], grill=[21], kept="1234", thrown="5WWW")
    assert bots.expert(behind, RNG) == pk.Keep("5")


@pytest.mark.parametrize("pair", [("greedy", "random"), ("turn_optimal", "greedy")])
def test_the_better_bot_wins(pair):
    assert arena.tournament(pair, games=200, seed=0).intervals[0][0] > 0.5


@pytest.mark.parametrize("bot", bots.BOTS.values())
def test_a_bot_refuses_what_is_not_its_choice(bot):
    with refused(pk.PickominoError, "a bot has nothing to choose: the dice are rolling"):
        bot(pk.State.initial(2).apply(pk.Roll()), RNG)
    with refused(pk.PickominoError, "a bot has nothing to choose: the game is over"):
        bot(pk.State.setup([[], []], grill=[]), RNG)
    with refused(TypeError, "the state must be a State or a Game, not Rules"):
        bot(pk.Rules(), RNG)


@pytest.mark.parametrize("bot", bots.BOTS.values())
def test_a_game_stands_for_its_state(bot):
    game = pk.new_game(2, seed=1).apply(pk.Roll())
    assert bot(game, random.Random(0)) == bot(game.state, random.Random(0))


WITHOUT_NUMPY = """
import sys
sys.modules["numpy"] = None
import pickomino as pk
from pickomino import arena, bots

print(arena.tournament(["random", "greedy"], games=2, seed=0).unfinished)
for bot in (bots.turn_optimal, bots.expert):
    try:
        bot(pk.State.initial(2), None)
    except ModuleNotFoundError as error:
        print("pickomino[ai]" in str(error))
"""


def test_the_simple_bots_need_no_numpy_and_the_others_name_their_extra():
    assert output_of("-c", WITHOUT_NUMPY).split() == ["0", "True", "True"]
