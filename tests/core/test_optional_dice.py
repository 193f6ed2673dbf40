"""Turns that are given by their ending alone."""

import itertools
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import events, testing

from helpers import invariants, referee, refused, rules_with


def sheet(state, **options):
    return pk.Game.from_state(state, manual_dice=True, optional_dice=True, **options)


TURN_STARTS = testing.states(phase=pk.Phase.DECIDE).map(lambda state: attrs.evolve(state, kept=""))


def handfuls(dice):
    """One for each total, with a worm and without. Any handful can be thrown and kept."""
    every = (
        "".join(faces)
        for count in range(1, dice + 1)
        for faces in itertools.combinations_with_replacement(referee.FACES, count)
    )
    return {(referee.points(kept), "W" in kept): kept for kept in every}.values()


HANDFULS = {dice: list(handfuls(dice)) for dice in range(1, 13)}


@given(TURN_STARTS)
def test_the_endings_on_offer_are_exactly_those_that_some_dice_reach(state):
    at = referee.position(state)
    reached = {
        text
        for kept in HANDFULS[state.rules.dice]
        for text in referee.legal(state.rules, at | {"kept": kept})
    }
    if state.rules.penalty_needs_worm:
        reached.remove("bust")
    order = ["roll", *(f"{verb} {n}" for verb in ("steal", "take") for n in range(60, 0, -1))]
    expected = [text for text in [*order, "bust"] if text in reached | {"roll"}]
    assert list(map(str, sheet(state).legal_actions())) == expected
    assert list(map(str, state.possible_endings())) == expected[1:]
    invariants.check_refusals(sheet(state), state)


@given(testing.states())
def test_a_state_ends_its_turn_by_exactly_its_possible_endings(state):
    possible, at = state.possible_endings(), referee.position(state)
    assert bool(possible) <= (state.legal_actions() == (pk.Roll(),))
    for ending in filter(lambda each: isinstance(each, pk.Ending), invariants.candidates(state)):
        if ending in possible:
            after = referee.after(state.rules, at, str(ending))
            assert referee.position(state.end_turn(ending)) == after
        else:
            with pytest.raises(pk.IllegalActionError) as caught:
                state.end_turn(ending)
            assert caught.value.action == ending


@pytest.mark.parametrize("dice", [{"kept": "WWWW4"}, {"rolling": True}, {"thrown": "4444WWWW"}])
def test_a_turn_that_has_begun_does_not_end_without_its_dice(dice):
    message = "cannot take 24: the turn has begun, so its dice decide how it ends"
    with refused(pk.IllegalActionError, message) as caught:
        pk.State.setup([[], []], **dice).end_turn(pk.Take(24))
    assert (caught.value.reason, caught.value.rule) == ("dice_needed", "T1")


def test_only_an_ending_ends_a_turn_and_only_in_an_open_game():
    with refused(TypeError, "an ending must be a Take, Steal or Bust, not Roll"):
        pk.State.initial(2).end_turn(pk.Roll())
    with refused(pk.IllegalActionError, "cannot bust: the game is over"):
        pk.State.setup([[], []], grill=[]).end_turn(pk.Bust())


@given(testing.games(rules=rules_with(penalty_needs_worm=False)), st.randoms())
def test_a_game_stripped_of_its_dice_passes_through_the_same_positions(game, rng):
    noted = sheet(game.start)
    for turn in itertools.islice(game.turns(), 40):
        whole = turn.actions[0] == pk.Roll() and not turn.before.kept
        stripped = whole and isinstance(turn.actions[-1], pk.Ending) and rng.random() < 0.7
        for action in turn.actions[-1:] if stripped else turn.actions:
            noted = noted.apply(action)
        assert noted.state == turn.after
        invariants.check_events(turn.before, list(noted.turns())[-1].events, turn.after)


