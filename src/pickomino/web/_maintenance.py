"""What a server's owner can do with its database: list the tables, remove old ones, and back up."""

from __future__ import annotations

import contextlib
import datetime
import json
import os
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias, final

import attrs

import pickomino as pk
from pickomino import bots, records

from ._database import (
    COLUMNS,
    Database,
    check_is_our_database,
    copy_database,
    explaining_errors,
    sqlite_uri,
)
from ._json import encode_json
from ._table import Table
from ._table_rows import (
    DAMAGED_ROW_ERRORS,
    SELECT_FINISHED_GAMES,
    as_json_line,
    record_from_json,
    statements_to_delete,
    table_from_row,
)

_Path: TypeAlias = str | os.PathLike[str]
_Query: TypeAlias = Callable[[str, Sequence[object]], list[Any]]

_SELECT_TABLE = f"SELECT {COLUMNS['tables']} FROM tables WHERE key = ?"


@final
@attrs.frozen(kw_only=True)
class StoredTable:
    """One table in a server's database, as :func:`list_tables` describes it."""

    key: str
    """The part of the table's link after the ``#``."""
    names: tuple[str, ...] = ()
    """The names on its seats."""
    finished_games: int = 0
    """How many of its games have ended."""
    is_running: bool = False
    """Whether it has a game that has not ended."""
    last_used: datetime.datetime | None = None
    """The local time of its last change, or ``None`` if what is stored of it is damaged."""


def list_tables(data: str | os.PathLike[str]) -> list[StoredTable]:
    """Return the tables in a database, the longest unused first. A server may be running on it.

    >>> from pickomino import web
    >>> for table in web.list_tables("pickomino-tables-8000.sqlite"):  # doctest: +SKIP
    ...     print(table.last_used, table.names)

    :raises PickominoError: if the file is missing, or is no database of tables.
    """
    with _opened_for_reading(data) as connection:
        return _describe_tables(lambda sql, values: connection.execute(sql, values).fetchall())


def remove_tables(
    data: str | os.PathLike[str],
    *,
    unused_since: datetime.date,
    archive: str | os.PathLike[str],
    overwrite: bool = False,
    house_rules: Iterable[pk.HouseRule] = (),
) -> list[StoredTable]:
    """Write the games of old tables to an archive, then delete those tables and return them.

    If anything fails, no table is deleted. A table that is damaged is never deleted.

    >>> import datetime
    >>> from pickomino import web
    >>> day = datetime.date(2026, 1, 1)
    >>> web.remove_tables("tables.sqlite", unused_since=day, archive="old.jsonl")  # doctest: +SKIP

    :param unused_since: a table is removed if its last change was before this day began.
    :param archive: gets all the tables' games, unfinished ones too, in the form that its name asks
        for. It is not written if they have none.
    :param overwrite: replace an archive that has content.
    :param house_rules: those that the games name. An archive in ``.jsonl`` needs none.
    :raises PickominoError: also if a server has the database open.
    """
    if not isinstance(unused_since, datetime.date):
        raise TypeError(f"unused_since must be a date, not {type(unused_since).__name__}")
    day = datetime.date(unused_since.year, unused_since.month, unused_since.day)
    with _opened_for_reading(data):  # This refuses a missing file, which `Database` would create.
        _check_may_write(archive, data, overwrite)
    with contextlib.closing(Database(data)) as database, explaining_errors(data, sqlite3.Error):
        tables = _describe_tables(database.query)
        old = [table for table in tables if table.last_used and table.last_used.date() < day]
        rules = tuple(house_rules)
        if any(table.finished_games or table.is_running for table in old):
            games = (game for table in old for game in _games_of(table, database.query, rules))
            _write_archive(games, archive, overwrite, rules)
        database.commit([each for table in old for each in statements_to_delete(table.key)])
    return old


def back_up(
    data: str | os.PathLike[str], target: str | os.PathLike[str], *, overwrite: bool = False
) -> None:
    """Copy a database to ``target``. The copy is sound even if a server is writing meanwhile.

    The copy holds the seeds, so a new file is made readable by its owner alone.

    >>> from pickomino import web
    >>> web.back_up("pickomino-tables-8000.sqlite", "backup.sqlite")  # doctest: +SKIP

    :param overwrite: replace a target that has content.
    """
    with tempfile.TemporaryDirectory() as folder:
        # The server's writes wait while it is copied, so this copy goes to a disk that is near.
        with _opened_for_reading(data) as connection:
            _check_may_write(target, data, overwrite)
            copy_database(connection, copy := Path(folder) / "copy")
        with records.replacing(target, overwrite=overwrite) as file, copy.open("rb") as source:
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                Path(file.name).chmod(0o600)
            shutil.copyfileobj(source, file)


@contextlib.contextmanager
def _opened_for_reading(data: _Path) -> Iterator[sqlite3.Connection]:
    """Yield a connection to the existing SQLite file `data`, even if a server is using it.

    Raise `PickominoError` if the file is missing or another program's, or if SQLite fails.
    """
    path = Path(data)
    if not path.is_file():
        raise pk.PickominoError(f"there is no database {data}. You can name one with --data")
    with explaining_errors(data, sqlite3.Error):
        check_is_our_database(path)
        # SQLite may have to roll back a write that was cut short, so this is not read-only.
        address = sqlite_uri(path.resolve(), "mode=rw")
        with contextlib.closing(sqlite3.connect(address, uri=True)) as connection:
            # A backup would wait for ever for a file that is locked, while a query gives up.
            connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
            yield connection


