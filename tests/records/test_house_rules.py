"""House rules by name, and notes."""

import json

import attrs
import jsonschema
import pytest
import write_schemas
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import events, records, testing

from helpers import fewer_examples, played, refused
from helpers.house import EXAMPLES, housed, under

SAFE, FAT = EXAMPLES[:2]
ITEMS = st.none() | st.booleans() | st.integers(-(10**99), 10**99) | st.text(max_size=5)
NOTES = st.dictionaries(st.text(max_size=5), ITEMS | st.lists(ITEMS, max_size=3).map(tuple))


def fits(kind, data):
    schema = json.loads((write_schemas.FOLDER / f"{kind}-v{data['version']}.json").read_bytes())
    return jsonschema.Draft202012Validator(schema).is_valid(data)


def through_json(data):
    return json.loads(json.dumps(data))


@fewer_examples
@given(testing.games(rules=housed()))
def test_a_game_comes_back_with_its_notes_replayed(game):
    known, data = game.state.rules.house_rules, through_json(records.to_dict(game))
    assert data["version"] == 4
    assert data["rules"]["house_rules"] == [rule.name for rule in known]
    back = records.from_dict(data, house_rules=iter(known[::-1]))
    assert (back, back.state) == (game, game.state)
    assert records.loads(records.dumps(game, format="text"), house_rules=known) == game
    assert fits("game", data | {"history": data["history"][:20]})
    for event in game.last_events:
        assert records.event_from_dict(through_json(records.event_to_dict(event))) == event


@fewer_examples
@given(testing.states(rules=testing.rules() | housed(house_rules=st.just([FAT]))), NOTES)
def test_notes_come_back_in_a_state_and_at_the_start_of_a_game(state, notes):
    state = attrs.evolve(state, notes=notes)
    data = through_json(records.state_to_dict(state))
    assert (data["version"] == 3) == bool(notes or state.rules.house_rules)
    assert ("notes" in data) == bool(notes)
    assert fits("state", data)
    back = records.state_from_dict(data, house_rules=EXAMPLES)
    assert (back, repr(back.notes)) == (state, repr(state.notes))
    game = pk.Game.from_state(state, manual_dice=True)
    data = through_json(records.to_dict(game))
    assert fits("game", data)
    assert records.from_dict(data, house_rules=EXAMPLES) == game
    assert records.loads(records.dumps(game, format="text"), house_rules=EXAMPLES) == game
    assert records.loads_state(records.dumps_state(state), house_rules=EXAMPLES) == state


def test_a_record_holds_the_names_alone_and_no_notes_that_play_made():
    game = played(pk.new_game(2, rules=under(SAFE, FAT), seed=1), 40)
    data = records.to_dict(game)
    assert game.state.notes
    assert (data["start"], data["rules"]["house_rules"]) == (None, [SAFE.name, FAT.name])
    assert records.rules_from_dict(data["rules"], house_rules=set(EXAMPLES)) == under(SAFE, FAT)


def test_a_rule_that_is_not_given_is_named():
    game = pk.new_game(2, rules=under(SAFE, FAT))
    cause = (
        "the house rule 'fat-worms' is not among those given:"
        " a command takes it with --plugin, and a function with house_rules=;"
        " choose from safe-for-a-round"
    )
    for read, data, path in [
        (records.from_dict, records.to_dict(game), "$.rules"),
        (records.state_from_dict, records.state_to_dict(game.state), "$.rules"),
        (records.rules_from_dict, records.rules_to_dict(game.state.rules), "$"),
    ]:
        with refused(pk.ParseError, f"{path}.house_rules: {cause}"):
            read(data, house_rules=[SAFE])
        with pytest.raises(pk.ParseError, match="'safe-for-a-round' is not among"):
            read(data)
        with refused(TypeError, "a house rule must be a HouseRule, not str"):
            read(data, house_rules=["fat-worms"])


STATE = records.state_to_dict(pk.State.initial(2)) | {"version": 3}
KINDS = "must be None, a boolean, an integer, text or a tuple of those"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"notes": []}, "$.notes: expected an object"),
        ({"notes": {"a": 1.5}}, f"$.notes: the note 'a' {KINDS}, not float"),
        ({"notes": {"a": [[1]]}}, f"$.notes: the note 'a' {KINDS}, not list"),
        ({"notes": {"a": 10**100}}, "$.notes: the note 'a' has more than 100 digits"),
        ({"rules": {"house_rules": "fat-worms"}}, "$.rules.house_rules: expected a list"),
        ({"rules": {"house_rules": [1]}}, "$.rules.house_rules[0]: expected a string"),
        (
            {"rules": {"house_rules": ["fat-worms"] * 2}},
            "$.rules: two house rules are named 'fat-worms'",
        ),
    ],
)
def test_bad_notes_and_names(change, message):
    with refused(pk.ParseError, message):
        records.state_from_dict(STATE | change, house_rules=EXAMPLES)


@pytest.mark.parametrize("change", [{"notes": {}}, {"rules": {"house_rules": []}}])
def test_version_2_has_neither(change):
    assert records.state_from_dict(STATE | change) == pk.State.initial(2)
    with pytest.raises(pk.ParseError, match="unknown key"):
        records.state_from_dict(STATE | change | {"version": 2})


def test_events_under_house_rules():
    ruled = {"type": "ruled", "player": 1, "rule": "fat-worms"}
    assert records.event_to_dict(events.Ruled(player=1, rule="fat-worms")) == ruled | {
        "moves": [],
        "gains": [],
        "skipped": [],
    }
    assert records.event_from_dict(ruled) == events.Ruled(player=1, rule="fat-worms")
    with refused(pk.ParseError, "$.rule: 'Fat' cannot be the name of a house rule"):
        records.event_from_dict(ruled | {"rule": "Fat"})
    over = {"type": "game_over", "scores": [-1, 10**6], "winners": [1]}
    assert records.event_from_dict(over) == events.GameOver(scores=(-1, 10**6), winners=(1,))


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_every_reader_of_files_takes_them(tmp_path, name):
    game, path = played(pk.new_game(2, rules=under(SAFE), seed=1), 40), tmp_path / name
    records.save(game, path)
    (record,), (entry,) = (f(path, house_rules=[SAFE]) for f in (records.read, records.scan))
    assert record.game == entry.record().game == records.load(path, house_rules=[SAFE]) == game
    with pytest.raises(pk.ParseError, match="'safe-for-a-round' is not among"):
        records.load(path)
