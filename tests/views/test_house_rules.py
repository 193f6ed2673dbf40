"""Rulings, views and pictures under house rules."""

import json
from importlib import resources
from xml.etree import ElementTree

import attrs
import jsonschema
import msgspec
import pydantic
import pytest
from house_rules import LastRound, NinthDie, OneRethrow, ThreeWormsSteal, TwoTeams
from hypothesis import given

import pickomino as pk
from pickomino import State, events, records, referee, svg, testing, wire

from helpers import fewer_examples, invariants, refused
from helpers.house import EXAMPLES, house_rule, housed, under

SAFE, FAT, _, BONUS = EXAMPLES
SCHEMA = json.loads((resources.files(wire) / "view.schema.json").read_bytes())
VIEWS = pydantic.TypeAdapter(wire.View)


@fewer_examples
@given(testing.games(rules=housed()))
def test_a_view_and_a_picture_tell_the_game(game):
    state, seen = game.state, wire.view(game, since=game.undo(min(game.ply // 2, 12)).ply)
    jsonschema.Draft202012Validator(SCHEMA).validate(seen)
    assert VIEWS.validate_json(json.dumps(seen)) == seen
    assert records.state_from_dict(seen["state"], house_rules=state.rules.house_rules) == state
    assert (seen["total"], seen["has_worm"]) == (state.total, state.has_worm)
    assert (seen["scores"], seen["places"]) == (list(state.scores()), list(state.places()))
    assert (seen["dice_left"], seen["rethrows_left"]) == (state.dice_left, state.rethrows_left)
    for data in seen["events"]:
        assert records.event_from_dict(data).describe(game.names) == data["text"]
    assert [tuple(each.values()) for each in seen["statuses"]] == list(state.statuses())
    for action, label in seen["labels"].items():
        assert str(pk.parse_move(game, label)) == action
    words = "".join(ElementTree.fromstring(svg.render(state)).itertext())
    for picture in (words, str(state)):
        assert f"Player 1 ({state.scores()[0]} worm" in picture
        assert (f"(total {state.total})" in picture) == bool(state.kept)
        assert ("Re-throws left: " in picture) == bool(state.rethrows_left)


def test_pydantic_dumps_a_state_under_house_rules_but_cannot_know_them_by_name():
    states, state = pydantic.TypeAdapter(State), State.initial(2, rules=under(FAT))
    jsonschema.validate(data := states.dump_python(state), states.json_schema())
    with pytest.raises(pydantic.ValidationError, match="'fat-worms' is not among those given"):
        states.validate_python(data)


@pytest.mark.parametrize(
    ("position", "text", "legal", "rules"),
    [
        ({"kept": "55554W"}, "steal 30", False, "safe-for-a-round"),
        ({"kept": "55554W"}, "take 29", True, "C2 C1 C5"),
        ({"kept": "WWWW3"}, "take 27", True, "C2 C1 C5 fat-worms"),
        ({"kept": "WWWW3"}, "take 23", False, "C2 fat-worms"),
        ({"kept": "WWWW3"}, "take 22", False, "C2"),
        ({"kept": "11"}, "bust", True, "C1 C6 B3 bonus-for-ones"),
        ({"thrown": "11WWWWWW"}, "keep W", True, "T2"),
    ],
)
def test_a_ruling_cites_the_house_rules_that_decide_it(position, text, legal, rules):
    house = under(SAFE, FAT, BONUS, tiles={**pk.Rules().tiles, 48: 5})
    state = State.setup([[], [30]], rules=house, notes={"safe 1": 30}, **position)
    ruling = referee.explain(state, pk.parse_action(text))
    assert (ruling.legal, ruling.rules) == (legal, tuple(rules.split()))


@pytest.mark.parametrize("text", ["No {tile} <at> all.", "No {tile}\n  <at> all"])
def test_a_ruling_quotes_the_text_of_the_rule(text):
    rule = house_rule("none", text, allows=lambda state, ending: False)
    ruling = referee.explain(State.setup([[], []], kept="WWWW4", rules=under(rule)), pk.Take(24))
    said = "Cannot take 24: the house rule none forbids it. No {tile} <at> all (none)."
    assert (ruling.reason, ruling.text) == ("house_rule", said)
    assert ruling.verdict == "Cannot take 24: the house rule none forbids it."


@fewer_examples
@given(testing.states(rules=housed()))
def test_rulings_agree_with_the_core_and_presets_keep_the_house_rules(state):
    for action in invariants.candidates(state)[:14]:
        assert referee.explain(state, action).legal == (action in state.legal_actions())
    for action in {*state.legal_actions()[:1], *state.legal_actions()[-1:]}:
        assert referee.explain(state, action).rules
        for ruling in referee.compare(state, action).values():
            assert not ruling.legal or ruling.after.rules.house_rules == state.rules.house_rules


def test_a_rule_that_another_cannot_do_without_is_cited():
    noting = house_rule("noting", after=lambda *all: attrs.evolve(all[-1], notes={"n": 1}))
    reading = house_rule("reading", after=lambda *all: all[-1].notes["n"] and all[-1])
    state = State.setup([[], []], kept="1", rules=under(noting, reading))
    assert referee.explain(state, pk.Bust()).rules == ("C1", "C6", "B3", "noting")


FORGIVING = house_rule(
    "forgiving",
    after=lambda state, ending, usual: attrs.evolve(usual, grill=state.grill, stacks=state.stacks),
)
ANY_ENDING = house_rule("any", endings=lambda state, usual: [pk.Take(36), pk.Bust()])
REVERSED = house_rule("reversed", places=lambda state, usual: usual[::-1])
LAST_TILE = {"kept": "WWWW4", "grill": [24]}


@pytest.mark.parametrize(
    ("rule", "position", "text", "legal", "rules"),
    [
        (OneRethrow(), {"thrown": "11111111"}, "roll", True, "one-rethrow T1"),
        (OneRethrow(), {"thrown": "11111111", "rethrown": 1}, "roll", False, "T2 one-rethrow"),
        (OneRethrow(), {"thrown": "11111111", "rethrown": 1}, "keep 1", True, "T2"),
        (OneRethrow(), {"thrown": "11111111"}, "bust", False, "T2"),
        (OneRethrow(), {"kept": "1"}, "roll", True, "T4 T1"),
        (NinthDie(), {}, "roll", True, "T1 ninth-die"),
        (NinthDie(), {"player": 1}, "roll", True, "T1"),
        (NinthDie(), {"rolling": True}, "throw 111111111", True, "T1 ninth-die"),
        (NinthDie(), {"rolling": True}, "throw 11111111", False, "T1 ninth-die"),
        (NinthDie(), {"thrown": "111111111"}, "keep 1", True, "T2"),
        (ThreeWormsSteal(), {"kept": "WWW"}, "steal 30", True, "three-worms-steal C5"),
        (ThreeWormsSteal(), {"kept": "WWWWWW"}, "steal 30", True, "C3 C1 C5"),
        (ThreeWormsSteal(), {"kept": "WW"}, "steal 30", False, "C3"),
        (ANY_ENDING, {"kept": "1"}, "take 36", True, "any C5"),
        (ANY_ENDING, {"kept": "WWWW4"}, "bust", True, "any B3"),
        (ANY_ENDING, {"kept": "WWWW4"}, "take 24", False, "any"),
        (FORGIVING, {"kept": "1", "player": 1}, "bust", True, "C1 C6 forgiving"),
        (FORGIVING, {"kept": "WWWWWW"}, "steal 30", True, "forgiving"),
        (REVERSED, LAST_TILE, "take 24", True, "C2 C1 C5 E1 reversed"),
        (TwoTeams(), LAST_TILE, "take 24", True, "C2 C1 C5 E1 E2"),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_ruling_cites_what_a_house_rule_grants(rule, position, text, legal, rules):
    state = State.setup([[], [30]], rules=under(rule), **position)
    ruling = referee.explain(state, pk.parse_action(text))
    assert (ruling.legal, ruling.rules) == (legal, tuple(rules.split()))


def test_a_ruling_tells_no_penalty_that_a_rule_forgave():
    state = State.setup([[30], []], kept="1", rules=under(FORGIVING))
    assert referee.explain(state, pk.Bust(), names=["Ann", "Bob"]).text.startswith(
        "That is allowed. Ann busts: no worm was kept. The house rule forgiving applies to Ann. A"
    )


def test_options_under_which_the_dice_could_not_lie_so_are_no_alternative():
    # Ann is last by the highest tile alone, so with shared ties she would have eight dice.
    state = State.setup([[21], [22]], kept="1" * 9, rules=under(NinthDie()))
    found = referee.alternatives(state, pk.Bust())
    assert "give_back=nothing" in found
    assert "tie_break=shared" not in found


def test_the_rule_book_has_a_name_and_a_text_that_are_properties():
    book = referee.rule_book(under(LastRound(3)))
    assert book["end-after-3-rounds"] == "The game ends after round 3 at the latest."


def test_a_view_offers_a_rethrow_and_counts_the_turns_dice():
    start = State.setup([[], [30]], rules=under(OneRethrow(), NinthDie()))
    game = pk.Game.from_state(start, seed=1).apply(pk.Roll())
    seen = wire.view(game)
    assert (seen["phase"], seen["legal_actions"][0]) == ("keep", "roll")
    assert (seen["dice_left"], seen["rethrows_left"], len(seen["state"]["thrown"])) == (9, 1, 9)
    seen = wire.view(game.apply(pk.parse_move(game, seen["labels"]["roll"])))
    assert (seen["rethrows_left"], "roll" in seen["legal_actions"]) == (0, False)
    assert "Rolling: 9 of 9 dice\nRe-throws left: 1" in str(start.apply(pk.Roll()))


MOVED = events.Ruled(
    player=0,
    rule="test",
    moves=(events.TileMove(24, 1, "grill"), events.TileMove(30, "face_down", 0)),
)
MOVED_DATA = {
    "type": "ruled",
    "player": 0,
    "rule": "test",
    "moves": [
        {"tile": 24, "source": 1, "target": "grill"},
        {"tile": 30, "source": "face_down", "target": 0},
    ],
    "gains": [],
    "skipped": [],
}


def test_what_a_rule_moved_as_data():
    adapter = pydantic.TypeAdapter(events.Event)
    assert records.event_to_dict(MOVED) == adapter.dump_python(MOVED) == MOVED_DATA
    assert records.event_from_dict(MOVED_DATA) == adapter.validate_python(MOVED_DATA) == MOVED
    jsonschema.validate(MOVED_DATA, adapter.json_schema())
    assert not jsonschema.Draft202012Validator(adapter.json_schema()).is_valid(
        MOVED_DATA | {"moves": [{"tile": 24}]}
    )
    assert msgspec.json.decode(msgspec.json.encode(MOVED), type=events.Ruled) == MOVED


NO_PLACE = "a tile's place is a seat, 'grill' or 'face_down'"


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ([24, 1, 0], ": expected an object"),
        ({"tile": 24, "source": 1}, f".target: {NO_PLACE}"),
        ({"tile": 0, "source": 1, "target": 0}, ".tile: a tile must be from 1 to 60, not 0"),
        ({"tile": 24, "source": 7, "target": 0}, ".source: a seat must be from 0 to 6, not 7"),
        ({"tile": 24, "source": 1, "target": "box"}, f".target: {NO_PLACE}"),
        ({"tile": 24, "source": [], "target": 0}, f".source: {NO_PLACE}"),
        ({"tile": 24, "source": True, "target": 0}, f".source: {NO_PLACE}"),
    ],
)
def test_a_bad_move_of_a_tile(move, message):
    with refused(pk.ParseError, f"$.moves[0]{message}"):
        records.event_from_dict(MOVED_DATA | {"moves": [move]})
