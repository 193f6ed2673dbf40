import json
import typing
from importlib import resources

import jsonschema
import write_wire
from hypothesis import given
from hypothesis import strategies as st

import pickomino as pk
from pickomino import records, testing, wire

from helpers import fewer_examples, played, refused

FILES = resources.files(wire)
SCHEMA = jsonschema.Draft202012Validator(json.loads((FILES / "view.schema.json").read_bytes()))


def test_the_schema_and_the_declarations_are_in_step_with_the_annotations():
    SCHEMA.check_schema(SCHEMA.schema)
    for name, text in write_wire.files().items():
        assert (FILES / name).read_text("utf-8") == text, "run make wire"


def has_exactly_the_declared_keys(value, kind):
    if typing.is_typeddict(kind):
        keys = typing.get_type_hints(kind)
        return value.keys() == kind.__required_keys__ and all(
            has_exactly_the_declared_keys(value[key], keys[key]) for key in value
        )
    if kind in (wire.EventView, wire.TileView):
        return any(has_exactly_the_declared_keys(value, each) for each in typing.get_args(kind))
    if typing.get_origin(kind) is list:
        return all(has_exactly_the_declared_keys(item, typing.get_args(kind)[0]) for item in value)
    return True


@fewer_examples
@given(testing.games(), st.sampled_from(pk.LANGUAGES))
def test_every_view_is_plain_json_that_fits_the_schema_and_tells_the_game(game, language):
    since = game.undo(min(game.ply // 2, 12)).ply
    seen, state = wire.view(game, since=since, language=language), game.state
    assert json.loads(json.dumps(seen)) == seen
    SCHEMA.validate(seen)
    assert has_exactly_the_declared_keys(seen, wire.View)
    assert records.state_from_dict(seen["state"]) == state
    assert tuple(map(records.event_from_dict, seen["events"])) == game.events_since(since)
    moves = [action for action in game.legal_actions() if not isinstance(action, pk.Throw)]
    assert list(map(pk.parse_action, seen["legal_actions"])) == moves
    assert seen["labels"] == {str(move): move.describe(language) for move in moves}
    assert (seen["ply"], seen["names"]) == (game.ply, list(game.names))
    assert (seen["scores"], seen["winners"]) == (list(game.scores()), list(game.winners()))
    assert (seen["phase"], seen["has_worm"]) == (state.phase.value, state.has_worm)
    assert (seen["total"], seen["dice_left"]) == (state.total, state.dice_left)


@fewer_examples
@given(st.integers(10**20, 2**256 - 1), st.integers(0, 60))
def test_no_view_holds_the_seed(seed, actions):
    game = played(pk.new_game(2, seed=seed), actions)
    assert wire.view(game, since=0) == wire.view(game.without_seed(), since=0)
    assert str(seed)[:9] not in json.dumps(wire.view(game))


def test_the_schema_can_fail():
    seen = wire.view(pk.new_game(2).apply(pk.Roll()))
    for change in ({"ply": "0"}, {"phase": "x"}, {"events": [{"type": "took"}]}, {"state": {}}):
        assert not SCHEMA.is_valid(seen | change)


def test_tiles_labels_and_sentences():
    rules = pk.Rules(tiles={21: 1, 24: 1, 25: 2, 36: 4})
    state = pk.State.setup([[], [25, 24]], grill=[21], kept="WWWW", thrown="1234", rules=rules)
    game = pk.Game.from_state(state, names=["Ann", "Bob"]).apply(pk.Keep(4))
    seen = wire.view(game, language="de-CH")
    assert [tuple(tile.values()) for tile in seen["tiles"]] == [
        (21, 1, "grill", None, None),
        (24, 1, "stack", 1, 0),
        (25, 2, "stack", 1, 1),
        (36, 4, "face_down", None, None),
    ]
    assert seen["labels"] == {"roll": "Würfeln", "steal 24": "24 stibitzen", "take 21": "21 nehmen"}
    assert [event["text"] for event in seen["events"]] == ["Ann legt 4 beiseite"]
    assert (seen["language"], wire.view(game, since=1)["events"]) == ("de", [])


def ended(stacks):
    state = pk.State.setup(stacks, grill=[21], kept="WWWW1")
    return pk.Game.from_state(state, names=["Ann", "Bob", "Dan"]).apply(pk.Take(21))


def test_a_view_of_a_record_names_the_winners_of_its_result():
    game = ended([[], [25], [26]])
    assert wire.view(game)["winners"] == wire.view(game)["result"]["winners"] == [2]
    seen = wire.view(records.Record(game, forfeited=[2]))
    SCHEMA.validate(seen)
    assert (seen["winners"], seen["places"], seen["events"][-1]["winners"]) == ([1], [2, 1, 3], [1])
    assert seen["events"][-1]["text"] == "Bob wins with 2 worms"  # No tie had to be broken.
    assert seen["result"] == {
        "scores": [1, 2, 2],
        "places": [2, 1, 3],
        "winners": [1],
        "how": "resigned",
        "resigned": None,
        "forfeited": [2],
        "outcome": ["Dan did not finish", "Bob wins with 2 worms"],
    }
    last_anyway = wire.view(records.Record(game, forfeited=[0]))
    assert last_anyway["events"] == wire.view(game)["events"]


def test_a_resigned_or_noted_game_is_over_and_an_open_one_has_no_result():
    game = pk.new_game(2)
    for own_result, scores in [({"resigned": 0}, [0, 0]), ({"noted_scores": [3, 8]}, [3, 8])]:
        seen = wire.view(records.Record(game, **own_result))
        assert (seen["phase"], seen["legal_actions"], seen["labels"]) == ("over", [], {})
        assert (seen["scores"], seen["winners"]) == (scores, [1])
    assert wire.view(records.Record(game, forfeited=[0])) == wire.view(game)
    assert wire.view(game)["result"] is None


def test_bad_arguments():
    with refused(TypeError, "the game must be a Game or a Record, not State"):
        wire.view(pk.State.initial(2))
    with refused(pk.PickominoError, "the ply must be from 0 to 0, not 5"):
        wire.view(pk.new_game(2), since=5)
