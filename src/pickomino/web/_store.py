"""The stored tables. One thread has the database, so that no table waits for another's disk."""

from __future__ import annotations

import asyncio
import os
import queue
import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pickomino as pk

from ._database import COLUMNS, Statement, commit, open_database
from ._refusals import Refusal
from ._rows import statements_for
from ._tables import Table

# A write gives its row the highest rowid, so that is the order of the last changes.
_LATEST_KEYS = "SELECT CAST(key AS BLOB) FROM tables ORDER BY rowid DESC LIMIT ?"
_IDLE_LOBBIES = """
    SELECT key FROM tables WHERE CASE WHEN json_valid(facts) THEN
        json_extract(facts, '$.room.games_started') = 0 AND json_extract(facts, '$.changed_at') < ?
    END ORDER BY rowid LIMIT ?
"""


class Store:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self._database = open_database(Path(path))
        except (OSError, sqlite3.Error, UnicodeError) as error:
            is_in_use = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            cause = "another server has it open" if is_in_use else error
            message = f"cannot use {path}: {cause}. You can name another file with --data"
            raise pk.PickominoError(message) from error
        self._thread = ThreadPoolExecutor(1)
        self._waiting: queue.SimpleQueue[tuple[list[Statement], Future[None]]] = queue.SimpleQueue()

    def latest_keys(self, count: int) -> list[str]:
        rows = self._read(_LATEST_KEYS, [count]).result()
        return [(key or b"").decode(errors="replace") for (key,) in rows]

    def row(self, key: str) -> Sequence[Any] | None:
        rows = self._read(f"SELECT {COLUMNS['tables']} FROM tables WHERE key = ?", [key]).result()
        return rows[0] if rows else None

    async def count(self) -> int:
        rows = await asyncio.wrap_future(self._read("SELECT count(*) FROM tables", []))
        return int(rows[0][0])

    async def idle_lobbies(self, since: float, count: int) -> list[str]:
        """The keys of tables that have never had a game, oldest first."""
        rows = await asyncio.wrap_future(self._read(_IDLE_LOBBIES, [since, count]))
        return [key for (key,) in rows]

    async def record_texts(self, key: str) -> dict[int, bytes]:
        query = (
            "SELECT round, CAST(record AS BLOB) FROM finished_games WHERE key = ? ORDER BY round"
        )
        rows = await asyncio.wrap_future(self._read(query, [key]))
        return {number: text or b"" for number, text in rows}

    async def save(self, table: Table) -> None:
        await self._write(statements_for(table))

    async def delete(self, key: str) -> None:
        await self._write([("DELETE FROM tables WHERE key = ?", [key])])

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    def _read(self, query: str, values: Sequence[object]) -> Future[list[Any]]:
        return self._thread.submit(lambda: self._database.execute(query, values).fetchall())

    async def _write(self, statements: list[Statement]) -> None:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # It cannot be called off.
        self._waiting.put((statements, done))
        self._thread.submit(self._commit_all_waiting)
        await asyncio.wrap_future(done)

    def _commit_all_waiting(self) -> None:
        """In one transaction, so that a slow disk is synced once for many tables."""
        writes = [self._waiting.get() for _ in range(self._waiting.qsize())]
        if not writes:
            return
        try:
            commit(self._database, [each for statements, _ in writes for each in statements])
        except sqlite3.Error as error:
            for _, done in writes:
                done.set_exception(
                    Refusal("not_stored", f"the change could not be stored: {error}")
                )
        else:
            for _, done in writes:
                done.set_result(None)
