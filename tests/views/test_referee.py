import pickle
import re

import attrs
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import Rules, State, referee, testing

from helpers import documented_rule_ids, fewer_examples, invariants, refused

DEAD = {"kept": "WWWWW", "thrown": "WWW"}
LAST = {"grill": [21], "kept": "WWWW1"}
CASES = [
    ({}, "roll", "T1"),
    ({"kept": "W"}, "roll", "T4 T1"),
    ({"kept": "WWWW444", "rolling": True}, "throw 1", "T1"),
    ({"thrown": "1234555W"}, "keep 5", "T2"),
    ({"kept": "WWWW4"}, "take 24", "C2 C1 C5"),
    ({"stacks": [[], [24]], "kept": "WWWW4"}, "take 23", "C2 C4 C1 C5"),
    ({"stacks": [[], [24]], "kept": "WWWW4"}, "steal 24", "C3 C1 C5"),
    (DEAD, "bust", "T3 B3"),
    ({"stacks": [[22], []], **DEAD}, "bust", "T3 B1 B2"),
    ({"stacks": [[36], []], **DEAD}, "bust", "T3 B1 B2"),
    ({"kept": "55554"}, "bust", "C1 C6 B3"),
    ({"kept": "W"}, "bust", "C6 B3"),
    ({"stacks": [[], [21]], "kept": "WWWW1"}, "bust", "C4 C6 B3"),
    (LAST, "take 21", "C2 C1 C5 E1 E2"),
    ({"stacks": [[], [22]], **LAST}, "take 21", "C2 C1 C5 E1 E2 E3"),
    # Each option, where it decides.
    ({"kept": "WWWW4", "rules": Rules(take="any_lower")}, "take 21", "V3 C1 C5"),
    ({"kept": "WWWW4", "rules": Rules(take="exact")}, "take 24", "V3 C1 C5"),
    ({"grill": [21], "kept": "WWWW4", "rules": Rules(take="exact")}, "bust", "C6 B3 V3"),
    (
        {"stacks": [[], [24]], "kept": "WWWW4", "rules": Rules(steal="forced")},
        "steal 24",
        "C3 V4 C1 C5",
    ),
    ({"stacks": [[], [21]], "kept": "WWWW1", "rules": Rules(steal="never")}, "bust", "C6 B3 V4"),
    (
        {"stacks": [[], [24, 30]], "kept": "WWWW4", "rules": Rules(steal_from="anywhere")},
        "steal 24",
        "C3 C1 C5 V5",
    ),
    (
        {"stacks": [[30, 22], []], **DEAD, "rules": Rules(give_back="highest")},
        "bust",
        "T3 B1 B2 V6",
    ),
    ({"stacks": [[22], []], **DEAD, "rules": Rules(give_back="nothing")}, "bust", "T3 B3 V6"),
    ({"stacks": [[36], []], **DEAD, "rules": "quick"}, "bust", "T3 B1 B2 V7"),
    ({**DEAD, "rules": Rules(flip_without_return=True)}, "bust", "T3 V8"),
    ({"stacks": [[22], []], "kept": "5", "rules": "jesta"}, "bust", "C1 C6 V9"),
    (
        {"stacks": [[], [22]], **LAST, "rules": Rules(tie_break="shared")},
        "take 21",
        "C2 C1 C5 E1 E2 V10",
    ),
    # And where it does not.
    ({"stacks": [[22], []], **DEAD, "rules": "jesta"}, "bust", "T3 B1 B2"),
    ({"stacks": [[], [24]], "kept": "WWWW4", "rules": "brettspielwelt"}, "steal 24", "C3 C1 C5"),
]


@pytest.mark.parametrize(("position", "text", "rules"), CASES)
def test_the_rules_that_decide_a_legal_action(position, text, rules):
    ruling = referee.explain(State.setup(**{"stacks": [[], []]} | position), pk.parse_action(text))
    assert (ruling.legal, ruling.rules) == (True, tuple(rules.split()))


RULE_IDS = documented_rule_ids()


@fewer_examples
@given(testing.states())
def test_a_ruling_agrees_with_the_core_on_any_action(state):
    for action in invariants.candidates(state)[:16]:
        ruling = referee.explain(state, action)
        assert ruling.legal == (action in state.legal_actions())
        assert set() < set(ruling.rules) <= RULE_IDS
        assert re.findall(r"\((\w+)\)\.", ruling.text) == list(ruling.rules)
        if ruling.legal:
            assert (ruling.after, ruling.events) == (state.apply(action), state.events(action))
            assert ruling.reason is None
            continue
        with pytest.raises(pk.IllegalActionError) as caught:
            state.apply(action)
        assert (ruling.reason, ruling.rules) == (caught.value.reason, (caught.value.rule,))
        assert (ruling.after, ruling.events) == (None, ())


def test_what_the_referee_says():
    state = State.setup([[], []], kept="55554")
    assert referee.explain(state, pk.Take(24)).text == (
        "Cannot take 24: no worm has been kept. A tile needs a worm among the kept dice (C1)."
    )
    said = referee.explain(state, pk.Bust(), names=["Ann", "Bob"], language="de").text
    assert said.startswith("Das ist erlaubt. Ann hat einen Fehlwurf: es wurde kein Wurm")
    assert "Speler 1" in referee.compare(state, pk.Bust(), language="nl")["quick"].text


def test_compare_keeps_the_position_with_its_dice_and_tiles():
    rules = Rules(dice=3, tiles={8: 1, 9: 1, 14: 2}, give_back="nothing")
    rulings = referee.compare(State.setup([[14], []], kept="1", rules=rules), pk.Bust())
    assert {name: ruling.after.grill for name, ruling in rulings.items()} == {
        "standard": (8, 9, 14),
        "quick": (8, 9),
        "brettspielwelt": (8, 9, 14),
        "brettspielwelt-quick": (8, 9),
        "jesta": (8, 9),
    }
    assert rulings["jesta"].after.stacks == ((14,), ())
    assert rulings["quick"].after.rules == Rules(dice=3, tiles=rules.tiles, flip_returned=True)


def test_a_ruling_is_a_value():
    ruling = referee.explain(State.initial(2), pk.Roll())
    twin = pickle.loads(pickle.dumps(ruling))
    assert (twin, hash(twin)) == (ruling, hash(ruling))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        ruling.legal = False


@pytest.mark.parametrize("ask", [referee.explain, referee.compare])
def test_wrong_types(ask):
    with refused(TypeError, "the state must be a State, not Game"):
        ask(pk.new_game(2), pk.Roll())
    with pytest.raises(TypeError, match="an action must be"):
        ask(State.initial(2), "roll")
