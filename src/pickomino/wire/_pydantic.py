"""Using the package's values as fields of Pydantic models. It is imported when Pydantic asks."""

from __future__ import annotations

import copy
import json
from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import Any, NamedTuple, get_type_hints, is_typeddict

import typing_extensions
from pydantic_core import PydanticSerializationUnexpectedValue, core_schema

from .. import records
from .._core.values.actions import Bust, Keep, Roll, Steal, Take, Throw, parse_action
from .._core.values.dice import Dice, Face, to_face
from .._core.values.errors import PickominoError
from .._core.values.game import Game
from .._core.values.rules import Rules
from .._core.values.state import State
from ..events import Event
from ..records._limits import MAX_STEP_LENGTH
from ..records._versions import LATEST_VERSION

_PATTERNS = {
    Roll: "roll",
    Throw: "throw [1-5W]+",
    Keep: "keep [1-5W]",
    Take: "take [1-9][0-9]*",
    Steal: "steal [1-9][0-9]*",
    Bust: "bust",
}


class _JsonForm(NamedTuple):
    """How a type is read from plain data and written to it, and the JSON Schema of that data."""

    read: Callable[[Any], object]
    write: Callable[[Any], object]
    schema: dict[str, Any]


def core_schema_of(kind: Any, handler: Any) -> Any:
    """Return the Pydantic core schema that validates and serialises `kind`.

    `kind` is a class of this package, such as `State`, an action, an event or a view's TypedDict.
    `handler` is the one that Pydantic passes to `__get_pydantic_core_schema__`.
    """
    if is_typeddict(kind):
        return handler.generate_schema(_as_typing_extensions_dict(kind))
    form = _json_form_of(kind)

    def read(given: object, _outline: object) -> object:
        """Validate a Pydantic field: return `given` as the field's class, parsing it if it is JSON.

        Raise a `PickominoError` if it does not fit. `_outline` is Pydantic's inner validator,
        unused.
        """
        try:
            value = given if isinstance(given, kind) else form.read(given)
        except TypeError as error:  # Pydantic reports only a ValueError as bad input.
            raise PickominoError(str(error)) from None
        if not isinstance(value, kind):
            raise PickominoError(f"expected a {kind.__name__}, not a {type(value).__name__}")
        return value

    def write(value: object) -> object:
        """Return a Pydantic field's value as JSON data, or raise an error if its class is wrong."""
        if not isinstance(value, kind):  # So that a union tries its next member.
            raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
        return form.write(value)

    described = {"title": kind.__name__, **form.schema}
    return core_schema.no_info_wrap_validator_function(
        read,
        _inner_schema_of(kind),
        serialization=core_schema.plain_serializer_function_ser_schema(write),
        ref=f"pickomino.{kind.__name__}",
        metadata={"pydantic_js_functions": [lambda *_: copy.deepcopy(described)]},
    )


def _inner_schema_of(kind: Any) -> Any:
    """Return a Pydantic schema for the class `kind` that is only inspected, and never run.

    For an event class it is a typed dict with the event's `type` tag, so that unions can tell
    events apart. For any other class it is an empty typed dict, which Pydantic can mark as strict.
    """
    if not issubclass(kind, Event):
        return core_schema.typed_dict_schema({})
    tag = core_schema.typed_dict_field(core_schema.literal_schema([kind.type]))
    return core_schema.typed_dict_schema({"type": tag})


def _json_form_of(kind: Any) -> _JsonForm:
    """Return the JSON reader, writer and schema for the class `kind`, such as `State` or `Dice`.

    `Game` raises a `TypeError`, because its JSON would give away the seed.
    """
    if kind is Game:
        raise TypeError(
            "a Game holds the seed, so it cannot be a field of a model: send clients"
            " wire.view(game) or game.state, and store records.to_dict(game)"
        )
    if kind is State:
        return _JsonForm(records.state_from_dict, records.state_to_dict, _state_schema())
    if kind is Rules:
        schema = _state_schema()["properties"]["rules"]
        return _JsonForm(records.rules_from_dict, records.rules_to_dict, schema)
    if kind is Dice:
        return _JsonForm(_text_reader(Dice), str, {"type": "string", "pattern": "^[1-5W]*$"})
    if kind is Face:
        return _JsonForm(
            _text_reader(to_face), str, {"type": "string", "enum": list(map(str, Face))}
        )
    if kind in _PATTERNS:
        schema = {"type": "string", "pattern": f"^{_PATTERNS[kind]}$"}
        return _JsonForm(_text_reader(parse_action), str, schema)
    return _JsonForm(records.event_from_dict, records.event_to_dict, _event_schema(kind.type))


def _text_reader(parse: Callable[[str], object]) -> Callable[[object], object]:
    """Wrap `parse` in a function that first checks that it is given a short string."""

    def read(text: object) -> object:
        """Parse dice, a face or an action, or raise an error unless `text` is a short string."""
        if not isinstance(text, str) or len(text) > MAX_STEP_LENGTH:
            raise PickominoError(f"expected a string of up to {MAX_STEP_LENGTH} characters")
        return parse(text)

    return read


def _state_schema() -> dict[str, Any]:
    """Return a JSON Schema for a state of any version, without any `$ref`."""
    schema = _load_package_json("records", f"schemas/state-v{LATEST_VERSION}.json")
    keys = schema["properties"]
    keys["version"] = {"enum": list(range(1, LATEST_VERSION + 1))}
    # These two are references, which Pydantic would try to resolve.
    keys["thrown"] = keys["kept"]
    keys["stacks"]["items"] = keys["grill"]
    return {key: value for key, value in schema.items() if key not in ("$schema", "title")}


def _event_schema(name: str) -> dict[str, Any]:
    """Return the JSON Schema of the event with this type name, without `text` or any `$ref`."""
    shapes = _load_package_json("wire", "view.schema.json")["$defs"]
    schema: dict[str, Any] = next(
        shape
        for shape in shapes.values()
        if name in shape["properties"].get("type", {}).get("enum", ())
    )
    if "moves" in schema["properties"]:
        schema["properties"]["moves"]["items"] = shapes["TileMoveView"]
    schema["properties"]["type"] = {"type": "string", "const": name}
    del schema["properties"]["text"]
    schema["required"].remove("text")
    return schema


def _load_package_json(package: str, path: str) -> Any:
    """Load a JSON file that ships in one of our subpackages."""
    return json.loads((resources.files(f"pickomino.{package}") / path).read_text("utf-8"))


@cache
def _as_typing_extensions_dict(shape: Any) -> Any:
    """Rebuild a TypedDict with `typing_extensions`, which Pydantic needs on Python 3.11."""
    keys = get_type_hints(shape, include_extras=True)
    same_shape = typing_extensions.TypedDict(shape.__name__, keys)  # type: ignore[misc]
    same_shape.__doc__ = shape.__doc__
    return same_shape
