"""The SQLite file: opening it for one server alone, repairing it, and committing to it safely."""

from __future__ import annotations

import contextlib
import itertools
import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any, TypeAlias
from urllib.parse import quote

import filelock

import pickomino as pk

Statement: TypeAlias = tuple[str, Sequence[object]]

_LOG = logging.getLogger("pickomino.web")
# With a rollback journal, unlike WAL, the one file holds everything between writes. The journal is
# kept between writes and not deleted, which saves the disk some work on every move.
_SETUP = """
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    PRAGMA journal_mode = PERSIST;
    BEGIN IMMEDIATE;
    COMMIT;
    PRAGMA busy_timeout = 5000;
"""
_CREATE_TABLES = """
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
WRITE_ROW = {
    "tables": "REPLACE INTO tables VALUES (CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))",
    "finished_games": "REPLACE INTO finished_games VALUES (CAST(? AS TEXT), ?, CAST(? AS TEXT))",
}


class Database:
    """The database file, open for writing. No other `Database` can open it at the same time.

    Other programs may read the file meanwhile, as a backup does. If one of them changes, replaces
    or deletes it, every later commit fails, since the file no longer holds what the server knows.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Lock and open the SQLite file, creating or repairing it, or raise `PickominoError`."""
        self._path = Path(path).absolute()
        self._is_rescued = False
        errors = (OSError, sqlite3.Error, UnicodeError)
        with explaining_errors(path, *errors), contextlib.ExitStack() as undo:
            if self._path.exists():
                check_is_our_database(self._path)
            else:
                self._path.touch(mode=0o600)  # It holds the seeds.
            # SQLite's own lock would not do: on POSIX systems, a process loses it whenever it
            # closes any handle to the file, as after making a copy.
            self._lock = filelock.FileLock(f"{self._path.resolve()}.lock", thread_local=False)
            self._lock.acquire(timeout=0)
            undo.callback(self._unlock)
            self._connection = _connect_and_repair(self._path)
            undo.callback(self._connection.close)
            self._opened_file = self._path.stat()
            self._opened_version = self._read_data_version()
            undo.pop_all()

    def query(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """Return all the rows that the statement selects."""
        return self._connection.execute(statement, values).fetchall()

    def commit(self, statements: Iterable[Statement]) -> None:
        """Run all the statements or none. Once this returns, the file at the path holds them."""
        self._check_is_still_at_its_path()
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            self._check_nobody_else_wrote()
            for statement, values in statements:
                self._connection.execute(statement, values)
        self._check_is_still_at_its_path()

    def close(self) -> None:
        """Remove the database's journal, close the connection, and release the lock on the file."""
        with contextlib.suppress(sqlite3.Error):
            self._check_is_still_at_its_path()
            self._connection.execute("PRAGMA journal_mode = DELETE")  # It removes the journal.
        self._connection.close()
        self._unlock()

    def _unlock(self) -> None:
        """Delete the database's lock file and release the lock, so another server can open it."""
        with contextlib.suppress(OSError):  # Windows refuses, and removes it on release.
            Path(self._lock.lock_file).unlink()
        self._lock.release()

    def _read_data_version(self) -> int:
        """Return a number that changes when the file is written by anyone but this connection."""
        return int(self.query("PRAGMA data_version")[0][0])

    def _check_nobody_else_wrote(self) -> None:
        if self._read_data_version() != self._opened_version:
            raise sqlite3.OperationalError("another program has written to the database")

    def _check_is_still_at_its_path(self) -> None:
        """Raise if the file has been deleted or replaced, after saving a copy of what it held."""
        with contextlib.suppress(OSError):
            if os.path.samestat(self._path.stat(), self._opened_file):
                return
        if not self._is_rescued:
            self._is_rescued = True
            self._rescue()
        raise sqlite3.OperationalError("the database has been deleted, moved or replaced")

    def _rescue(self) -> None:
        """Copy the open file, which is no longer at its path, to `FILE.rescued-1` or the like."""
        copy = _unused_name(self._path, "rescued")
        try:
            if not self._path.exists():  # SQLite cannot read on while a journal lacks its file.
                Path(f"{self._path}-journal").unlink(missing_ok=True)
            copy_database(self._connection, copy)
        except (OSError, sqlite3.Error) as error:
            _LOG.error("%s is gone, and its tables could not be saved: %s", self._path, error)
        else:
            _LOG.error("%s is gone or replaced. What it held is saved as %s", self._path, copy)


