"""A room as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from .. import records
from .._core.support.immutable import FrozenMap
from .._core.values.errors import ParseError
from .._core.values.house_rule import HouseRule
from ._ledger import Ledger, News
from ._seats import Seat

if TYPE_CHECKING:
    from ._room import Room

_FORMAT = {"format": "pickomino-room", "format_version": 1}


def written(room: Room, ledger: Ledger) -> dict[str, object]:
    news = [attrs.asdict(each) for each in ledger.news]
    return {
        **_FORMAT,
        **attrs.asdict(room, recurse=False, filter=attrs.filters.exclude("_ledger")),
        "rules": records.rules_to_dict(room.rules),
        "seats": [attrs.asdict(seat) for seat in room.seats],
        "game": room.game and records.to_dict(room.game),
        "ledger": attrs.asdict(ledger, recurse=False) | {"seen": dict(ledger.seen), "news": news},
    }


def read(kind: type[Room], data: object, house_rules: Iterable[HouseRule]) -> Room:
    if not isinstance(data, Mapping) or any(data.get(key) != _FORMAT[key] for key in _FORMAT):
        raise ParseError("this is not a room, or it is one from a later release")
    known = list(house_rules)
    try:
        fields = {key: data[key] for key in attrs.fields_dict(kind) if key != "_ledger"}
        fields["rules"] = records.rules_from_dict(data["rules"], house_rules=known)
        fields["seats"] = [Seat(**seat) for seat in data["seats"]]
        if data["game"] is not None:
            fields["game"] = records.from_dict(data["game"], house_rules=known)
        return kind(**fields, _ledger=_ledger(data["ledger"]))
    except KeyError as error:
        raise ParseError(f"the room lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ParseError(f"the room cannot be read: {error.args[0]}") from error


def _ledger(data: Any) -> Ledger:
    news = tuple(News(**each) for each in data["news"])
    return Ledger(**data | {"seen": FrozenMap(data["seen"]), "news": news})
