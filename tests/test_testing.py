"""The strategies that users get reach what they promise, and shrink to plain examples."""

from collections import Counter

import hypothesis
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import pickomino as pk
from pickomino import events, testing

from helpers import of_kind


def find(strategy, condition):
    """Without the phase that explains a result, which takes most of the time."""
    phases = [Phase.generate, Phase.shrink]
    patient = settings(max_examples=2000, derandomize=True, phases=phases)
    return hypothesis.find(strategy, condition, settings=patient)


def tally(strategy, features, examples):
    seen = Counter()

    @settings(max_examples=examples, derandomize=True)
    @given(strategy)
    def collect(value):
        seen.update(set(features(value)))

    collect()
    return seen


def test_states_reach_every_phase_and_the_rare_situations():
    def features(state):
        yield state.phase
        yield from map(type, state.legal_actions())
        yield "last tile" if len(state.grill) == 1 else None
        yield "six faces" if len(set(state.kept)) == 6 else None
        yield "dead throw" if state.thrown and of_kind(state, pk.Bust) else None
        top = max(state.scores())
        yield "tie" if state.is_terminal() and state.scores().count(top) > 1 else None

    seen = tally(testing.states(), features, 1000)
    for wanted in (*pk.Phase, *pk.Action.__args__, "last tile", "six faces", "dead throw", "tie"):
        assert seen[wanted] >= 5, wanted


def test_games_reach_every_phase_and_event():
    def features(game):
        yield game.state.phase
        yield game.seed is None
        yield from (type(event) for turn in game.turns() for event in turn.events)

    seen = tally(testing.games(), features, 200)
    without_house_rules = set(events.Event.__args__) - {
        events.Ruled,
        events.Rethrew,
        events.StatusChanged,
    }
    for wanted in (*pk.Phase, *without_house_rules, True, False):
        assert seen[wanted] >= 3, wanted


def test_the_simplest_examples():
    assert find(testing.rules(), lambda _: True) == pk.Rules()
    assert find(testing.states(), lambda _: True) == pk.State.initial(2)
    assert find(testing.games(), lambda _: True) == pk.new_game(2, seed=0)


def test_a_failure_shrinks_to_little_more_than_its_cause():
    state = find(testing.states(), lambda state: of_kind(state, pk.Steal))
    assert sorted(map(len, state.stacks)) == [0, 1]
    assert find(testing.games(), lambda game: game.ply >= 5).ply <= 6


@given(testing.states(rules="quick", players=3, phase=pk.Phase.KEEP), st.data())
def test_the_arguments_are_obeyed(state, data):
    assert (state.rules, len(state.stacks), state.phase) == (pk.PRESETS["quick"], 3, pk.Phase.KEEP)
    assert data.draw(testing.actions(state)) in state.legal_actions()


def test_a_finished_game_has_no_action():
    assert testing.actions(pk.State.setup([[], []], grill=[])).is_empty


def test_a_bad_argument_is_refused_at_once():
    with pytest.raises(pk.InvalidRulesError):
        testing.games(rules="qiuck")
    with pytest.raises(pk.PickominoError, match="from 2 to 7"):
        testing.states(players=1)


def test_score_sheets_come_only_when_asked_for():
    def features(game):
        yield "sheet" if game.optional_dice else "dice"
        yield "over" if game.is_terminal() else "open"
        turns = [turn.actions for turn in game.turns()]
        yield from (type(actions[0]) for actions in turns)
        if len({actions[0] == pk.Roll() for actions in turns}) == 2:
            yield "mixed"

    seen = tally(testing.games(optional_dice=True), features, 100)
    for wanted in ("over", "open", "mixed", pk.Take, pk.Steal, pk.Bust):
        assert seen[wanted] >= 3, wanted
    assert seen["dice"] == tally(testing.games(), features, 50)["sheet"] == 0
    simplest = find(testing.games(optional_dice=True), lambda _: True)
    assert simplest == pk.new_game(2, manual_dice=True, optional_dice=True)
