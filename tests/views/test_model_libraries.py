"""Our values in Pydantic, msgspec and cattrs."""

import contextlib
import functools
from typing import Annotated, get_args, get_type_hints, is_typeddict

import cattrs
import jsonschema
import msgspec
import pydantic
import pytest
from hypothesis import given

import pickomino as pk
from pickomino import conformance, events, league, records, referee, rooms, testing, wire

from helpers import fewer_examples


class Message(pydantic.BaseModel):
    state: pk.State
    rules: pk.Rules
    dice: pk.Dice
    faces: list[pk.Face]
    actions: list[pk.Action]
    happened: list[events.Event]
    view: wire.View


@functools.cache
def validator(mode):
    return jsonschema.Draft202012Validator(Message.model_json_schema(mode=mode))


def message_of(game):
    state, happened = game.state, game.events_since(game.undo(min(game.ply // 2, 9)).ply)
    return Message(
        state=state,
        rules=state.rules,
        dice=state.kept,
        faces=list(state.thrown),
        actions=game.history[-12:],
        happened=happened,
        view=wire.view(game),
    )


@fewer_examples
@given(testing.games())
def test_pydantic_validates_and_dumps_in_the_forms_of_records(game):
    message = message_of(game)
    data = message.model_dump(mode="json")
    assert data == message.model_dump()
    assert data["state"] == records.state_to_dict(game.state)
    assert data["rules"] == records.rules_to_dict(game.state.rules)
    assert data["actions"] == list(map(str, message.actions))
    assert data["happened"] == list(map(records.event_to_dict, message.happened))
    assert Message(**data) == Message.model_validate_json(message.model_dump_json()) == message
    for mode in ("validation", "serialization"):
        validator(mode).validate(data)


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        (pk.Take, "steal 24", "expected a Take, not a Steal"),
        (pk.Action, "tkae 24", "did you mean 'take'"),
        (pk.Action, 24, "expected a string"),
        (pk.Dice, "W" * 101, "up to 100 characters"),
        (pk.Face, "7", "is not a face"),
        (pk.Rules, {"dice": 13}, "from 1 to 12"),
        (pk.State, [], "expected an object"),
        (events.Took, {"type": "flipped", "player": 0, "tile": 2}, "not a Flipped"),
    ],
)
def test_pydantic_reports_bad_input_with_its_cause(kind, data, cause):
    with pytest.raises(pydantic.ValidationError, match=cause):
        pydantic.TypeAdapter(kind).validate_python(data)


def test_pydantic_dumps_a_union_with_other_types():
    adapter = pydantic.TypeAdapter(list[pk.Take | int | None])
    assert adapter.dump_python([pk.Take(24), 3, None]) == ["take 24", 3, None]


@pytest.mark.parametrize(
    "value",
    [
        pk.Dice("4W"),
        pk.Face.WORM,
        pk.State.initial(2),
        pk.Rules(),
        pk.Take(24),
        events.Took(player=0, tile=24),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_strict_field_reads_what_any_field_reads(value):
    kind = type(value)
    model = pydantic.create_model("Both", one=(kind, pydantic.Field(strict=True)), two=(kind, ...))
    both = model(one=value, two=value)
    data = both.model_dump()
    assert data["one"] == data["two"]
    assert model(**data) == model.model_validate_json(both.model_dump_json()) == both
    jsonschema.validate(data, model.model_json_schema())
    with pytest.raises(pydantic.ValidationError):
        model(one=5, two=value)


TAGGED = pydantic.TypeAdapter(Annotated[events.Event, pydantic.Field(discriminator="type")])


@fewer_examples
@given(testing.games())
def test_type_tells_events_apart(game):
    for event in message_of(game).happened:
        data = records.event_to_dict(event)
        assert TAGGED.dump_python(event) == data
        assert TAGGED.validate_python(event) == TAGGED.validate_python(data) == event
        assert TAGGED.validate_json(TAGGED.dump_json(event)) == event


def test_a_discriminator_gives_one_error_and_a_mapping():
    with pytest.raises(pydantic.ValidationError, match="a tile must be from 1") as caught:
        TAGGED.validate_python({"type": "took", "player": 0, "tile": 0})
    assert caught.value.error_count() == 1
    schema = TAGGED.json_schema()
    mapping = schema["discriminator"]["mapping"]
    assert mapping["game_over"] == "#/$defs/GameOver"
    assert len(mapping) == len(get_args(events.Event))
    jsonschema.validate({"type": "took", "player": 0, "tile": 24}, schema)


def public_typed_dicts():
    """Those of the modules that need no extra, and the members of their unions."""
    for module in (pk, conformance, events, league, records, referee, rooms, wire):
        for name in module.__all__:
            value = getattr(module, name)
            yield from filter(is_typeddict, (value, *get_args(value)))


@pytest.mark.parametrize("shape", list(public_typed_dicts()), ids=lambda shape: shape.__name__)
def test_every_public_typed_dict_is_a_field_on_every_python(shape):
    adapter = pydantic.TypeAdapter(shape)
    schema = adapter.json_schema()
    assert set(schema["properties"]) == set(get_type_hints(shape))
    assert set(schema["required"]) == shape.__required_keys__
    with pytest.raises(pydantic.ValidationError, match="Field required"):
        adapter.validate_python({})


def test_a_game_is_no_field():
    with pytest.raises(TypeError, match=r"holds the seed.*wire\.view"):
        pydantic.TypeAdapter(pk.Game)


def with_msgspec(value, kind, encode=None, decode=None):
    data = msgspec.json.encode(value, enc_hook=encode)
    return msgspec.json.decode(data, type=kind, dec_hook=decode)


def with_msgspec_hooks(value, kind):
    encode = lambda value: str(value) if isinstance(value, pk.Dice) else dict(value)  # noqa: E731
    return with_msgspec(value, kind, encode, lambda kind, data: kind(data))


def with_cattrs(value, kind):
    return cattrs.structure(cattrs.unstructure(value, kind), kind)


def values_of(game):
    state = game.state
    yield from [state, state.rules, state.kept, *state.thrown, *game.history[-4:]]
    yield from game.last_events


@fewer_examples
@given(testing.games())
def test_through_msgspec_or_cattrs_a_value_comes_back_equal_or_the_call_raises(game):
    typed = [(value, type(value)) for value in (game, *values_of(game))]
    typed += [(action, pk.Action) for action in game.history[-2:]]
    typed += [(event, events.Event) for event in game.last_events]
    for value, kind in typed:
        for there_and_back in (with_msgspec, with_msgspec_hooks, with_cattrs):
            back = value
            with contextlib.suppress(Exception):
                back = there_and_back(value, kind)
            assert (back, hash(back)) == (value, hash(value))


@fewer_examples
@given(testing.games())
def test_with_its_hooks_msgspec_gives_working_values(game):
    assert [with_msgspec_hooks(v, type(v)) for v in values_of(game)] == list(values_of(game))
    back = with_msgspec_hooks(game.state, pk.State)
    assert back.legal_actions() == game.state.legal_actions()
    with pytest.raises(TypeError):
        back.rules.tiles[1] = 1


def test_msgspec_cannot_make_an_unsound_state():
    data = msgspec.to_builtins(pk.State.initial(2).rules, enc_hook=dict)
    state = {"rules": data, "grill": [30, 21], "stacks": [[], []]}
    assert msgspec.convert(state, pk.State).grill == (21, 30)
    with pytest.raises(msgspec.ValidationError, match="more than once"):
        msgspec.convert(state | {"stacks": [[21], []]}, pk.State)
