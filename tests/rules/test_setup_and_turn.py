"""Properties for the rules S1 to T5. A test's name starts with its rule's id."""

import math

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import Phase, testing

from helpers import of_kind, referee, stops

throws_on_the_table = testing.states(phase=Phase.KEEP)


@given(st.integers(-2, 10), testing.rules())
def test_S1_two_to_seven_play_and_seat_0_starts(players, rules):
    if 2 <= players <= 7:
        state = pk.new_game(players, rules=rules).state
        assert (state.player, state.stacks) == (0, ((),) * players)
    else:
        with pytest.raises(pk.PickominoError, match="from 2 to 7"):
            pk.new_game(players, rules=rules)


@given(testing.states().filter(lambda state: state.grill), st.data())
def test_S1_the_turn_passes_to_the_next_seat_when_it_ends(state, data):
    action = data.draw(testing.actions(state))
    seats = [*range(len(state.stacks)), 0]
    ends = isinstance(action, pk.Take | pk.Steal | pk.Bust)
    assert state.apply(action).player == seats[state.player + ends]


@given(st.integers(2, 7), st.sampled_from(list(pk.PRESETS)))
def test_S2_sixteen_tiles_start_face_up(players, preset):
    state = pk.State.initial(players, rules=preset)
    assert state.grill == tuple(range(21, 37))
    assert state.face_down == ()
    assert list(map(state.rules.worms, state.grill)) == [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4


@given(st.text("12345W", max_size=8))
def test_S3_of_eight_dice_a_worm_counts_five_and_is_no_five(kept):
    state = pk.State.setup([[], []], kept=kept)
    assert state.dice_left == 8 - len(kept)
    assert state.total == sum(int(die.replace("W", "5")) for die in kept)
    assert state.has_worm == ("W" in kept)
    assert state.kept.count(5) == kept.count("5")


@given(testing.states(rules="standard", phase=Phase.THROW), st.sampled_from(pk.Face))
def test_S3_each_face_comes_up_a_sixth_of_the_time(state, face):
    mean = math.fsum(chance * throw.dice.count(face) for throw, chance in state.chance_outcomes())
    assert mean == pytest.approx(state.dice_left / 6)


@given(testing.states(phase=Phase.DECIDE), st.integers(0, 99))
def test_T1_a_turn_begins_with_a_roll_of_all_dice(state, seed):
    start = attrs.evolve(state, kept="")
    assert start.legal_actions() == (pk.Roll(),)
    assert len(pk.Game.from_state(start, seed=seed).apply(pk.Roll()).state.thrown) == (
        state.rules.dice
    )


@given(stops().filter(lambda state: of_kind(state, pk.Roll)), st.integers(0, 99))
def test_T1_later_rolls_use_the_dice_not_kept(state, seed):
    rest = state.rules.dice - len(state.kept)
    assert {len(throw.dice) for throw in state.apply(pk.Roll()).legal_actions()} == {rest}
    after = pk.Game.from_state(state, seed=seed).apply(pk.Roll()).state
    assert (after.kept, len(after.thrown)) == (state.kept, rest)


@given(throws_on_the_table.filter(lambda state: set(state.thrown) - set(state.kept)))
def test_T2_all_dice_of_one_new_face_must_be_kept(state):
    new_faces = sorted(set(state.thrown) - set(state.kept))
    assert state.legal_actions() == tuple(map(pk.Keep, new_faces))
    for face in new_faces:
        after = state.apply(pk.Keep(face))
        assert after.kept == pk.Dice([*state.kept, *(die for die in state.thrown if die == face)])
        assert not after.thrown


@given(stops().filter(lambda state: state.dice_left), st.data())
def test_T3_a_throw_of_kept_faces_is_a_bust(state, data):
    thrown = [data.draw(st.sampled_from(list(state.kept))) for _ in range(state.dice_left)]
    dead = attrs.evolve(state, thrown=thrown)
    assert dead.legal_actions() == (pk.Bust(),)
    assert dead.events(pk.Bust())[0].reason == "dead_throw"
    assert dead.apply(pk.Bust()).scores()[state.player] <= state.scores()[state.player]


@given(stops().filter(lambda state: state.dice_left and len(set(state.kept)) < 6))
def test_T4_after_keeping_one_may_roll_or_stop_whatever_is_in_reach(state):
    assert state.apply(pk.Roll()).is_chance()
    assert of_kind(state, pk.Take | pk.Steal | pk.Bust)


@given(stops(), st.booleans(), st.data())
def test_T5_no_roll_without_dice_or_with_all_faces_kept(state, all_faces, data):
    dice = state.rules.dice
    if all_faces and dice >= 6:
        kept = referee.FACES + data.draw(st.text(referee.FACES, max_size=dice - 6))
    else:
        kept = data.draw(st.text(referee.FACES, min_size=dice, max_size=dice))
    stuck = attrs.evolve(state, kept=kept)
    assert stuck.legal_actions() == tuple(of_kind(stuck, pk.Take | pk.Steal | pk.Bust)) != ()
