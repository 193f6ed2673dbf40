"""Dice, re-throws, endings and places, and the five examples of them."""

import random

import attrs
import pytest
from house_rules import LastRound, NinthDie, OneRethrow, ThreeWormsSteal, TwoTeams
from hypothesis import given

import pickomino as pk
from pickomino import Bust, Keep, Roll, State, Steal, Take, Throw, events, testing

from helpers import fewer_examples, house_referee, invariants, referee, refused, sensible
from helpers.house import house_rule, housed, under

EXAMPLES = [ThreeWormsSteal(), OneRethrow(), NinthDie(), TwoTeams(), LastRound(5)]
TWO_RETHROWS = house_rule(rethrows=lambda state, usual: 2)


def offering(*endings, name="test"):
    return house_rule(name, endings=lambda state, usual: endings)


def refusal(state, action):
    with pytest.raises(pk.IllegalActionError) as caught:
        state.apply(action)
    return caught.value.reason, caught.value.rule


@pytest.mark.parametrize("mix", range(1, 2 ** len(EXAMPLES)))
def test_every_mix_of_the_examples_plays_as_the_naive_referee_does(mix):
    rng = random.Random(mix)
    chosen = [rule for bit, rule in enumerate(EXAMPLES) if mix >> bit & 1]
    rules = attrs.evolve(rng.choice(list(pk.PRESETS.values())), house_rules=chosen)
    state = State.initial(rng.randint(2, 5), rules=rules)
    at = house_referee.start(state)
    for _ in range(300):
        assert referee.position(state).items() <= at.items()
        assert state.rethrown == at["rethrown"]
        assert list(state.scores()) == house_referee.scores(rules, at)
        assert list(state.places()) == house_referee.places(rules, at)
        if state.is_terminal():
            break
        assert len(state.kept) + state.dice_left == house_referee.dice(rules, at)
        if state.is_chance():
            action = state.sample_throw(rng)
        else:
            assert list(map(str, state.legal_actions())) == house_referee.legal(rules, at)
            action = rng.choice([sensible(state, rng)] * 4 + [rng.choice(state.legal_actions())])
        state, at = state.apply(action), house_referee.after(rules, at, str(action))


@given(testing.states(rules=housed()))
def test_under_any_rules_a_state_accepts_its_legal_actions_and_explains_the_others(state):
    legal = state.legal_actions()
    assert len(set(legal)) == len(legal)
    assert state.is_terminal() == (not legal)
    for action in invariants.candidates(state):
        try:
            state.apply(action)
        except pk.IllegalActionError as error:
            assert action not in legal
            if instead := error.details.get("instead"):
                assert {Take(instead), Steal(instead)} & set(legal)
        else:
            assert action in legal
    first = tuple(seat for seat, place in enumerate(state.places()) if place == 1)
    assert state.winners() == (first if state.is_terminal() else ())


@fewer_examples
@given(testing.games(rules=housed()))
def test_a_game_under_any_rules_replays_without_its_seed(game):
    assert game.without_seed().state == game.moments()[-1].state == game.state


def test_the_dice_are_those_of_the_turns_start_for_the_whole_turn():
    rule = house_rule(dice=lambda state, usual: 2 + len(state.kept) + state.player)
    state = State.initial(2, rules=under(rule)).apply(Roll())
    assert refusal(state, Throw("111")) == ("wrong_dice_count", "T1")
    assert len(state.chance_outcomes()) == 21
    state = state.apply(Throw("12")).apply(Keep(1)).apply(Roll()).apply(Throw("2")).apply(Keep(2))
    assert (state.dice_left, state.legal_actions()) == (0, (Bust(),))
    assert state.apply(Bust()).dice_left == 3
    with refused(pk.InvalidStateError, "3 dice are kept, but the game has 2"):
        attrs.evolve(state, kept="123")


