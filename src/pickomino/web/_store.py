"""The server's reads and writes of stored tables. One thread does them all, off the event loop."""

from __future__ import annotations

import asyncio
import logging
import os
import queue
import sqlite3
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from ._database import COLUMNS, Database, Statement
from ._refusals import Refusal
from ._table_rows import SELECT_FINISHED_GAMES

_LOG = logging.getLogger("pickomino.web")
# A write gives its row the highest rowid, so that is the order of the last changes.
_LATEST_KEYS = "SELECT CAST(key AS BLOB) FROM tables ORDER BY rowid DESC LIMIT ?"
_IDLE_LOBBIES = """
    SELECT key FROM tables WHERE CASE WHEN json_valid(facts) THEN
        json_extract(facts, '$.room.games_started') = 0 AND json_extract(facts, '$.changed_at') < ?
    END ORDER BY rowid LIMIT ?
"""


class Store:
    """The database, for use from the event loop. A failure of it is refused as `not_stored`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Open the SQLite database at the path, with one thread to do all its reads and writes."""
        self._path, self._database = path, Database(path)
        self._thread = ThreadPoolExecutor(1)
        self._writes: queue.SimpleQueue[tuple[list[Statement], Future[None]]] = queue.SimpleQueue()
        self._last_logged_error = ""

    async def latest_keys(self, count: int) -> list[str]:
        """Return the keys of the tables that changed last, the latest first."""
        rows = await self._query(_LATEST_KEYS, count)
        return [(key or b"").decode(errors="replace") for (key,) in rows]

    async def table_row(self, key: str) -> Sequence[Any] | None:
        """Return the stored row of the table with that key, or `None` if there is none."""
        rows = await self._query(f"SELECT {COLUMNS['tables']} FROM tables WHERE key = ?", key)
        return rows[0] if rows else None

    async def count_tables(self) -> int:
        return int((await self._query("SELECT count(*) FROM tables"))[0][0])

    async def idle_lobbies(self, unchanged_since: float, count: int) -> list[str]:
        """Return the keys of up to `count` stored tables that never had a game, oldest first.

        Only tables whose last change was before the Unix time `unchanged_since` are included.
        """
        return [key for (key,) in await self._query(_IDLE_LOBBIES, unchanged_since, count)]

    async def finished_games(self, key: str, first: int = 0) -> dict[int, bytes]:
        """Return the JSON records of the finished games at the table with that key, by game number.

        Games whose number is below `first` are left out.
        """
        return dict(await self._query(SELECT_FINISHED_GAMES, key, first))

    async def write(self, statements: list[Statement]) -> None:
        """Commit the statements, and return once they are on the disk."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # A write cannot be called off.
        self._writes.put((statements, done))
        self._thread.submit(self._commit_waiting_writes)
        await asyncio.wrap_future(done)

    def close(self) -> None:
        """Wait for the pending reads and writes, and then close the database."""
        self._thread.shutdown()
        self._database.close()

    async def _query(self, statement: str, *values: object) -> list[Any]:
        """Run an SQL query in the database's thread and return its rows, or raise a `Refusal`."""
        rows = self._thread.submit(self._database.query, statement, values)
        try:
            return await asyncio.wrap_future(rows)
        except sqlite3.Error as error:
            self._log_failure(error)
            raise Refusal("not_stored", words="not_read") from None

    def _commit_waiting_writes(self) -> None:
        """Commit all queued writes together, and resolve each future with `None` or a `Refusal`."""
        # They share one transaction, so that a slow disk is synced once for many tables.
        writes = [self._writes.get() for _ in range(self._writes.qsize())]
        if not writes:
            return
        try:
            self._database.commit([each for statements, _ in writes for each in statements])
        except sqlite3.Error as error:
            self._log_failure(error)
            detail = f"the change could not be stored: {error}"
            for _, done in writes:
                done.set_exception(Refusal("not_stored", detail))
        else:
            self._last_logged_error = ""
            for _, done in writes:
                done.set_result(None)

    def _log_failure(self, error: sqlite3.Error) -> None:
        """Log the database error, unless its text is that of the error that was logged last."""
        if str(error) != self._last_logged_error:
            self._last_logged_error = str(error)
            _LOG.error(
                "cannot use %s, so every move is refused: %s. If this goes on, stop the server, put"
                " the right file in place, and start it again",
                self._path,
                error,
            )