def _check_may_write(target: _Path, data: _Path, overwrite: bool) -> None:
    """Raise if `target` is the database `data`, its lock or its journal.

    Also raise if `target` is a file with content, unless `overwrite` is true.
    """
    if Path(target).exists() and Path(target).samefile(data):
        raise pk.PickominoError(f"{target} is the database itself: choose another name")
    database = Path(data).resolve()
    if Path(target).resolve() in [Path(f"{database}{end}") for end in (".lock", "-journal")]:
        raise pk.PickominoError(f"{target} belongs to the database: choose another name")
    records.check_replaceable(target, overwrite=overwrite)


def _describe_tables(query: _Query) -> list[StoredTable]:
    """Return a description of every table in the database, the longest unused first."""
    present = {name for (name,) in query("SELECT name FROM sqlite_master", [])}
    if "tables" not in present:
        return []
    numbers: dict[bytes, set[int]] = {}
    if "finished_games" in present:  # The first releases did not have it.
        for key, number in query("SELECT CAST(key AS BLOB), round FROM finished_games", []):
            numbers.setdefault(key, set()).add(number)
    tables = []
    # One query for each table, since a running server's writes wait for any query to end.
    for (key,) in query("SELECT CAST(coalesce(key, '') AS BLOB) FROM tables", []):
        text = key.decode(errors="replace")
        for row in query(_SELECT_TABLE, [text]):
            try:
                tables.append(_describe_table(row, numbers.get(key, set())))
            except (*DAMAGED_ROW_ERRORS, OverflowError, OSError):
                tables.append(StoredTable(key=text, finished_games=len(numbers.get(key, ()))))
    return sorted(tables, key=lambda table: table.last_used or datetime.datetime.min)


def _describe_table(row: Sequence[Any], stored_numbers: set[int]) -> StoredTable:
    """Return a stored table's key, players, number of games and last use, from its database row.

    `stored_numbers` are the numbers of its games that have a row in `finished_games`.
    """
    facts = json.loads(row[1])
    room = facts.get("room", facts)  # The first layout had the room's fields among the facts.
    finished = set(stored_numbers)
    # An earlier release's row holds its last game even after that has ended. Only a replay tells.
    if "records" not in room and (table := _open_table(row, ())):
        finished |= set(table.records_as_json())
    return StoredTable(
        key=row[0].decode(),
        names=tuple(str(seat["name"]) for seat in room["seats"] if not seat.get("has_left")),
        finished_games=len(finished),
        is_running=room["games_started"] not in {0, *finished},
        last_used=datetime.datetime.fromtimestamp(facts["changed_at"]),
    )


def _open_table(row: Sequence[Any], house_rules: Sequence[pk.HouseRule]) -> Table | None:
    """Return the table in the row, or `None` if it is damaged or needs another house rule."""
    try:
        room = json.loads(row[1]).get("room", {})
        names = {room.get("stand_in"), *(seat["bot"] for seat in room.get("seats", []))}
        # No bot is asked to move here, so any can take the place of a plugin's.
        stand_ins = {name: bots.random for name in names if name and name not in bots.BOTS}
        return table_from_row(row, house_rules, {**bots.BOTS, **stand_ins})
    except DAMAGED_ROW_ERRORS:
        return None


def _games_of(
    stored: StoredTable, query: _Query, house_rules: Sequence[pk.HouseRule]
) -> list[bytes]:
    """Read all a table's games as JSON records, oldest first, including an unfinished one.

    `query` runs SQL on the database, and `house_rules` are those that the games may name.
    """
    games: dict[int, bytes] = dict(query(SELECT_FINISHED_GAMES, [stored.key, 0]))
    if not stored.is_running and len(games) == stored.finished_games:
        return list(games.values())
    (row,) = query(_SELECT_TABLE, [stored.key])
    table = _open_table(row, house_rules)
    if table and (record := table.room.record):
        last = records.dumps(table.add_date_tag(record)).encode()
    elif game := json.loads(row[1]).get("room", {}).get("game"):
        last = encode_json(game)  # Without its house rules, it can only be kept as it is stored.
    else:
        raise pk.PickominoError(f"the game at table {stored.key} is damaged, so nothing is removed")
    return [*games.values(), last]


def _write_archive(
    games: Iterable[bytes], archive: _Path, overwrite: bool, house_rules: Sequence[pk.HouseRule]
) -> None:
    """Write games, given as JSON records, to the file `archive` in the form that its name asks for.

    A `.jsonl` file takes them as they are. For any other they are replayed with `house_rules`, and
    one that fails raises `PickominoError`. A file with content is replaced only with `overwrite`.
    """
    if os.fspath(archive).lower().endswith(".jsonl"):
        with records.replacing(archive, overwrite=overwrite) as file:
            file.writelines(map(as_json_line, games))
        return
    try:
        replayed = (record_from_json(game, house_rules) for game in games)
        records.write(replayed, archive, overwrite=overwrite)
    except pk.ParseError as error:
        raise pk.PickominoError(
            f"a game cannot be replayed, so nothing is removed: {error}."
            " An archive whose name ends in .jsonl takes every game as it is"
        ) from error
