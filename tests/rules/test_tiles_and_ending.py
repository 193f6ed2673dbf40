"""Properties for the rules C1 to E4. A test's name starts with its rule's id."""

import attrs
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import Phase, testing

from helpers import of_kind, referee, rules_with, stops
from helpers.situations import busts, ties, total_is_held, with_worm

BOOK_STEAL = {"steal": "optional", "steal_from": "top"}
BOOK_BUST = {
    "give_back": "top",
    "flip_returned": False,
    "flip_without_return": False,
    "penalty_needs_worm": False,
}


@given(stops())
def test_C1_no_tile_without_a_worm(state):
    same_total = attrs.evolve(state, kept=str(state.kept).replace("W", "5"))
    assert of_kind(same_total, pk.Take | pk.Steal | pk.Bust) == [pk.Bust()]


@given(with_worm(take="best", steal="optional"))
def test_C2_the_tile_of_the_total_or_the_next_lower_on_the_grill(state):
    tile = state.total
    while tile and tile not in state.grill:
        tile -= 1
    assert of_kind(state, pk.Take) == ([pk.Take(tile)] if tile else [])


@given(total_is_held(**BOOK_STEAL))
def test_C3_another_players_top_tile_can_be_stolen_exactly(situation):
    state, holder = situation
    assert of_kind(state, pk.Steal) == [pk.Steal(state.total)]
    assert state.apply(pk.Steal(state.total)).stacks[holder] == state.stacks[holder][:-1]


@given(total_is_held(own=True) | total_is_held(covered=True, **BOOK_STEAL))
def test_C3_own_and_covered_tiles_cannot_be_stolen(situation):
    assert not of_kind(situation[0], pk.Steal)


@given(st.integers(2, 5), st.integers(1, 8))
def test_C3_a_total_above_the_highest_tile_equals_no_tile(last_die, worms):
    kept = ("W" * worms).ljust(7, "5")[:7] + str(last_die)
    assert pk.State.setup([[], [36]], kept=kept).legal_actions() == (pk.Take(35),)


@given(total_is_held(take="best", **BOOK_STEAL))
def test_C4_a_steal_can_be_passed_up_for_a_lower_tile_or_a_bust(situation):
    state, holder = situation
    lower = [tile for tile in state.grill if tile < state.total]
    instead = pk.Take(max(lower)) if lower else pk.Bust()
    assert of_kind(state, pk.Take | pk.Bust) == [instead]
    assert state.apply(instead).stacks[holder] == state.stacks[holder]


@given(with_worm().filter(lambda state: of_kind(state, pk.Take | pk.Steal)))
def test_C5_a_won_tile_goes_on_top(state):
    for win in of_kind(state, pk.Take | pk.Steal):
        after = state.apply(win)
        assert after.stacks[state.player] == (*state.stacks[state.player], win.tile)
        assert set(after.grill) == set(state.grill) - {win.tile}
        assert after.face_down == state.face_down


@given(stops(steal="optional", take="best") | stops(steal="optional", take="any_lower"))
def test_C6_stopping_is_a_bust_exactly_where_no_grill_tile_can_be_taken(state):
    can_take = state.has_worm and min(state.grill) <= state.total
    assert (pk.Bust() in state.legal_actions()) == (not can_take)


@given(busts(holding=True, **BOOK_BUST))
def test_B1_a_bust_returns_the_top_tile_face_up(state):
    *rest, top = state.stacks[state.player]
    after = state.apply(pk.Bust())
    assert after.stacks == tuple(
        tuple(rest) if seat == state.player else stack for seat, stack in enumerate(state.stacks)
    )
    assert top in after.grill


@given(busts(holding=True, **BOOK_BUST))
def test_B2_the_highest_grill_tile_is_turned_unless_just_returned(state):
    grill = {*state.grill, state.stacks[state.player][-1]}
    turned = {max(grill)} - {state.stacks[state.player][-1]}
    after = state.apply(pk.Bust())
    assert set(after.grill) == grill - turned
    assert set(after.face_down) == set(state.face_down) | turned


@given(testing.games())
def test_B2_a_turned_tile_stays_down(game):
    assert all(set(turn.before.face_down) <= set(turn.after.face_down) for turn in game.turns())


@given(busts(holding=False, flip_without_return=False))
def test_B3_without_a_tile_nothing_is_returned_or_turned(state):
    after = state.apply(pk.Bust())
    assert (after.grill, after.stacks) == (state.grill, state.stacks)


@given(stops(), st.data())
def test_E1_the_game_ends_with_the_turn_that_empties_the_grill(state, data):
    last = attrs.evolve(state, grill=state.grill[: data.draw(st.integers(1, 2))])
    assert not last.is_terminal()
    for action in last.legal_actions():
        after = last.apply(action)
        over = after.grill == ()
        assert after.is_terminal() == over == (after.phase is Phase.OVER)
        assert bool(after.winners()) == over == (not after.legal_actions())


@given(testing.states())
def test_E2_a_score_is_the_worms_of_the_whole_stack(state):
    assert state.scores() == tuple(sum(map(state.rules.worms, stack)) for stack in state.stacks)


@given(testing.states(phase=Phase.OVER))
def test_E2_the_highest_score_wins(state):
    assert {state.scores()[seat] for seat in state.winners()} == {max(state.scores())}


@given(ties())
def test_E3_among_tied_players_the_highest_tile_wins(situation):
    state, tied = situation
    highest = max(tile for seat in tied for tile in state.stacks[seat])
    assert [highest in state.stacks[seat] for seat in state.winners()] == [True]


@given(rules_with(tie_break="highest_tile"), st.integers(2, 7))
def test_E3_tied_players_without_a_tile_share_the_win(rules, players):
    assert pk.State.setup([[]] * players, grill=[], rules=rules).winners() == (*range(players),)


@given(testing.states())
def test_E4_a_place_is_one_more_than_the_seats_that_would_win_a_duel(state):
    def beats(stack, other):
        duel = {"grill": [], "stacks": [stack, other]}
        return referee.winners(state.rules, duel) == [0]

    ahead = [sum(beats(other, stack) for other in state.stacks) for stack in state.stacks]
    assert state.places() == tuple(1 + count for count in ahead)
