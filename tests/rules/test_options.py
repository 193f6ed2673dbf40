"""Properties for the options V1 to V10. A test's name starts with its option's id."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk

from helpers import of_kind, refused, stops
from helpers.situations import busts, ties, total_is_held, with_worm


def but(state, **options):
    return attrs.evolve(state, rules=attrs.evolve(state.rules, **options))


@given(st.integers(-1, 14), st.integers(0, 99))
def test_V1_one_to_twelve_dice(dice, seed):
    if 1 <= dice <= 12:
        game = pk.new_game(2, rules=pk.Rules(dice=dice, tiles={5: 1}), seed=seed)
        assert len(game.apply(pk.Roll()).state.thrown) == dice
    else:
        with pytest.raises(pk.InvalidRulesError, match="dice must be from 1 to 12"):
            pk.Rules(dice=dice, tiles={5: 1})


@given(st.integers(1, 12), st.data())
def test_V2_the_given_tiles_start_on_the_grill_and_score_their_worms(dice, data):
    tiles = data.draw(st.dictionaries(st.integers(1, 5 * dice), st.integers(1, 99), min_size=1))
    rules = pk.Rules(dice=dice, tiles=tiles)
    assert pk.State.initial(2, rules=rules).grill == tuple(sorted(tiles))
    assert pk.State.setup([list(tiles), []], rules=rules).scores() == (sum(tiles.values()), 0)


@given(st.integers(1, 12), st.integers(1, 3))
def test_V2_a_tile_that_nobody_can_reach_is_refused(dice, beyond):
    assert pk.Rules(dice=dice, tiles={1: 1, 5 * dice: 99}).worms(5 * dice) == 99
    for tile in (5 * dice + beyond, 1 - beyond):
        with pytest.raises(pk.InvalidRulesError):
            pk.Rules(dice=dice, tiles={2: 1, tile: 1})


@given(with_worm(take="any_lower", steal="optional"))
def test_V3_any_grill_tile_up_to_the_total(state):
    takes = [pk.Take(tile) for tile in reversed(state.grill) if tile <= state.total]
    assert of_kind(state, pk.Take) == takes


@given(with_worm(take="exact", steal="optional"))
def test_V3_only_the_grill_tile_of_the_exact_total_or_else_a_bust(state):
    expected = pk.Take(state.total) if state.total in state.grill else pk.Bust()
    assert of_kind(state, pk.Take | pk.Bust) == [expected]


@given(st.integers(1, 4))
def test_V3_exact_refuses_a_tile_below_a_single_worm(tile):
    assert pk.Rules(take="exact", tiles={5: 1}).tiles == {5: 1}
    message = f"tile {tile} can never be won with take='exact': a worm alone counts 5"
    with refused(pk.InvalidRulesError, message):
        pk.Rules(take="exact", tiles={tile: 1, 21: 1})


@given(total_is_held(steal="forced"))
def test_V4_a_forced_steal_leaves_no_take_or_bust(situation):
    state, _ = situation
    rolls = of_kind(but(state, steal="optional"), pk.Roll)
    assert state.legal_actions() == (*rolls, pk.Steal(state.total))


@given(stops(steal="optional").filter(lambda state: not of_kind(state, pk.Steal)))
def test_V4_without_a_possible_steal_the_option_changes_nothing(state):
    for steal in ("forced", "never"):
        assert but(state, steal=steal).legal_actions() == state.legal_actions()


@given(total_is_held(steal="never"))
def test_V4_never_removes_the_steal_alone(situation):
    state, _ = situation
    others = of_kind(but(state, steal="optional"), pk.Roll | pk.Take | pk.Bust)
    assert list(state.legal_actions()) == others


@given(total_is_held(covered=True, steal="optional", steal_from="anywhere"))
def test_V5_a_covered_tile_is_stolen_and_the_rest_keeps_its_order(situation):
    state, holder = situation
    after = state.apply(pk.Steal(state.total))
    assert after.stacks[holder] == tuple(t for t in state.stacks[holder] if t != state.total)
    assert after.stacks[state.player][-1] == state.total


@given(busts(holding=True, give_back="highest", flip_returned=False, penalty_needs_worm=False))
def test_V6_the_highest_tile_is_returned_and_the_rest_keeps_its_order(state):
    own, after = state.stacks[state.player], state.apply(pk.Bust())
    assert after.stacks[state.player] == tuple(tile for tile in own if tile != max(own))
    assert max(own) in after.grill


@given(busts(give_back="nothing", flip_without_return=False))
def test_V6_nothing_is_returned_and_so_nothing_is_turned(state):
    after = state.apply(pk.Bust())
    assert (after.grill, after.stacks) == (state.grill, state.stacks)
    assert [type(event) for event in state.events(pk.Bust())] == [pk.events.Busted]


@given(busts(give_back="nothing", flip_without_return=True, penalty_needs_worm=False))
def test_V6_with_V8_nothing_is_returned_but_the_highest_tile_is_turned(state):
    after = state.apply(pk.Bust())
    assert (after.grill, after.stacks) == (state.grill[:-1], state.stacks)


@given(
    busts(holding=True, give_back="top", flip_returned=True, penalty_needs_worm=False)
    | busts(holding=True, give_back="highest", flip_returned=True, penalty_needs_worm=False)
)
def test_V7_the_highest_grill_tile_is_turned_even_if_just_returned(state):
    after = state.apply(pk.Bust())
    (returned,) = set(state.stacks[state.player]) - set(after.stacks[state.player])
    assert list(after.grill) == sorted([*state.grill, returned])[:-1]


@given(busts(holding=False, flip_without_return=True, penalty_needs_worm=False))
def test_V8_the_highest_grill_tile_is_turned_with_none_to_return(state):
    after = state.apply(pk.Bust())
    assert (after.grill, after.stacks) == (state.grill[:-1], state.stacks)


@given(busts(worm=False, penalty_needs_worm=True), st.booleans())
def test_V9_a_bust_without_a_worm_is_free_whatever_V8_says(state, flip_without_return):
    after = but(state, flip_without_return=flip_without_return).apply(pk.Bust())
    assert (after.grill, after.stacks) == (state.grill, state.stacks)


@given(busts(worm=True, penalty_needs_worm=True))
def test_V9_a_bust_with_a_worm_costs_the_usual(state):
    usual = but(state, penalty_needs_worm=False).apply(pk.Bust())
    assert state.apply(pk.Bust()) == but(usual, penalty_needs_worm=True)


@given(ties(tie_break="shared"))
def test_V10_all_with_the_top_score_win(situation):
    state, tied = situation
    assert list(state.winners()) == tied
