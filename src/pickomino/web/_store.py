"""The tables in SQLite. A row's `facts` are JSON, with the room as `Room.to_dict` gives it."""

from __future__ import annotations

import contextlib
import itertools
import json
import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import attrs

import pickomino as pk
from pickomino import records, rooms

from ._limits import check_length
from ._refusals import Refusal
from ._tables import STAND_IN, UNCLAIMED, Table

_LOG = logging.getLogger("pickomino.web")
# Bytes, so that text which is not UTF-8 spoils its own row alone.
_COLUMNS = "CAST(key AS BLOB), CAST(facts AS BLOB), CAST(record AS BLOB)"
_PUT = "INSERT OR REPLACE INTO tables VALUES (CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))"


class Store:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path)
        with contextlib.ExitStack() as self._opened:
            try:
                self._open()
                self._replace_if_damaged()
            except (OSError, sqlite3.Error, UnicodeError) as error:
                is_in_use = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
                cause = "another server has it open" if is_in_use else error
                message = f"cannot use {path}: {cause}. You can name another file with --data"
                raise pk.PickominoError(message) from error
            self._opened = self._opened.pop_all()

    def tables(self) -> Iterator[Table]:
        for key, facts, record in self._rows():
            try:
                yield _table(json.loads(facts), record)
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
                name = (key or b"").decode(errors="replace")
                _LOG.warning("table %r is damaged, and stays closed: %.200s", name, error)

    def save(self, table: Table) -> None:
        if table.room.game:
            check_length(table.room.game)
        facts = attrs.asdict(table, recurse=False) | {"room": table.room.to_dict()}
        self._write(_PUT, [table.key, json.dumps(facts), None])

    def delete(self, key: str) -> None:
        self._write("DELETE FROM tables WHERE key = ?", [key])

    def close(self) -> None:
        self._opened.close()

    def _open(self) -> None:
        self._path.touch(mode=0o600)  # It holds the seeds.
        self._database = sqlite3.connect(self._path, timeout=1, isolation_level=None)
        self._opened.callback(self._database.close)
        # A write then survives the death of the process. Use FULL to survive a power cut too.
        self._database.executescript("""
            PRAGMA locking_mode = EXCLUSIVE;
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, facts TEXT, record TEXT);
        """)

    def _rows(self) -> list[Any]:
        return self._database.execute(f"SELECT {_COLUMNS} FROM tables").fetchall()

    def _replace_if_damaged(self) -> None:
        """A damaged page would fail later writes too, so the sound rows move to a new file."""
        with contextlib.suppress(sqlite3.DatabaseError):
            if self._database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]:
                return
        rows = []
        for number in self._row_numbers():
            with contextlib.suppress(sqlite3.DatabaseError):
                query = f"SELECT {_COLUMNS} FROM tables WHERE rowid = ?"
                rows += self._database.execute(query, [number]).fetchall()
        self._database.close()
        names = (Path(f"{self._path}.damaged-{number}") for number in itertools.count(1))
        aside = self._path.rename(next(name for name in names if not name.exists()))
        self._open()
        self._database.executemany(_PUT, rows)
        _LOG.warning(
            "%s was damaged, and is kept as %s. Tables saved: %d", self._path, aside, len(rows)
        )

    def _row_numbers(self) -> list[int]:
        """From the table and from its index, each as far as it can be read."""
        numbers: set[int] = set()
        for way in ("NOT INDEXED", "ORDER BY key"):
            with contextlib.suppress(sqlite3.DatabaseError):
                rows = self._database.execute(f"SELECT rowid FROM tables {way}")
                numbers.update(number for (number,) in rows)
        return sorted(numbers)

    def _write(self, statement: str, values: Sequence[object]) -> None:
        try:
            self._database.execute(statement, values)
        except sqlite3.Error as error:
            raise Refusal("not_stored", f"the change could not be stored: {error}") from error


def _table(facts: dict[str, Any], record: bytes | None) -> Table:
    if "room" in facts:
        return Table(room=rooms.Room.from_dict(facts.pop("room")), **facts)
    # The first release kept the room's fields among the facts, and the game as a text record.
    seats = [
        rooms.Seat(
            id=number,
            name=seat["name"],
            owner=UNCLAIMED if facts["host"] is None and not seat["bot"] else seat["owner"],
            bot=seat["bot"],
        )
        for number, seat in enumerate(facts["seats"], 1)
    ]
    room = rooms.Room(
        rules=facts["rules"],
        stand_in=STAND_IN,
        seats=seats,
        host=facts["host"] or UNCLAIMED,
        game=records.loads(record or b"") if facts["games_started"] else None,
        games_started=facts["games_started"],
        version=facts["version"],
    )
    return Table(room=room, **{key: facts[key] for key in ("hints", "fast", "key", "changed_at")})
