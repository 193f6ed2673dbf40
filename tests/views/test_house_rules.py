"""Rulings, views and pictures under house rules."""

import json
from importlib import resources
from xml.etree import ElementTree

import attrs
import jsonschema
import pydantic
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import State, records, referee, svg, testing, wire

from helpers import fewer_examples, invariants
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
    assert seen["scores"] == list(state.scores())
    words = "".join(ElementTree.fromstring(svg.render(state)).itertext())
    for picture in (words, str(state)):
        assert f"Player 1 ({state.scores()[0]} worm" in picture
        assert (f"(total {state.total})" in picture) == bool(state.kept)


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


@fewer_examples
@given(testing.states(rules=housed()))
def test_rulings_agree_with_the_core_and_presets_keep_the_house_rules(state):
    for action in invariants.candidates(state)[:14]:
        assert referee.explain(state, action).legal == (action in state.legal_actions())
    for action in state.legal_actions()[:1]:
        for ruling in referee.compare(state, action).values():
            assert not ruling.legal or ruling.after.rules.house_rules == state.rules.house_rules


def test_a_rule_that_another_cannot_do_without_is_cited():
    noting = house_rule("noting", after=lambda *all: attrs.evolve(all[-1], notes={"n": 1}))
    reading = house_rule("reading", after=lambda *all: all[-1].notes["n"] and all[-1])
    state = State.setup([[], []], kept="1", rules=under(noting, reading))
    assert referee.explain(state, pk.Bust()).rules == ("C1", "C6", "B3", "noting")
