"""Writing events as plain data, and reading them back."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, get_args

import attrs

from ..._core.support.arguments import integer_in, shown, suggestion, wrong_type
from ..._core.support.names import CONTROL_CHARACTER
from ..._core.table import MAX_PLAYERS
from ..._core.values.dice import MAX_DICE, Dice, Face
from ..._core.values.errors import PickominoError
from ..._core.values.house_rule import NAME_PATTERN
from ..._core.values.rules import MAX_TILE
from ...events import BustReason, Event, Ruled, TileMove, TilePlace
from .._errors import call_at, parse_error_at
from .plain_data import (
    expect_field,
    expect_items,
    expect_object,
    expect_short,
    expect_type,
    to_plain_data,
)

KINDS: dict[str, type[Event]] = {kind.type: kind for kind in get_args(Event)}
_FIELDS = {name: attrs.fields_dict(kind) for name, kind in KINDS.items()}


def event_to_dict(event: Event) -> dict[str, object]:
    """Return an event's fields as plain data, with its name in snake case under ``type``.

    >>> from pickomino import records
    >>> records.event_to_dict(events.Kept(player=0, face=Face.WORM, count=2))
    {'type': 'kept', 'player': 0, 'face': 'W', 'count': 2}
    """
    if not isinstance(event, Event):
        raise wrong_type("the event", "one of pickomino.events", event)
    data: dict[str, object] = {"type": event.type}
    for key in _FIELDS[event.type]:
        if (value := getattr(event, key)) is not None:
            data[key] = to_plain_data(value)
    if isinstance(event, Ruled):
        data["moves"] = [move._asdict() for move in event.moves]
    return data


def event_from_dict(data: object) -> Event:
    """Return the event whose ``type`` and fields a dict gives. A key ``text`` is ignored.

    >>> from pickomino import records
    >>> records.event_from_dict({"type": "took", "player": 0, "tile": 24})
    Took(player=0, tile=24)
    """
    name = expect_field(expect_type(data, "$", dict), "$", "type", str)
    if name not in KINDS:
        raise parse_error_at(
            "$.type", f"there is no event {shown(name)}: {suggestion(name, KINDS)}"
        )
    given = expect_object(data, "$", ("type", *_FIELDS[name], "text"))
    values = {
        key: _read_field(given, "$", key)
        for key, declared in _FIELDS[name].items()
        if key in given or declared.default is attrs.NOTHING
    }
    if "winners" in values and not 0 <= max(values["winners"], default=-1) < len(values["scores"]):
        raise parse_error_at(
            "$.winners", "the winners must be one or more of the seats with a score"
        )
    return KINDS[name](**values)


def _read_field(given: Mapping[str, object], path: str, key: str) -> Any:
    """Return the checked value of an event's field, from the object at `path`."""
    kind, read = _READERS[key]
    value: Any = expect_field(given, path, key, kind)
    path = f"{path}.{key}"
    if key == "moves":
        return tuple(_read_tile_move(move, f"{path}[{index}]") for index, move in enumerate(value))
    if kind is list:
        value = expect_items(value, path, int)
    elif kind is str and read is not _checked_rule_text:
        value = expect_short(value, path)
    return call_at(path, read, value)


def _read_tile_move(data: object, path: str) -> TileMove:
    given = expect_object(data, path, TileMove._fields)
    source, target = (_read_tile_place(given, path, key) for key in ("source", "target"))
    return TileMove(_read_field(given, path, "tile"), source, target)


def _read_tile_place(given: Mapping[str, object], path: str, key: str) -> TilePlace:
    """Return the seat, "grill" or "face_down" under a key of the object at `path`."""
    match given.get(key):
        case "grill":
            return "grill"
        case "face_down":
            return "face_down"
        case int(seat) if not isinstance(seat, bool):
            return call_at(f"{path}.{key}", _checked_seat, seat)
    raise parse_error_at(f"{path}.{key}", "a tile's place is a seat, 'grill' or 'face_down'")


def _checked_seat(seat: int) -> int:
    return integer_in(seat, 0, MAX_PLAYERS - 1, "a seat")


def _checked_house_rule_name(name: str) -> str:
    if not re.fullmatch(NAME_PATTERN, name):
        raise PickominoError(f"{shown(name)} cannot be the name of a house rule")
    return name


def _checked_rule_text(text: str) -> str:
    """Return a house rule's sentence or status, and refuse one with a control character."""
    if CONTROL_CHARACTER.search(text):
        raise PickominoError(f"{shown(text)} holds a control character")
    return text


def _checked_bust_reason(reason: str) -> str:
    if reason not in get_args(BustReason):
        hint = suggestion(reason, get_args(BustReason))
        raise PickominoError(f"there is no reason {shown(reason)}: {hint}")
    return reason


_READERS: dict[str, tuple[type, Callable[[Any], object]]] = {
    "player": (int, _checked_seat),
    "victim": (int, _checked_seat),
    "tile": (int, lambda tile: integer_in(tile, 1, MAX_TILE, "a tile")),
    "count": (int, lambda count: integer_in(count, 1, MAX_DICE, "the count")),
    "dice": (str, Dice),
    "face": (str, Face),
    "reason": (str, _checked_bust_reason),
    "rule": (str, _checked_house_rule_name),
    "sentence": (str, _checked_rule_text),
    "old": (str, _checked_rule_text),
    "new": (str, _checked_rule_text),
    "seat": (int, _checked_seat),
    "next_player": (int, _checked_seat),
    "skipped": (list, lambda seats: tuple(map(_checked_seat, seats))),
    "gains": (list, tuple),
    "moves": (list, tuple),
    "scores": (list, tuple),  # A house rule may make them any integers.
    "winners": (list, lambda seats: tuple(map(_checked_seat, seats))),
}