def test_no_rule_is_asked_about_a_turn_after_the_last():
    rule = house_rule(dice=lambda *_: 1 // 0, rethrows=lambda *_: 1 // 0)
    over = State.setup([[], []], grill=[], rules=under(rule))
    assert (over.dice_left, over.rethrows_left) == (8, 0)


def test_a_seed_throws_the_turns_dice_and_counts_a_discarded_throw():
    nine = pk.new_game(2, seed=7, rules=pk.Rules(dice=9)).apply(Roll())
    first = nine.state.thrown
    # The second throw of nine dice, by way of a first turn that ends at once.
    second = nine.apply(nine.legal_actions()[0]).apply(Bust()).apply(Roll()).state.thrown
    rules = under(TWO_RETHROWS, house_rule("nine", dice=lambda state, usual: 9))
    game = pk.new_game(2, seed=7, rules=rules).apply(Roll()).apply(Roll())
    assert game.history == (Roll(), Throw(first), Roll(), Throw(second))
    assert (game.state.rethrown, game.undo().state.rethrown) == (1, 0)
    assert game.last_events == (
        events.Rethrew(player=0, dice=first),
        events.Rolled(player=0, dice=second),
    )


def test_a_rethrow_comes_first_discards_the_throw_and_is_counted_over_the_turn():
    state = State.setup([[], []], kept="WWWW44", thrown="4W", rules=under(TWO_RETHROWS))
    assert state.legal_actions() == (Roll(), Bust())
    again = state.apply(Roll())
    assert again == attrs.evolve(state, thrown="", rolling=True, rethrown=1)
    assert "rethrown=1" in repr(again)
    state = again.apply(Throw("12"))
    assert state.legal_actions() == (Roll(), Keep(1), Keep(2))
    state = state.apply(Keep(1)).apply(Roll()).apply(Throw("1"))
    assert (state.rethrown, state.rethrows_left) == (1, 1)
    state = state.apply(Roll()).apply(Throw("1"))
    assert (state.rethrows_left, state.legal_actions()) == (0, (Bust(),))
    assert refusal(state, Roll()) == ("dead_throw", "T3")
    assert (state.apply(Bust()).rethrown, state.apply(Bust()).rethrows_left) == (0, 2)


@pytest.mark.parametrize(
    ("position", "most"),
    [
        ({"rethrown": 3, "kept": "1", "rules": under(TWO_RETHROWS)}, 2),
        ({"rethrown": -1, "kept": "1", "rules": under(TWO_RETHROWS)}, 2),
        ({"rethrown": 1, "rules": under(TWO_RETHROWS)}, 0),
        ({"rethrown": 1, "kept": "1"}, 0),
    ],
)
def test_more_rethrows_than_there_can_have_been(position, most):
    message = f"rethrown cannot be {position['rethrown']}: this turn can have had {most} at most"
    with refused(pk.InvalidStateError, message):
        State.setup([[], []], **position)


def test_endings_come_once_each_and_in_the_published_order():
    rule = offering(Bust(), Take(21), Steal(22), Take(36), Steal(30), Take(21))
    state = State.setup([[], [22, 30]], kept="1", rules=under(rule))
    assert state.legal_actions() == (Roll(), Steal(30), Steal(22), Take(36), Take(21), Bust())
    assert state.events(Steal(22)) == (events.Stole(player=0, tile=22, victim=1),)
    assert state.apply(Steal(22)).stacks == ((22,), (30,))
    assert attrs.evolve(state, thrown="1" * 7).legal_actions() == (Bust(),)


def test_allows_shapes_what_endings_is_given_and_not_what_it_adds():
    def endings(state, usual):
        assert usual == (Take(22),)
        return [*usual, Steal(24)]

    forbidding = house_rule("forbidding", allows=lambda state, ending: ending.tile < 23)
    rules = under(house_rule(endings=endings), forbidding)
    state = State.setup([[], [24]], kept="WWWW4", rules=rules)
    assert state.legal_actions() == (Roll(), Steal(24), Take(22))


@pytest.mark.parametrize(
    ("kept", "options", "action", "cause"),
    [
        ("WWWW4", {}, Take(23), ("house_rule", "test")),
        ("WWWW4", {}, Steal(24), ("house_rule", "test")),
        ("1", {}, Bust(), ("house_rule", "test")),
        # The usual causes would point to an ending that the rule has removed.
        ("WWWW4", {}, Bust(), ("house_rule", "test")),
        ("WWWW4", {}, Take(21), ("house_rule", "test")),
        ("WWWW4", {"steal": "forced"}, Take(21), ("house_rule", "test")),
        ("WWWW4", {}, Take(25), ("total_too_low", "C2")),
        ("WWWW4", {}, Take(24), ("not_on_grill", "C2")),
        ("1", {}, Take(21), ("no_worm", "C1")),
    ],
)
def test_a_refusal_names_the_rule_that_removed_an_ending(kept, options, action, cause):
    rules = under(offering(Take(35)), offering(Take(36), name="later"), **options)
    assert refusal(State.setup([[], [24]], kept=kept, rules=rules), action) == cause


def test_a_bust_beside_a_tile_says_that_it_was_passed_up():
    state = State.setup([[], []], kept="WWWW4", rules=under(offering(Take(24), Bust())))
    (busted,) = state.events(Bust())
    assert busted.describe(["Ann", "Bob"]) == "Ann busts: the tile was passed up"


@pytest.mark.parametrize(
    ("places", "rule", "sentence"),
    [
        ((3, 2, 1), "test", 'Cy wins by the house rule test: "A rule under test."'),
        ((1, 2, 2), "test", 'Ann wins by the house rule test: "A rule under test."'),
        ((1, 2, 1), "test", 'Ann and Cy win by the house rule test: "A rule under test."'),
        ((3, 1, 2), None, "Bob wins with 1 worm: the highest tile breaks the tie"),
    ],
)
def test_winners_follow_the_places_and_the_last_event_says_why(places, rule, sentence):
    rules = under(house_rule(places=lambda state, usual: places))
    state = State.setup([[], [22], []], grill=[21], kept="WWWW1", rules=rules)
    over = state.events(Take(21))[-1]
    assert over.winners == state.apply(Take(21)).winners()
    assert (over.rule, over.describe(["Ann", "Bob", "Cy"])) == (rule, sentence)


def test_a_winner_with_fewer_worms_is_told_with_their_own():
    over = events.GameOver(scores=(9, 2, 2), winners=(1,))
    assert over.describe(["Ann", "Bob", "Cy"]) == "Bob wins with 2 worms"


def test_the_example_of_three_worms():
    state = State.setup([[21], [30, 25], [], [36]], kept="WWW", rules=under(ThreeWormsSteal()))
    assert state.legal_actions() == (Roll(), Steal(36), Steal(25), Bust())
    assert attrs.evolve(state, kept="WW5").legal_actions() == (Roll(), Bust())


def test_the_example_of_one_rethrow():
    state = State.setup([[], []], kept="1", rethrown=1, rules=under(OneRethrow())).apply(Bust())
    assert state.rethrows_left == 1
    assert attrs.evolve(state, kept="1").apply(Bust()).rethrows_left == 0


@pytest.mark.parametrize(
    ("stacks", "dice"),
    [([[], [], []], [8, 8, 8]), ([[], [21], []], [9, 8, 9]), ([[22], [21], [36]], [8, 9, 8])],
)
def test_the_example_of_the_ninth_die(stacks, dice):
    rules = under(NinthDie())
    assert [State.setup(stacks, player=seat, rules=rules).dice_left for seat in range(3)] == dice


def test_the_example_of_two_teams():
    over = State.setup([[29], [36], [25], []], grill=[], rules=under(TwoTeams()))
    assert (over.scores(), over.places(), over.winners()) == ((5, 4, 5, 4), (1, 3, 1, 3), (0, 2))
    tied = attrs.evolve(over, stacks=[[29], [36], [25], [21]])
    assert (tied.scores(), tied.winners()) == ((5, 5, 5, 5), (1, 3))


def test_the_example_of_the_last_round():
    state = State.initial(3, rules=under(LastRound(2)))
    for _ in range(6):
        assert not state.is_terminal()
        state = attrs.evolve(state, kept="1").apply(Bust())
    assert state.is_terminal()


def test_a_rule_that_counts_the_dice_sees_the_turns_rethrows():
    fine = house_rule("fine", total=lambda state, usual: usual - state.rethrown)
    state = State.setup([[], []], kept="WWWWW", rethrown=2, rules=under(TWO_RETHROWS, fine))
    assert (state.total, state.legal_actions()) == (23, (Roll(), Take(23)))
