"""The solver against published figures, and against a naive search on the public API."""

import functools
import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import attrs
import house_rules
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import odds, testing

from helpers import refused
from helpers.search import close, expectimax, followed, worth_for

START = pk.State.initial(2)


def test_the_expected_worms_published_by_teun_heckmeck():
    assert odds.value(START) == close(1.6447296740400994)


def test_the_first_throw_published_by_adrien_obrecht():
    state = attrs.evolve(START, thrown="1333445W")
    assert odds.value(state) == close(1.3847052945245566)
    assert odds.advise(state)[0].action == pk.Keep(4)


@pytest.mark.parametrize(
    ("total", "exactly", "chance"),
    [(21, False, 0.8930267372), (29, False, 0.3462932871), (24, True, 0.3750601884)],
)
def test_the_totals_published_by_adrien_obrecht(total, exactly, chance):
    assert odds.reach(START, total, exactly=exactly) == close(chance)


def test_a_last_die_worked_out_on_paper():
    # 1, 2, 3 give 33, 34, 35. A 4, a 5 or a worm is dead and costs the 29.
    state = pk.State.setup([[29], []], kept="44455WW")
    take, roll = odds.advise(state)
    assert (take.action, take.value, take.bust_chance) == (pk.Take(32), 3, 0)
    assert (roll.action, roll.value) == (pk.Roll(), close(4 / 2 - 3 / 2))
    sixth = dict.fromkeys(map(pk.Take, (33, 34, 35)), 1 / 6)
    assert dict(roll.outcomes) == close(sixth | {pk.Bust(): 1 / 2})


@pytest.mark.parametrize(("players", "lead"), [(2, 4), (3, 3), (5, 2.5)])
def test_a_steal_also_counts_for_the_lead_by_the_others_mean(players, lead):
    state = pk.State.setup([[], [26]] + [[]] * (players - 2), kept="WWW11333")
    assert [(a.action, a.value) for a in odds.advise(state, "lead")] == [
        (pk.Steal(26), lead),
        (pk.Take(25), 2),
    ]


def arbitrary(state):
    return random.Random(f"{state.grill} {state.stacks} {state.player}").uniform(-5, 5)


@st.composite
def late_in_a_turn(draw):
    """Any unfinished position, with dice kept until four or fewer are left."""
    phase = draw(st.sampled_from([pk.Phase.DECIDE, pk.Phase.THROW, pk.Phase.KEEP]))
    state = draw(testing.states(phase=phase))
    extra = max(state.dice_left - 4, 0)
    more = draw(st.text("345WW", min_size=extra, max_size=extra))
    return attrs.evolve(state, kept=f"{state.kept}{more}", thrown=str(state.thrown)[extra:])


OBJECTIVES = st.sampled_from(["worms", "lead", arbitrary])


@given(late_in_a_turn(), OBJECTIVES)
def test_values_agree_with_a_naive_search(state, objective):
    of_state, of_action = expectimax(worth_for(objective))
    assert odds.value(state, objective) == close(of_state(state))
    advice = odds.advise(state, objective)
    assert sorted(str(a.action) for a in advice) == sorted(map(str, state.legal_actions()))
    values = [a.value for a in advice]
    assert values == close([of_action(state, a.action) for a in advice])
    assert values == close(sorted(values, reverse=True))


@given(late_in_a_turn(), OBJECTIVES)
def test_outcomes_are_those_of_following_the_advice(state, objective):
    chances = followed(objective)
    extra = max(state.dice_left - 2, 0)
    state = attrs.evolve(state, kept=f"{state.kept}{'W' * extra}", thrown=str(state.thrown)[extra:])
    for advice in odds.advise(state, objective):
        assert dict(advice.outcomes) == close(chances(state, advice.action))
        assert advice.bust_chance == advice.outcomes.get(pk.Bust(), 0)


@given(testing.states(rules=st.sampled_from(["standard", "quick"]).map(pk.PRESETS.get)))
def test_the_outcomes_of_a_whole_turn_add_up_to_its_value(state):
    worms, own = state.rules.tiles, state.stacks[state.player]
    bust = -worms[own[-1]] if own else 0
    for advice in odds.advise(state)[:6]:
        assert math.fsum(advice.outcomes.values()) == close(1)
        gains = [
            p * (bust if e == pk.Bust() else worms[e.tile]) for e, p in advice.outcomes.items()
        ]
        assert sum(gains) == close(advice.value)


@given(late_in_a_turn(), st.integers(-3, 12), st.booleans())
def test_reach_agrees_with_a_naive_search(state, more, exactly):
    total = state.total + more

    def hit(state, _):
        enough = state.total == total if exactly else state.total >= total
        return float(enough and state.has_worm and not state.thrown)

    assert odds.reach(state, total, exactly=exactly) == close(expectimax(hit)[0](state))


def test_stopping_comes_first_where_rolling_gains_nothing():
    hopeless = pk.State.setup([[], []], grill=[36], kept="11111")
    assert [advice.action for advice in odds.advise(hopeless)] == [pk.Bust(), pk.Roll()]


def test_a_finished_game():
    end = pk.State.setup([[21], []], grill=[])
    assert (odds.value(end), odds.reach(end, 21), odds.advise(end)) == (0, 0, ())
    assert odds.value(end, lambda state: state.scores()[0]) == 1


def test_a_function_may_change_its_mind():
    worth = [1]
    objective = lambda _: worth[0]  # noqa: E731
    assert odds.value(START, objective) == close(1)
    worth[0] = 2
    assert odds.value(START, objective) == close(2)


def test_threads_do_not_disturb_each_other():
    totals = list(range(5, 41)) * 10
    with ThreadPoolExecutor(4) as pool:
        chances = list(pool.map(functools.partial(odds.reach, START), totals))
    assert chances == [odds.reach(START, total) for total in totals]


def test_advice_is_a_value():
    advice = odds.advise(START)
    twin = pickle.loads(pickle.dumps(advice))
    assert (twin, hash(twin)) == (advice, hash(advice))


def test_a_game_stands_for_its_state():
    game = pk.new_game(2, seed=1).apply(pk.Roll())
    for ask in (odds.value, odds.advise, odds.win_chances, lambda at: odds.reach(at, 25)):
        assert ask(game) == ask(game.state)


def test_bad_arguments():
    with refused(pk.PickominoError, "there is no objective 'leed': did you mean 'lead'?"):
        odds.value(START, "leed")
    with refused(TypeError, "the objective must be a name or a function, not int"):
        odds.advise(START, 1)
    with refused(TypeError, "the state must be a State or a Game, not Rules"):
        odds.advise(pk.Rules())
    with refused(TypeError, "the total must be an integer, not float"):
        odds.reach(START, 21.0)
    with refused(TypeError, "what the objective returns must be a number, not NoneType"):
        odds.value(START, lambda _: None)
    with refused(pk.PickominoError, "the objective must return a finite number, not nan"):
        odds.value(START, lambda _: math.nan)
    with refused(pk.PickominoError, "the objective returned a number too large for a float"):
        odds.value(START, lambda _: 10**400)


def test_a_rethrow_that_is_already_used_is_not_charged_again():
    rules = pk.Rules(house_rules=[house_rules.OneRethrow()])
    used_now = pk.State.setup([[], []], kept="WWWW4", rules=rules, rethrown=1)
    take = next(each for each in odds.advise(used_now, "standing") if each.action == pk.Take(24))
    # The tile has one worm, and the rival's saved re-throw is worth less at a smaller grill.
    assert take.value == pytest.approx(1 + 2 / 3 * (16**0.5 - 15**0.5))
