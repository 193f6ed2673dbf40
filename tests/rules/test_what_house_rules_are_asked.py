"""A house rule is asked about the move in hand, and about none that the usual rules forbid."""

import attrs
import pytest

from pickomino import Bust, Roll, State, Take, events

from helpers.house import house_rule, under


def test_no_rule_is_asked_about_stealing_ones_own_tile():
    def allows(state, ending):
        assert isinstance(ending, Take)
        return True

    state = State.setup([[24], []], kept="WWWW4", rules=under(house_rule(allows=allows)))
    assert state.legal_actions() == (Roll(), Take(23))


def test_a_rule_that_acts_on_one_kind_of_ending_is_an_event_of_that_kind_alone():
    def again_after_a_take(state, ending, usual):
        return attrs.evolve(usual, player=state.player) if isinstance(ending, Take) else usual

    state = State.setup([[], []], kept="WWWW4", rules=under(house_rule(after=again_after_a_take)))
    ruled = events.Ruled(player=0, rule="test")
    assert ruled in state.events(Take(24))
    assert ruled not in attrs.evolve(state, kept="1").events(Bust())


@pytest.mark.parametrize(("kept", "stack"), [("W", (30,)), ("1", ())])
def test_the_worm_that_makes_a_bust_costly_is_the_one_that_a_rule_gives(kept, stack):
    reverse = house_rule(has_worm=lambda state, usual: not usual)
    state = State.setup([[30], []], kept=kept, rules=under(reverse, penalty_needs_worm=True))
    assert state.apply(Bust()).stacks[0] == stack
