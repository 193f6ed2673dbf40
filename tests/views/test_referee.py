import pickle
import re

import attrs
import pytest
from house_rules import FatWorms, SafeForARound
from hypothesis import given

import pickomino as pk
from pickomino import Rules, State, referee, testing

from helpers import ROOT, documented_rule_ids, fewer_examples, invariants, refused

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
        assert (ruling.reason, ruling.rules[0]) == (caught.value.reason, caught.value.rule)
        assert (len(ruling.rules) == 1) == (ruling.if_bust is None)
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


@pytest.mark.parametrize("ask", [referee.explain, referee.compare, referee.alternatives])
def test_wrong_types(ask):
    with refused(TypeError, "the state must be a State, a Game or a Record, not Rules"):
        ask(Rules(), pk.Roll())
    with pytest.raises(TypeError, match="an action must be"):
        ask(State.initial(2), 24)


@fewer_examples
@given(testing.states())
def test_a_ruling_on_a_score_sheet_agrees_with_its_game(state):
    start = attrs.evolve(state, kept="", thrown="", rolling=False)
    game = pk.Game.from_state(start, manual_dice=True, optional_dice=True)
    tiles = list(state.rules.tiles)[:6]
    for action in [pk.Roll(), pk.Bust(), *map(pk.Take, tiles), *map(pk.Steal, tiles)]:
        ruling = referee.explain(game, action)
        assert ruling.legal == (action in game.legal_actions())
        assert set() < set(ruling.rules) <= RULE_IDS
        assert ruling.after == (game.apply(action).state if ruling.legal else None)


def test_a_game_lends_its_names_and_optional_dice_to_every_ruling():
    game = pk.new_game(["Ann", "Bob"], manual_dice=True, optional_dice=True).apply(pk.Take(25))
    assert "Bob steals 25 from Ann" in referee.compare(game, pk.Steal(25))["quick"].text
    assert "Y steals 25 from X" in referee.explain(game, pk.Steal(25), names=["X", "Y"]).text
    assert "Bob turns 36" in referee.alternatives(game, pk.Bust())["flip_without_return=true"].text
    assert referee.explain(game.state, pk.Steal(25)).rules == ("T1",)


def test_a_ruling_gives_none_of_a_seeds_dice_away():
    ruling = referee.explain(pk.new_game(2, seed=1), pk.Roll())
    assert (ruling.events, ruling.after) == ((), State.initial(2).apply(pk.Roll()))


@pytest.mark.parametrize(
    ("position", "text", "settings"),
    [
        ({}, "roll", ""),
        (DEAD, "bust", "flip_without_return=true"),
        ({**DEAD, "rules": Rules(flip_without_return=True)}, "bust", "flip_without_return=false"),
        ({"kept": "WWWW4"}, "take 21", "take=any_lower"),
        ({"stacks": [[], [24]], "kept": "WWWW4"}, "take 23", "take=exact steal=forced"),
        ({"stacks": [[], [24]], "kept": "WWWW4"}, "steal 24", "steal=never"),
        ({"stacks": [[], [24, 30]], "kept": "WWWW4"}, "steal 24", "steal_from=anywhere"),
        (
            {"stacks": [[36, 22], []], "kept": "5"},
            "bust",
            "give_back=highest give_back=nothing penalty_needs_worm=true",
        ),
        ({"stacks": [[36], []], **DEAD}, "bust", "give_back=nothing flip_returned=true"),
        ({"stacks": [[], [22]], **LAST}, "take 21", "tie_break=shared"),
        # An exact total could never win the tile 3, so that is no alternative here.
        ({"kept": "W", "rules": Rules(dice=2, tiles={3: 1, 9: 1})}, "take 3", ""),
    ],
)
def test_the_single_options_that_would_rule_otherwise(position, text, settings):
    state, action = State.setup(**{"stacks": [[], []]} | position), pk.parse_action(text)
    rulings = referee.alternatives(state, action, language="nl")
    assert list(rulings) == settings.split()
    for setting, ruling in rulings.items():
        there = attrs.evolve(state, rules=pk.parse_rules(setting))
        assert ruling == referee.explain(there, action, language="nl")


def test_the_standard_rule_book_has_the_manuals_ids_in_its_order():
    manual = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert list(referee.rule_book("standard")) == re.findall(r"^\| ([A-Z]\d) \|", manual, re.M)


OPTIONS_IN_THE_BOOK = [
    ("dice=9", "V1", "S3", "9 dice"),
    ("tiles=8:1 9:1 11:2", "V2", "S2", "8 and 9 with 1 worm; 11 with 2 worms."),
    ("take=any_lower", "V3", "C2", "any grill tile"),
    ("take=exact", "V3", "C2", "exact total"),
    ("steal=forced", "V4", "C4", "must"),
    ("steal=never", "V4", "C3 C4", "nobody steals"),
    ("steal_from=anywhere", "V5", "", "covered"),
    ("give_back=highest", "V6", "B1", "highest"),
    ("give_back=nothing", "V6", "B1 B2", "no tile"),
    ("flip_returned=true", "V7", "B2", "just returned"),
    ("flip_without_return=true", "V8", "B3", "none was returned"),
    ("penalty_needs_worm=true", "V9", "", "costs nothing"),
    ("tie_break=shared", "V10", "E3", "share"),
]


@pytest.mark.parametrize(("setting", "added", "replaced", "words"), OPTIONS_IN_THE_BOOK)
def test_an_option_joins_the_rule_book_and_what_it_replaces_leaves(setting, added, replaced, words):
    usual, book = referee.rule_book("standard"), referee.rule_book(pk.parse_rules(setting))
    assert (set(book) - set(usual), set(usual) - set(book)) == ({added}, set(replaced.split()))
    assert words in book[added]


def test_every_id_of_the_manual_is_in_some_rule_book():
    assert {*referee.rule_book("standard"), *(row[1] for row in OPTIONS_IN_THE_BOOK)} == RULE_IDS


def test_an_option_with_nothing_to_do_is_left_out_of_the_rule_book():
    rules = Rules(steal="never", steal_from="anywhere", give_back="nothing", flip_returned=True)
    assert [id for id in referee.rule_book(rules) if id.startswith("V")] == ["V4", "V6"]


@fewer_examples
@given(testing.rules())
def test_a_rule_book_is_whole_sentences_with_the_same_ids_in_each_language(rules):
    english = referee.rule_book(rules)
    for language in pk.LANGUAGES[1:]:
        book = referee.rule_book(rules, language=language)
        assert list(book) == list(english)
        assert all(book[id] != english[id] and re.fullmatch(r"[^{}]+\.", book[id]) for id in book)


def test_house_rules_close_the_rule_book():
    rules = Rules(tie_break="shared", house_rules=[SafeForARound(), FatWorms()])
    assert list(referee.rule_book(rules, language="de").items())[-2:] == [
        ("safe-for-a-round", SafeForARound.text),
        ("fat-worms", "A worm counts 6."),
    ]
