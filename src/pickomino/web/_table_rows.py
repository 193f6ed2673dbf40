"""Turning a table into rows of the database and back, in this layout and the earlier ones.

The column `facts` in `tables` is JSON, with the room as `Room.to_dict` gives it. The room's
finished games are JSON records in `finished_games`, so that a move never writes them again.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

import pickomino as pk
from pickomino import records, rooms
from pickomino.bots import Bot

from ._database import WRITE_ROW, Statement
from ._json import encode_json
from ._table import STAND_IN, UNCLAIMED, Table

SELECT_FINISHED_GAMES = """
    SELECT round, CAST(coalesce(record, '') AS BLOB) FROM finished_games
    WHERE key = ? AND round >= ? ORDER BY round
"""
DAMAGED_ROW_ERRORS = (ValueError, TypeError, LookupError, AttributeError, RecursionError)
"""What reading a row may raise if the row does not hold what it should."""
_PLAIN_FIELDS = ("hints", "fast", "key", "changed_at")


def statements_to_store(table: Table) -> list[Statement]:
    """Return the SQL that writes the table, and any finished games that its room still holds."""
    facts = {name: getattr(table, name) for name in _PLAIN_FIELDS}
    facts["room"] = table.without_records().room.to_dict()
    statements: list[Statement] = [(WRITE_ROW["tables"], [table.key, encode_json(facts), None])]
    for number, record in table.records_as_json().items():
        statements.append((WRITE_ROW["finished_games"], [table.key, number, record]))
    return statements


def statements_to_delete(key: str) -> list[Statement]:
    """Return the SQL that deletes a table and all its games."""
    return [(f"DELETE FROM {name} WHERE key = ?", [key]) for name in ("tables", "finished_games")]


def table_from_row(
    row: Sequence[Any], house_rules: Sequence[pk.HouseRule], bots: Mapping[str, Bot]
) -> Table:
    """Return the table in a row of `tables`. Raise `ParseError` if it needs another rule or bot."""
    key, facts, record = row[0].decode(), json.loads(row[1]), row[2]
    if facts["key"] != key:
        raise ValueError("it has another table's key")
    if "room" in facts:
        room = rooms.Room.from_dict(facts["room"], house_rules=house_rules, bots=bots)
    else:
        room = _room_from_first_layout(facts, record, bots)
    return Table(room=room, **{name: facts[name] for name in _PLAIN_FIELDS}).with_dated_records()


def record_from_json(stored: bytes, house_rules: Sequence[pk.HouseRule]) -> records.Record:
    """Replay a stored game, or raise `ParseError` if it is damaged or needs another house rule."""
    try:
        data = json.loads(stored)
    except (ValueError, RecursionError):
        data = None  # `from_dict` then says, in any language, that this is no record.
    return records.Record.from_dict(data, house_rules=house_rules)


def as_json_line(stored: bytes) -> bytes:
    """Return a stored game as one line of a JSON Lines archive, without replaying it."""
    return b" ".join(stored.splitlines()) + b"\n"  # JSON has no line break within a string.


def _room_from_first_layout(
    facts: dict[str, Any], record: bytes | None, bots: Mapping[str, Bot]
) -> rooms.Room:
    """Build a room from a database row in the oldest storage layout.

    `facts` is the row's parsed JSON, with the seats, host and rules at its top level. `record` is
    the running or last game as text, and `bots` are those that the seats may name.
    """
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
        bots=bots,
        seats=seats,
        host=facts["host"] or UNCLAIMED,
        game=records.loads(record or b"") if facts["games_started"] else None,
        games_started=facts["games_started"],
        version=facts["version"],
    )
