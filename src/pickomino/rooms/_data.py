"""A room as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from .. import records
from .._core.support.arguments import integer
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule
from ._ledger import Ledger, News
from ._seats import Seat
from ._state import AnyRoom, RoomState, ledger_of

_FORMAT, _VERSION = "pickomino-room", 2


def written(room: RoomState) -> dict[str, object]:
    ledger = ledger_of(room)
    return {
        "format": _FORMAT,
        "format_version": _VERSION,
        **attrs.asdict(room, recurse=False, filter=attrs.filters.exclude("_ledger")),
        "rules": records.rules_to_dict(room.rules),
        "seats": [attrs.asdict(seat) for seat in room.seats],
        "game": room.game and records.to_dict(room.game),
        "ledger": {
            **attrs.asdict(ledger, recurse=False),
            "action_versions": list(ledger.action_versions),
            "seen": dict(ledger.seen),
            "news": [attrs.asdict(each) for each in ledger.news],
        },
    }


def read(kind: type[AnyRoom], data: object, house_rules: Iterable[HouseRule]) -> AnyRoom:
    if not isinstance(data, Mapping) or data.get("format") != _FORMAT:
        raise ParseError("this is not a room")
    if data.get("format_version") not in (1, _VERSION):
        raise ParseError("this room is from a later release; upgrade pickomino")
    known = list(house_rules)
    try:
        fields = {key: data[key] for key in attrs.fields_dict(kind) if key != "_ledger"}
        fields["rules"] = records.rules_from_dict(data["rules"], house_rules=known)
        fields["seats"] = [Seat(**seat) for seat in data["seats"]]
        if data["game"] is not None:
            fields["game"] = records.from_dict(data["game"], house_rules=known)
        ledger = data["ledger"]
        if data["format_version"] == 1:
            ledger = {**ledger, "action_versions": [ledger["move_version"]]}
        return kind(**fields, _ledger=_ledger(ledger))
    except KeyError as error:
        raise ParseError(f"the room lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ParseError(f"the room cannot be read: {error.args[0]}") from error


def _ledger(data: Any) -> Ledger:
    news = tuple(News(**each) for each in data["news"])
    versions = tuple(integer(each, "a version") for each in data["action_versions"])
    seen = FrozenMap(data["seen"])
    return Ledger(**data | {"action_versions": versions, "seen": seen, "news": news})
