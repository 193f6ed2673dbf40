"""All the server's tables: which are in memory, loading the others, and the limits on them."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import attrs
from starlette.requests import HTTPConnection

import pickomino as pk

from ._live_table import LiveTable, Page
from ._refusals import Refusal
from ._settings import Settings
from ._store import Store
from ._table import Table
from ._table_rows import (
    DAMAGED_ROW_ERRORS,
    statements_to_delete,
    statements_to_store,
    table_from_row,
)
from ._threads import RULE_TIME_LIMIT, run_in_thread

_MAX_TABLES = 10_000
_MAX_TABLES_IN_MEMORY = 100
_MAX_PAGES = 600
_MAX_PAGES_AT_A_TABLE = 50
_IDLE_LOBBY_SECONDS = 3600  # After so long, a table that never had a game may make room.
_LOG = logging.getLogger("pickomino.web")


class OpenTables:
    """The tables that are in memory. Any other is loaded from the store when it is asked for."""

    def __init__(self, store: Store, settings: Settings) -> None:
        """Begin with no table in memory, and start loading the latest ones from `store`."""
        self.store, self._settings = store, settings
        self._in_memory: dict[str, LiveTable] = {}  # The one that was asked for last comes last.
        self._loading: dict[str, asyncio.Task[Refusal | None]] = {}
        self._creation_lock = asyncio.Lock()
        self.reopening = asyncio.create_task(self._reopen_latest_tables())
        """The task that loads the tables that were used last, so that their bots play on."""

    async def get(self, key: str) -> LiveTable:
        """Return the table with that key, or raise a refusal if it is unknown or cannot be opened.

        Use it before your next `await`, since a table that is not in use may leave memory.
        """
        while key not in self._in_memory or self._in_memory[key].is_deleted:
            if key not in self._loading:
                self._loading[key] = asyncio.create_task(self._load_into_memory(key))
            if refusal := await asyncio.shield(self._loading[key]):
                raise refusal
        self._in_memory[key] = self._in_memory.pop(key)
        return self._in_memory[key]

    async def create(self, table: Table) -> None:
        """Store a new table, unless there is one with its key already."""
        async with self._creation_lock:
            if await self.store.table_row(table.key):
                return
            if await self.store.count_tables() >= _MAX_TABLES:
                await self._delete_an_idle_lobby()
            await self.store.write(statements_to_store(table))
            self._put_into_memory(table.without_records())

    def make_room_for_page(self, live: LiveTable, member: str | None) -> None:
        """Make sure that `member` may open one more WebSocket to the table, or raise a `Refusal`.

        If the table or the server is at its limit, only the host and seated members get in. A
        watcher's connection, or else someone's duplicate one, is then closed to make room.
        """
        if len(live.pages) >= _MAX_PAGES_AT_A_TABLE:
            crowded = [live]
        elif sum(len(each.pages) for each in self._in_memory.values()) >= _MAX_PAGES:
            crowded = sorted(self._in_memory.values(), key=lambda each: -len(each.pages))
        else:
            return
        if _comes_before_watchers(live, member):
            for find_page in (_newest_watchers_page, _oldest_spare_page):
                for each in crowded:
                    if page := find_page(each):
                        each.dismiss(page, Refusal("too_many_pages"))
                        return
        raise Refusal("too_many_pages")

    def close(self) -> None:
        """Stop loading tables, stop every table's bots and clock, and close the database."""
        for task in [self.reopening, *self._loading.values()]:
            task.cancel()
        for live in self._in_memory.values():
            live.close()
        self.store.close()

    async def _reopen_latest_tables(self) -> None:
        with contextlib.suppress(Refusal):
            for key in reversed(await self.store.latest_keys(_MAX_TABLES_IN_MEMORY)):
                with contextlib.suppress(Refusal):
                    await self.get(key)

    async def _load_into_memory(self, key: str) -> Refusal | None:
        """Load the table with that key from the database into memory, and return `None`.

        If it is unknown or cannot be opened, return the `Refusal` instead of raising it.
        """
        try:
            row = await self.store.table_row(key)
            if row is None:
                return Refusal("no_such_table")
            if self._settings.house_rules:
                table = await run_in_thread(lambda: self._read_row(key, row), RULE_TIME_LIMIT)
            else:
                table = self._read_row(key, row)
        except Refusal as refusal:
            return refusal
        finally:
            del self._loading[key]
        self._put_into_memory(table)
        return None

    def _read_row(self, key: str, row: Sequence[Any]) -> Table:
        """Return the stored table with its clock paused, or log and refuse one that is unusable."""
        try:
            table = table_from_row(row, self._settings.house_rules, self._settings.bots)
        except pk.ParseError as error:  # As for a rule or a bot that is not given.
            _LOG.warning("table %r stays stored, but closed: %.300s", key, error)
            raise Refusal("table_closed", cause=error) from None
        except DAMAGED_ROW_ERRORS as error:
            _LOG.warning("table %r is damaged, and stays closed: %.300s", key, error)
            raise Refusal("table_closed", words="table_damaged") from None
        room, now = attrs.evolve(table.room, away_after=self._settings.away_after), time.time()
        room = room.pause(now=table.changed_at)  # Nobody could move since then.
        if room.host:  # Otherwise, whoever is first to find the table again would replace them.
            room = room.visit(room.host, now=now).pause(now=now)
        return table.with_room(room)

    def _put_into_memory(self, table: Table) -> None:
        """Keep the table in memory, unless it is there already.

        If memory then holds too many tables, drop the idle ones that were asked for longest ago.
        """
        if table.key in self._in_memory and not self._in_memory[table.key].is_deleted:
            return
        surplus = len(self._in_memory) + 1 - _MAX_TABLES_IN_MEMORY
        unused = [key for key, live in self._in_memory.items() if not live.is_in_use]
        for key in unused[: max(surplus, 0)]:
            self._in_memory.pop(key).close()
        self._in_memory[table.key] = LiveTable(table, self.store, self._settings)

    async def _delete_an_idle_lobby(self) -> None:
        """Delete the oldest table that never had a game, or refuse if none has been idle long."""
        unchanged_since = time.time() - _IDLE_LOBBY_SECONDS
        for key in await self.store.idle_lobbies(unchanged_since, len(self._in_memory) + 1):
            if live := self._in_memory.get(key):
                if live.is_in_use or live.table.room.game:
                    continue
                self._in_memory.pop(key).close()
            return await self.store.write(statements_to_delete(key))
        raise Refusal("too_many_tables")


def _comes_before_watchers(live: LiveTable, member: str | None) -> bool:
    """Return whether the member has a seat at the table, or is its host."""
    return live.table.is_seated(member) or (member is not None and member == live.table.room.host)


def _newest_watchers_page(live: LiveTable) -> Page | None:
    """Return the table's newest connection from someone who is not seated or host, or `None`."""
    watchers = [page for page in live.pages if not _comes_before_watchers(live, page.member)]
    return watchers[-1] if watchers else None


def _oldest_spare_page(live: LiveTable) -> Page | None:
    """Return the oldest connection of a member who has several open to the table, or `None`."""
    counts = Counter(page.member for page in live.pages)
    return next((page for page in live.pages if counts[page.member] > 1), None)


def open_tables_of(connection: HTTPConnection) -> OpenTables:
    """Return the server's registry of its tables, opening the database if this is its first use."""
    tables: OpenTables = connection.app.state.open_tables()
    return tables


async def requested_table(connection: HTTPConnection) -> LiveTable:
    """Return the table whose key is in the request's address."""
    return await open_tables_of(connection).get(connection.path_params["key"])