@contextlib.contextmanager
def explaining_errors(path: str | os.PathLike[str], *errors: type[Exception]) -> Iterator[None]:
    """Turn errors of those types into a `PickominoError` that says why the database is unusable."""
    try:
        yield
    except errors as error:
        is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        if is_busy or isinstance(error, filelock.Timeout):
            cause = "a server has it open. Stop that server first, or"
        else:
            cause = f"{error}. You can"
        message = f"cannot use {path}: {cause} name another file with --data"
        raise pk.PickominoError(message) from error


def sqlite_uri(path: PurePath, options: str) -> str:
    """Return the `file:` address under which SQLite opens that absolute path with those options."""
    # `Path.as_uri` makes a Windows share's server the address's host, which SQLite refuses.
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}?{options}" if text.startswith("/") else f"file:///{text}?{options}"


def check_is_our_database(path: Path) -> None:
    """Raise `sqlite3.DatabaseError` unless the file is empty or has this server's schema.

    The file is not written to.
    """
    # Even a plain opening and closing may write to a database, so this one is read-only.
    log = Path(f"{path.resolve()}-wal")
    options = "mode=ro" if log.exists() and log.stat().st_size else "immutable=1"
    address = sqlite_uri(path.resolve(), options)
    with contextlib.closing(sqlite3.connect(address, timeout=1, uri=True)) as connection:
        # This makes a file readable whose last write was cut short, and is yet to be rolled back.
        connection.execute("PRAGMA writable_schema = ON")
        columns = [row[1] for row in connection.execute("PRAGMA table_info(tables)")]
        signs_of_use = [
            "SELECT count(*) FROM sqlite_master",
            "PRAGMA application_id",
            "PRAGMA user_version",
        ]
        is_used = any(connection.execute(sign).fetchone()[0] for sign in signs_of_use)
    if is_used and columns != ["key", "facts", "record"]:
        raise sqlite3.DatabaseError("it is another program's database")


def copy_database(connection: sqlite3.Connection, target: Path) -> None:
    """Write a consistent copy of an open database to a new file that only its owner can read."""
    target.touch(mode=0o600, exist_ok=False)
    with contextlib.closing(sqlite3.connect(target)) as copy:
        connection.backup(copy)


def _connect_and_repair(path: Path) -> sqlite3.Connection:
    """Return a connection to the SQLite file at the path, creating any missing SQL tables.

    A damaged file is renamed to `PATH.damaged-N`, and its readable rows are copied to a new one.
    """
    with contextlib.ExitStack() as undo:
        connection = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
        undo.callback(connection.close)
        connection.executescript(_SETUP)
        Path(f"{path}-shm").unlink(missing_ok=True)  # Left by reading an earlier release's log.
        if _passes_integrity_check(connection):
            connection.executescript(_CREATE_TABLES)
            undo.pop_all()
            return connection
        rows = {name: list(_readable_rows(connection, name)) for name in COLUMNS}
    # A damaged page would fail later writes too, so the file cannot stay in use.
    damaged = path.rename(_unused_name(path, "damaged"))
    path.touch(mode=0o600)
    connection = _connect_and_repair(path)
    with connection:
        connection.execute("BEGIN")
        for name in rows:
            connection.executemany(WRITE_ROW[name], rows[name])
    saved = len(rows["tables"])
    _LOG.warning("%s was damaged, and is kept as %s. Tables saved: %d", path, damaged, saved)
    return connection


def _unused_name(path: Path, label: str) -> Path:
    """Return the first of `PATH.LABEL-1`, `PATH.LABEL-2` and so on that does not exist."""
    names = (Path(f"{path}.{label}-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _passes_integrity_check(connection: sqlite3.Connection) -> bool:
    try:
        return connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.OperationalError:  # The file is locked or out of reach, which is no damage.
        raise
    except sqlite3.DatabaseError:
        return False


def _readable_rows(connection: sqlite3.Connection, name: str) -> Iterator[Any]:
    """Yield each row of a damaged SQL table that can still be found and read."""
    row_ids: set[int] = set()
    for way in ("NOT INDEXED", "ORDER BY key"):  # The damage may be in the table or in its index.
        with contextlib.suppress(sqlite3.DatabaseError):
            for (row_id,) in connection.execute(f"SELECT rowid FROM {name} {way}"):
                row_ids.add(row_id)
    query = f"SELECT {COLUMNS[name]} FROM {name} WHERE rowid = ?"
    for row_id in sorted(row_ids):
        with contextlib.suppress(sqlite3.DatabaseError):
            yield from connection.execute(query, [row_id]).fetchall()