def test_a_sheet_holds_the_endings_alone():
    start = game = pk.new_game(["Ann", "Bob"], manual_dice=True, optional_dice=True)
    endings = (pk.Take(24), pk.Steal(24), pk.Take(27), pk.Bust())
    for ending in endings:
        game = game.apply(ending)
    assert (game.history, game.ply, game.optional_dice) == (endings, 4, True)
    assert (game.state.stacks, game.state.face_down) == (((27,), ()), (36,))
    assert game.last_events == game.events_since(3)
    assert game.last_events == (
        events.Busted(player=1, reason="not_recorded"),
        events.Returned(player=1, tile=24),
        events.Flipped(player=1, tile=36),
    )
    assert game.last_events[0].describe(game.names) == "Bob busts"
    assert game.undo(3) == game.at(1) == start.apply(pk.Take(24))
    assert pickle.loads(pickle.dumps(game)) == game == game.without_seed()
    assert start != pk.new_game(["Ann", "Bob"], manual_dice=True)


def test_after_a_roll_the_turn_goes_on_as_ever():
    game = pk.new_game(2, manual_dice=True, optional_dice=True)
    for action in (pk.Roll(), pk.Throw("1112222W"), pk.Keep("W")):
        game = game.apply(action)
        assert game.legal_actions() == game.state.legal_actions()
        with pytest.raises(pk.IllegalActionError):
            game.apply(pk.Take(21))
    assert sheet(pk.State.setup([[], []], grill=[])).legal_actions() == ()


def test_a_tile_is_not_on_offer_if_every_total_must_steal():
    rules = pk.Rules(dice=1, tiles={3: 1, 5: 1}, steal="forced")
    game = sheet(pk.State.setup([[], [5]], rules=rules))
    assert game.legal_actions() == (pk.Roll(), pk.Steal(5), pk.Bust())


def test_a_higher_total_takes_the_tile_where_the_nearest_must_steal():
    rules = pk.Rules(dice=2, tiles={3: 1, 5: 1}, steal="forced")
    assert pk.State.setup([[], [5]], rules=rules).end_turn(pk.Take(3)).stacks == ((3,), (5,))


LOW = {"dice": 2, "tiles": {2: 1, 3: 1, 4: 1, 5: 1}}


@pytest.mark.parametrize(
    ("position", "text", "reason", "rule"),
    [
        ({"rules": "jesta"}, "bust", "dice_needed", "V9"),
        ({"stacks": [[], [24]]}, "take 24", "not_on_grill", "C2"),
        ({}, "take 99", "not_on_grill", "C2"),
        ({}, "steal 24", "tile_not_held", "C3"),
        ({"stacks": [[24], []]}, "steal 24", "own_tile", "C3"),
        ({"stacks": [[], [24, 25]]}, "steal 24", "tile_covered", "C3"),
        ({"rules": pk.Rules(**LOW)}, "take 4", "higher_tile_available", "C2"),
        ({"stacks": [[], [3]], "rules": pk.Rules(**LOW)}, "steal 3", "total_not_exact", "C3"),
    ],
)
def test_an_ending_that_no_dice_lead_to(position, text, reason, rule):
    with pytest.raises(pk.IllegalActionError) as caught:
        sheet(pk.State.setup(**{"stacks": [[], []]} | position)).apply(pk.parse_action(text))
    assert (caught.value.reason, caught.value.rule) == (reason, rule)


def test_a_bust_whose_cost_depends_on_the_dice_asks_for_them():
    message = "cannot bust: under these rules its cost depends on the dice, so give them"
    with refused(pk.IllegalActionError, message):
        sheet(pk.State.initial(2, rules="jesta")).apply(pk.Bust())


def test_optional_dice_must_be_manual():
    assert not pk.new_game(2, manual_dice=True).optional_dice
    assert not pk.Game.from_state(pk.State.initial(2), manual_dice=True).optional_dice
    message = "optional dice need manual_dice=True: a seed gives every throw"
    for dice in ({}, {"seed": 1}):
        with refused(pk.PickominoError, message):
            pk.new_game(2, optional_dice=True, **dice)
    with refused(TypeError, "optional_dice must be a bool, not int"):
        pk.new_game(2, manual_dice=True, optional_dice=1)
