"""A table as rows of the database, in this layout and the earlier ones.

The `facts` in `tables` are JSON, with the room as `Room.to_dict` gives it. The room's finished
games are JSON records in `finished_games`, so that a move never writes them again.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

import pickomino as pk
from pickomino import bots, records, rooms

from ._database import PUT, Statement
from ._tables import STAND_IN, UNCLAIMED, Table

_PLAIN_FIELDS = ("hints", "fast", "key", "changed_at")


def statements_for(table: Table) -> list[Statement]:
    facts = {name: getattr(table, name) for name in _PLAIN_FIELDS}
    facts["room"] = table.without_records().room.to_dict()
    games = [(PUT["finished_games"], [table.key, *each]) for each in table.record_texts().items()]
    return [(PUT["tables"], [table.key, msgspec.json.encode(facts), None]), *games]


def table_from(
    row: Sequence[Any], house_rules: Sequence[pk.HouseRule], known_bots: Mapping[str, bots.Bot]
) -> Table:
    key, facts, record = row[0].decode(), json.loads(row[1]), row[2]
    if facts["key"] != key:
        raise ValueError("it has another table's key")
    if "room" in facts:
        room = rooms.Room.from_dict(facts["room"], house_rules=house_rules, bots=known_bots)
    else:
        room = _room_in_the_first_layout(facts, record, known_bots)
    return Table(room=room, **{name: facts[name] for name in _PLAIN_FIELDS}).with_dated_records()


def _room_in_the_first_layout(
    facts: dict[str, Any], record: bytes | None, known_bots: Mapping[str, bots.Bot]
) -> rooms.Room:
    """It had the room's fields among the facts, and the game as a text record."""
    seats = [
        rooms.Seat(
            id=number,
            name=seat["name"],
            owner=UNCLAIMED if facts["host"] is None and not seat["bot"] else seat["owner"],
            bot=seat["bot"],
        )
        for number, seat in enumerate(facts["seats"], 1)
    ]
    return rooms.Room(
        rules=facts["rules"],
        stand_in=STAND_IN,
        bots=known_bots,
        seats=seats,
        host=facts["host"] or UNCLAIMED,
        game=records.loads(record or b"") if facts["games_started"] else None,
        games_started=facts["games_started"],
        version=facts["version"],
    )
