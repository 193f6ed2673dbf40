"""Turning values into plain data, and checking plain data with errors that give the JSON path."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TypeVar

from ..._core.support.arguments import shown, suggestion
from ..._core.values.dice import Dice, Face
from ..._core.values.house_rule import HouseRule
from .._errors import parse_error_at
from .._limits import MAX_STEP_LENGTH

_T = TypeVar("_T")

GAME_FORMAT, STATE_FORMAT = "pickomino-game", "pickomino-state"
POSITION_KEYS = ("grill", "stacks", "player", "kept", "thrown", "rolling")

_KINDS: dict[type, str] = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


def expect_object(
    data: object, path: str, keys: Collection[str] | None = None
) -> dict[str, object]:
    """Return the data if it is an object with no repeated key, and only these `keys` if given."""
    found = expect_type(data, path, dict)
    if (repeated := getattr(found, "repeated", None)) is not None:
        raise parse_error_at(path, f"the key {shown(repeated)} is given twice")
    for key in found:
        if not isinstance(key, str):
            raise parse_error_at(path, "keys must be strings")
        if keys is not None and key not in keys:
            raise parse_error_at(path, f"unknown key {shown(key)}: {suggestion(key, keys)}")
    return found


def expect_field(data: Mapping[str, object], path: str, key: str, kind: type[_T]) -> _T:
    """Return the value under a key of the object at `path`. It must be there, and of this type."""
    if key not in data:
        raise parse_error_at(path, f"the key {key!r} is missing")
    return expect_type(data[key], f"{path}.{key}", kind)


def expect_items(values: list[object], path: str, kind: type[_T]) -> list[_T]:
    """Return a list's items, which must all be of this type."""
    return [expect_type(value, f"{path}[{index}]", kind) for index, value in enumerate(values)]


def expect_type(value: object, path: str, kind: type[_T]) -> _T:
    """Return the value, or raise `ParseError` if it is not of this type. A boolean is no number."""
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise parse_error_at(path, f"expected {_KINDS[kind]}")
    return value


def expect_short(text: str, path: str) -> str:
    """Return the text, or raise `ParseError` if it is too long to be an action or dice."""
    if len(text) > MAX_STEP_LENGTH:
        raise parse_error_at(path, f"{shown(text)} is over {MAX_STEP_LENGTH} characters long")
    return text


def to_plain_data(value: object) -> object:
    """Return a value with lists for tuples, text for dice and faces, and names for house rules."""
    if isinstance(value, tuple | list):
        return [item if type(item) is int else to_plain_data(item) for item in value]
    if isinstance(value, HouseRule):
        return value.name
    return str(value) if isinstance(value, Dice | Face) else value
