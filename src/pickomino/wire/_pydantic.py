"""The package's values as fields of Pydantic models. Only Pydantic's own call imports this."""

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


class _Form(NamedTuple):
    read: Callable[[Any], object]
    write: Callable[[Any], object]
    schema: dict[str, Any]


def core_schema_of(kind: Any, handler: Any) -> Any:
    if is_typeddict(kind):
        return handler.generate_schema(_from_typing_extensions(kind))
    form = _form_of(kind)

    def read(given: object, _outline: object) -> object:
        try:
            value = given if isinstance(given, kind) else form.read(given)
        except TypeError as error:  # Pydantic reports only a ValueError as bad input.
            raise PickominoError(str(error)) from None
        if not isinstance(value, kind):
            raise PickominoError(f"expected a {kind.__name__}, not a {type(value).__name__}")
        return value

    def write(value: object) -> object:
        if not isinstance(value, kind):  # So that a union tries its next member.
            raise PydanticSerializationUnexpectedValue(f"expected a {kind.__name__}")
        return form.write(value)

    described = {"title": kind.__name__, **form.schema}
    return core_schema.no_info_wrap_validator_function(
        read,
        _outline_of(kind),
        serialization=core_schema.plain_serializer_function_ser_schema(write),
        ref=f"pickomino.{kind.__name__}",
        metadata={"pydantic_js_functions": [lambda *_: copy.deepcopy(described)]},
    )


def _outline_of(kind: Any) -> Any:
    """Never run. Pydantic needs an inner schema to mark as strict, and to find an event's tag."""
    if not issubclass(kind, Event):
        return core_schema.typed_dict_schema({})
    tag = core_schema.typed_dict_field(core_schema.literal_schema([kind.type]))
    return core_schema.typed_dict_schema({"type": tag})


def _form_of(kind: Any) -> _Form:
    if kind is Game:
        raise TypeError(
            "a Game holds the seed, so it cannot be a field of a model: send clients"
            " wire.view(game) or game.state, and store records.to_dict(game)"
        )
    if kind is State:
        return _Form(records.state_from_dict, records.state_to_dict, _state_schema())
    if kind is Rules:
        schema = _state_schema()["properties"]["rules"]
        return _Form(records.rules_from_dict, records.rules_to_dict, schema)
    if kind is Dice:
        return _Form(_from_text(Dice), str, {"type": "string", "pattern": "^[1-5W]*$"})
    if kind is Face:
        return _Form(_from_text(to_face), str, {"type": "string", "enum": list(map(str, Face))})
    if kind in _PATTERNS:
        schema = {"type": "string", "pattern": f"^{_PATTERNS[kind]}$"}
        return _Form(_from_text(parse_action), str, schema)
    return _Form(records.event_from_dict, records.event_to_dict, _event_schema(kind.type))


def _from_text(parse: Callable[[str], object]) -> Callable[[object], object]:
    def read(text: object) -> object:
        if not isinstance(text, str) or len(text) > MAX_STEP_LENGTH:
            raise PickominoError(f"expected a string of up to {MAX_STEP_LENGTH} characters")
        return parse(text)

    return read


def _state_schema() -> dict[str, Any]:
    """For any version, and without references, which Pydantic would try to resolve."""
    keys = (schema := _shipped("records", f"schemas/state-v{LATEST_VERSION}.json"))["properties"]
    keys["version"], keys["thrown"] = {"enum": list(range(1, LATEST_VERSION + 1))}, keys["kept"]
    keys["stacks"]["items"] = keys["grill"]
    return {key: value for key, value in schema.items() if key not in ("$schema", "title")}


def _event_schema(name: str) -> dict[str, Any]:
    """As in a view, but for its sentence, and without references."""
    shapes = _shipped("wire", "view.schema.json")["$defs"]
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


def _shipped(package: str, path: str) -> Any:
    return json.loads((resources.files(f"pickomino.{package}") / path).read_text("utf-8"))


@cache
def _from_typing_extensions(shape: Any) -> Any:
    """The same TypedDict as `typing_extensions` makes it, which Pydantic needs on Python 3.11."""
    keys = get_type_hints(shape, include_extras=True)
    same_shape = typing_extensions.TypedDict(shape.__name__, keys)  # type: ignore[misc]
    same_shape.__doc__ = shape.__doc__
    return same_shape
