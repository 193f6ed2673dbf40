"""Odds, bots and the arena under house rules, and all that refuses them."""

import functools
import pickle
import random

import attrs
import pytest
from house_rules import VARIANTS
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import arena, bots, odds, review, testing
from pickomino.batch import Batch
from pickomino.envs.encoding import Encoding

from helpers import fewer_examples, refused
from helpers.house import EXAMPLES, house_rule, housed, under
from helpers.search import close, expectimax, followed, worth_for

SAFE, FAT = EXAMPLES[:2]
OPEN = st.sampled_from([pk.Phase.DECIDE, pk.Phase.THROW, pk.Phase.KEEP])


def few_dice(**options):
    """Small enough for a naive search of the whole turn."""
    tiles = st.dictionaries(st.integers(5, 15), st.integers(1, 4), min_size=1, max_size=6)
    return st.builds(
        lambda rules, tiles: attrs.evolve(rules, dice=3, tiles=tiles, **options),
        testing.rules(),
        tiles,
    )


def positions(rules):
    return OPEN.flatmap(lambda phase: testing.states(rules=rules, phase=phase))


def by_notes(state):
    return random.Random(f"{state.stacks} {state.player} {state.notes}").uniform(-5, 5)


def check_against_a_naive_search(state, objective):
    of_state, of_action = expectimax(worth_for(objective))
    assert odds.value(state, objective) == close(of_state(state))
    for advice in odds.advise(state, objective):
        assert advice.value == close(of_action(state, advice.action))


@given(positions(housed(few_dice())), st.sampled_from(["worms", "lead", by_notes]))
def test_values_under_any_house_rules_agree_with_a_naive_search(state, objective):
    check_against_a_naive_search(state, objective)


@fewer_examples
@given(positions(housed(few_dice())))
def test_outcomes_are_those_of_following_the_advice(state):
    chances = followed("lead")
    for advice in odds.advise(state, "lead"):
        assert dict(advice.outcomes) == close(chances(state, advice.action))


@fewer_examples
@given(positions(housed(few_dice())), st.integers(-2, 18), st.booleans())
def test_reach_goes_by_the_total_and_the_worm_of_the_house_rules(state, total, exactly):
    def hit(state, _):
        enough = state.total == total if exactly else state.total >= total
        return float(enough and state.has_worm and not state.thrown)

    assert odds.reach(state, total, exactly=exactly) == close(expectimax(hit)[0](state))


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.house_rules[0].name)
def test_each_example_with_all_its_dice_agrees_with_a_naive_search(rules):
    table = pk.State.setup([[22], [26], [24]], rules=rules, notes={"safe 1": 26, "bonus 0": 1})
    for kept in ("222", "WWW", "33W", "11W"):
        check_against_a_naive_search(attrs.evolve(table, kept=kept), "lead")


@pytest.mark.parametrize(
    ("option", "allows"),
    [
        ({}, lambda state, ending: True),
        ({"steal": "never"}, lambda state, ending: isinstance(ending, pk.Take)),
        ({"take": "exact"}, lambda state, ending: ending.tile == state.total),
    ],
)
def test_an_option_restated_as_a_house_rule_has_the_same_odds(option, allows):
    built_in = pk.State.setup([[22], [26], [24]], thrown="1233455W", rules=pk.Rules(**option))
    restated = attrs.evolve(built_in, rules=under(house_rule(allows=allows)))
    for ours, theirs in zip(*(odds.advise(s, "lead") for s in (restated, built_in)), strict=True):
        assert (ours.action, ours.value) == (theirs.action, close(theirs.value))
        assert dict(ours.outcomes) == close(dict(theirs.outcomes))


def test_the_solver_asks_no_rule_about_an_ending_that_cannot_happen():
    def after(state, ending, usual):
        assert ending in state.legal_actions() or (state.kept and state.dice_left)
        return usual

    rules = under(house_rule(after=after), dice=1, tiles={5: 1})
    assert odds.value(pk.State.initial(2, rules=rules)) == close(1 / 6)


@fewer_examples
@given(positions(housed(few_dice())).filter(lambda state: not state.rolling), st.randoms())
def test_every_bot_obeys_and_the_expert_plays_for_the_lead(state, rng):
    choices = {name: bot(state, rng) for name, bot in bots.BOTS.items()}
    assert set(choices.values()) <= set(state.legal_actions())
    assert choices["expert"] == choices["turn_optimal"] == odds.advise(state, "lead")[0].action


def test_a_tournament_counts_the_scores_of_the_house_rules():
    rule = house_rule(scores=lambda state, usual: [-7, 100])
    result = arena.tournament(["greedy", "greedy"], games=1, seed=1, rules=under(rule))
    assert (result.wins, result.mean_scores) == ((0, 1), (-7, 100))


def test_a_failing_house_rule_is_not_blamed_on_the_bot():
    game = pk.new_game(2, rules=under(house_rule(after=lambda *_: None)), seed=1)
    for bot in ("greedy", "turn_optimal"):
        with pytest.raises(pk.PickominoError, match=r"^the house rule 'test' failed in after"):
            arena.play(game, [bot, bot])


def test_advice_under_house_rules_is_a_value():
    advice = odds.advise(pk.State.initial(2, rules=under(FAT, dice=2, tiles={7: 1})))
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.parametrize("grill", [[21], []])
def test_all_that_cannot_follow_a_house_rule_says_why(grill):
    state = pk.State.setup([[], []], grill=grill, rules=under(FAT))
    to_win = [functools.partial(ask, objective="win") for ask in (odds.value, odds.advise)]
    for ask in (odds.win_chances, *to_win):
        message = "cannot follow the house rule 'fat-worms': they were learned without it"
        with refused(pk.PickominoError, f"winning chances {message}"):
            ask(state)
    for what, call in [
        ("a review", lambda: review.analyse(pk.Game.from_state(state))),
        ("a batch", lambda: Batch(1, 2, rules=state.rules)),
        ("a batch", lambda: Batch.from_states([state])),
        ("an environment", lambda: Encoding(2, state.rules)),
    ]:
        with pytest.raises(pk.PickominoError, match=f"^{what} cannot follow .*'fat-worms': ."):
            call()


def test_hints_go_by_the_lead_under_house_rules():
    assert odds.hint_objective(pk.new_game(2, rules="quick")) == "win"
    assert odds.hint_objective(pk.State.initial(2, rules=under(FAT))) == "lead"


def test_a_score_beyond_floats_is_a_clear_error():
    rule = house_rule(scores=lambda state, usual: [score * 10**400 for score in usual])
    with refused(pk.PickominoError, "a house rule gives a score too large for a float"):
        odds.value(pk.State.initial(2, rules=under(rule, dice=1, tiles={5: 1})))
