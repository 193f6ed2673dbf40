import functools
import json
from importlib import resources
from pathlib import Path

import attrs
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import events, records, testing

from helpers import played, referee, refused

FIXTURES = Path(__file__).parent / "fixtures"
# Golden: written by the release that defined version 1, to guard against change. Never rewrite.
GOLDEN = json.loads((FIXTURES / "golden-v1.json").read_text())


@functools.cache
def schema(name, version):
    file = resources.files(records) / "schemas" / f"{name}-v{version}.json"
    found = json.loads(file.read_text("utf-8"))
    jsonschema.Draft202012Validator.check_schema(found)
    return jsonschema.Draft202012Validator(found)


@pytest.mark.parametrize("form", ["json", "text"])
@given(testing.games())
def test_any_game_comes_back_equal_and_goes_on_with_the_same_dice(form, game):
    text = records.dumps(game, format=form)
    for loaded in (records.loads(text), records.loads(text.encode())):
        assert loaded == game
        assert played(loaded, 12).history == played(game, 12).history


@given(testing.games())
def test_dicts_are_plain_data_that_fit_the_schema(game):
    data = records.to_dict(game)
    assert json.loads(records.dumps(game)) == data
    schema("game", data["version"]).validate(data)
    assert records.from_dict(data) == game
    assert records.from_dict(data | {"seed": None}) == game.without_seed()


@given(testing.states())
def test_any_state_comes_back_equal(state):
    data = records.state_to_dict(state)
    assert json.loads(records.dumps_state(state)) == data
    schema("state", data["version"]).validate(data)
    assert records.state_from_dict(data) == records.loads_state(records.dumps_state(state)) == state


@pytest.mark.parametrize(
    "change", [{"seed": 42}, {"extra": 1}, {"history": ["keep 7"]}, {"start": {"grill": [0]}}]
)
def test_the_schema_can_fail(change):
    assert not schema("game", 1).is_valid(records.to_dict(pk.new_game(2)) | change)


AWKWARD = (
    " \"'\\,;:#=.1aA\xa0\u2018\u2019\u201c\u201d\u00ab\u0301\u00e9\u212b\u200b\ufeff\U0001f3b2u{}"
)


@given(
    st.lists(st.text(AWKWARD, max_size=5).filter(str.strip), min_size=7, max_size=7, unique=True)
)
def test_awkward_names_come_back_exactly(names):
    game = played(pk.new_game(names, seed=0), 70)
    assert records.loads(records.dumps(game, format="text")) == game


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Zoë O\u2019Neil", "Zoë O\u2019Neil"),
        ('a "b" \\ é', '"a \\"b\\" \\\\ é"'),
        ("e\u0301 é", '"e\\u{301} \\u{e9}"'),
        ("\u201ca\xa0", '"\\u{201c}a\\u{a0}"'),
    ],
)
def test_how_names_are_written(name, written):
    assert f"players: {written}, B\n" in records.dumps(pk.new_game([name, "B"]), format="text")


@pytest.mark.parametrize("name", [*pk.PRESETS, "custom"])
def test_version_1_files_open_for_ever(name):
    golden = GOLDEN[name]
    game = records.load(FIXTURES / "v1" / f"{name}.json")
    assert records.load(FIXTURES / "v1" / f"{name}.txt") == game
    assert records.loads_state((FIXTURES / "v1" / f"{name}.state.json").read_bytes()) == game.state
    assert (list(game.names), game.seed, game.ply) == (
        golden["names"],
        golden["seed"],
        golden["ply"],
    )
    assert referee.position(game.state) == golden["position"]
    assert game.state.rules == pk.PRESETS.get(name, game.state.rules)


@pytest.mark.parametrize("name", GOLDEN)
def test_what_is_written_today_is_still_version_1(name, tmp_path):
    for suffix in (".json", ".txt"):
        golden = FIXTURES / "v1" / f"{name}{suffix}"
        records.save(records.load(golden), tmp_path / golden.name)
        assert (tmp_path / golden.name).read_bytes() == golden.read_bytes()


def test_missing_options_and_optional_keys_have_their_standard_values():
    least = {"format": "pickomino-game", "version": 1, "players": ["A", "B"], "history": []}
    assert records.from_dict(least) == pk.new_game(["A", "B"], manual_dice=True)
    assert records.from_dict(least | {"rules": {"dice": 9}}).state.rules == pk.Rules(dice=9)
    assert records.to_dict(pk.new_game(2))["rules"].keys() == attrs.fields_dict(pk.Rules).keys() - {
        "house_rules"
    }


@pytest.mark.parametrize(
    ("event", "data"),
    [
        (
            events.Rolled(player=1, dice=pk.Dice("W4")),
            {"type": "rolled", "player": 1, "dice": "4W"},
        ),
        (
            events.Kept(player=0, face=pk.Face.FOUR, count=2),
            {"type": "kept", "player": 0, "face": "4", "count": 2},
        ),
        (
            events.GameOver(scores=(1, 2), winners=(1,)),
            {"type": "game_over", "scores": [1, 2], "winners": [1]},
        ),
    ],
)
def test_events_as_dicts(event, data):
    assert records.event_to_dict(event) == data
    assert records.event_from_dict(data) == event


@given(testing.games())
def test_any_events_and_rules_come_back_equal(game):
    happened = game.events_since(game.undo(min(game.ply // 2, 30)).ply)
    assert tuple(records.event_from_dict(records.event_to_dict(e)) for e in happened) == happened
    assert records.rules_from_dict(records.rules_to_dict(game.state.rules)) == game.state.rules


GAME = pk.new_game(2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: records.dumps(GAME.state), "the game must be a Game or a Record, not State"),
        (lambda: records.dumps(GAME, format=None), "format must be a str, not NoneType"),
        (lambda: records.dumps_state(GAME), "the state must be a State, not Game"),
        (lambda: records.loads({}), "a record must be a str or bytes, not dict"),
        (lambda: records.apply_text(GAME.state, ""), "the game must be a Game, not State"),
        (lambda: records.event_to_dict(1), "the event must be one of pickomino.events, not int"),
    ],
)
def test_wrong_types(call, message):
    with refused(TypeError, message):
        call()


def test_an_unknown_format():
    with refused(pk.PickominoError, "there is no format 'x': choose from json, text"):
        records.dumps(GAME, format="x")


def test_the_data_of_rules_is_the_callers_own():
    records.rules_to_dict("standard")["tiles"].clear()
    assert len(records.rules_to_dict("standard")["tiles"]) == 16
