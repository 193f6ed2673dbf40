"""Opening the SQLite file: ours alone, durable, and sound."""

from __future__ import annotations

import contextlib
import itertools
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

Statement: TypeAlias = tuple[str, Sequence[object]]

_LOG = logging.getLogger("pickomino.web")
# With a rollback journal, and not WAL, the one file holds everything between writes.
_SETUP = """
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    PRAGMA journal_mode = DELETE;
    BEGIN EXCLUSIVE;
    COMMIT;
"""
_LAYOUT = """
    BEGIN;
    CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, facts TEXT, record TEXT);
    CREATE TABLE IF NOT EXISTS finished_games (
        key TEXT, round INTEGER, record TEXT, PRIMARY KEY (key, round)
    );
    COMMIT;
"""
# Text travels as bytes, so that text which is not UTF-8 spoils its own row alone.
COLUMNS = {
    "tables": "CAST(key AS BLOB), CAST(facts AS BLOB), CAST(record AS BLOB)",
    "finished_games": "CAST(key AS BLOB), round, CAST(record AS BLOB)",
}
PUT = {
    "tables": "REPLACE INTO tables VALUES (CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))",
    "finished_games": "REPLACE INTO finished_games VALUES (CAST(? AS TEXT), ?, CAST(? AS TEXT))",
}


def open_database(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # It holds the seeds.
    elif not _is_ours(path):
        raise sqlite3.DatabaseError("it is another program's database")
    with contextlib.ExitStack() as unless_sound:
        database = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        unless_sound.callback(database.close)
        database.executescript(_SETUP)
        Path(f"{path}-shm").unlink(missing_ok=True)  # Left by reading an earlier release's log.
        if _is_sound(database):
            database.executescript(_LAYOUT)
            unless_sound.pop_all()
            return database
        rows = {name: list(_readable_rows(database, name)) for name in COLUMNS}
    # A damaged page would fail later writes too, so the sound rows move to a new file.
    names = (Path(f"{path}.damaged-{number}") for number in itertools.count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    database = open_database(path)
    commit(database, [(PUT[name], row) for name in rows for row in rows[name]])
    saved = len(rows["tables"])
    _LOG.warning("%s was damaged, and is kept as %s. Tables saved: %d", path, aside, saved)
    return database


def commit(database: sqlite3.Connection, statements: Iterable[Statement]) -> None:
    """All of them or none, and on the disk once this returns."""
    with database:
        database.execute("BEGIN")
        for statement, values in statements:
            database.execute(statement, values)


def _is_ours(path: Path) -> bool:
    """Or empty. It is only read, since even a usual opening and closing may write to it."""
    log = Path(f"{path.resolve()}-wal")
    mode = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
    address = f"{path.resolve().as_uri()}?{mode}"
    with contextlib.closing(sqlite3.connect(address, timeout=1, uri=True)) as database:
        # So that a file is readable whose last write was cut short, and is yet to be rolled back.
        database.execute("PRAGMA writable_schema = ON")
        columns = [row[1] for row in database.execute("PRAGMA table_info(tables)")]
        marks = [
            "SELECT count(*) FROM sqlite_master",
            "PRAGMA application_id",
            "PRAGMA user_version",
        ]
        is_empty = not any(database.execute(mark).fetchone()[0] for mark in marks)
    return is_empty or columns == ["key", "facts", "record"]


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def _readable_rows(database: sqlite3.Connection, name: str) -> Iterator[Any]:
    """Those that the table or its index leads to, each as far as it can be read."""
    numbers: set[int] = set()
    for way in ("NOT INDEXED", "ORDER BY key"):
        with contextlib.suppress(sqlite3.DatabaseError):
            numbers.update(
                number for (number,) in database.execute(f"SELECT rowid FROM {name} {way}")
            )
    query = f"SELECT {COLUMNS[name]} FROM {name} WHERE rowid = ?"
    for number in sorted(numbers):
        with contextlib.suppress(sqlite3.DatabaseError):
            yield from database.execute(query, [number]).fetchall()
