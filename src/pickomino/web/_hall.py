"""All the tables: which are in memory, and the way to those that are only stored."""

from __future__ import annotations

import asyncio
import contextlib
import io
import logging
import time
from collections.abc import Mapping

import attrs
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

import pickomino as pk
from pickomino import bots
from pickomino.records import Record, read

from ._live_table import LiveTable
from ._refusals import Refusal
from ._rows import table_from
from ._store import Store
from ._tables import Table

MAX_TABLES, MAX_TABLES_IN_MEMORY = 10_000, 100
MAX_PAGES, MAX_PAGES_AT_A_TABLE = 600, 50
IDLE = 3600  # Seconds without a change after which a table that has had no game may make room.
_LOG = logging.getLogger("pickomino.web")


@attrs.frozen(kw_only=True)
class Settings:
    pace: float
    away_after: float
    house_rules: tuple[pk.HouseRule, ...]
    bots: Mapping[str, bots.Bot]


class Hall:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.settings, self._store = settings, store
        self._in_memory: dict[str, LiveTable] = {}  # The last one asked for comes last.
        self._opening = asyncio.Lock()
        for key in reversed(store.latest_keys(MAX_TABLES_IN_MEMORY)):
            with contextlib.suppress(Refusal):
                self.live(key)

    def live(self, key: str) -> LiveTable:
        """Use it before the next `await`, since a table that is not in use may leave memory."""
        live = self._in_memory.pop(key, None) or self._load(key)
        self._in_memory[key] = live
        return live

    def get(self, key: str) -> Table:
        return self.live(key).table

    async def open(self, table: Table) -> None:
        """Unless there is one with its key already."""
        async with self._opening:
            if table.key in self._in_memory or self._store.row(table.key):
                return
            if await self._store.count() >= MAX_TABLES:
                await self._delete_an_idle_lobby()
            await self._store.save(table)
            if table.key not in self._in_memory:
                self._in_memory[table.key] = self._brought_to_life(table.without_records())

    async def records(self, key: str) -> list[Record]:
        texts = await self._record_texts(key)
        return await run_in_threadpool(lambda: list(map(self._parsed, texts.values())))

    async def record(self, key: str, number: int) -> Record:
        if (text := (await self._record_texts(key)).get(number)) is None:
            raise Refusal("no_such_game")
        return await run_in_threadpool(self._parsed, text)

    def check_room_for_a_page(self, live: LiveTable) -> None:
        pages = sum(len(each.pages) for each in self._in_memory.values())
        if len(live.pages) >= MAX_PAGES_AT_A_TABLE or pages >= MAX_PAGES:
            raise Refusal("too_many_pages")

    def close(self) -> None:
        for live in self._in_memory.values():
            live.close()
        self._store.close()

    def _load(self, key: str) -> LiveTable:
        if (row := self._store.row(key)) is None:
            raise Refusal("no_such_table")
        try:
            table = table_from(row, self.settings.house_rules, self.settings.bots)
        except pk.ParseError as error:  # As for a rule or a bot that is not given.
            _LOG.warning("table %r stays stored, but closed: %.300s", key, error)
            raise Refusal("table_closed", cause=error) from None
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            _LOG.warning("table %r is damaged, and stays closed: %.300s", key, error)
            raise Refusal("table_closed", words="table_damaged") from None
        room, now = attrs.evolve(table.room, away_after=self.settings.away_after), time.time()
        room = room.pause(now=table.changed_at)  # Nobody could move since.
        if room.host:  # Or whoever is first to find the table again would succeed them.
            room = room.visit(room.host, now=now).pause(now=now)
        return self._brought_to_life(table.with_room(room))

    def _brought_to_life(self, table: Table) -> LiveTable:
        surplus = len(self._in_memory) + 1 - MAX_TABLES_IN_MEMORY
        unused = [key for key, live in self._in_memory.items() if not live.is_in_use]
        for key in unused[: max(surplus, 0)]:
            self._in_memory.pop(key).close()
        return LiveTable(table, self._store, self.settings.pace)

    async def _delete_an_idle_lobby(self) -> None:
        for key in await self._store.idle_lobbies(time.time() - IDLE, len(self._in_memory) + 1):
            if live := self._in_memory.get(key):
                if live.is_in_use or live.table.room.game:
                    continue
                self._in_memory.pop(key).close()
            return await self._store.delete(key)
        raise Refusal("too_many_tables")

    async def _record_texts(self, key: str) -> dict[int, bytes]:
        """The finished games by their round, oldest first."""
        not_yet_stored = self.get(key).record_texts()
        return await self._store.record_texts(key) | not_yet_stored

    def _parsed(self, text: bytes) -> Record:
        for record in read(io.BytesIO(text), house_rules=self.settings.house_rules):
            return record
        raise Refusal("no_such_game")


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.open_hall()
    return hall


def live_table_of(connection: HTTPConnection) -> LiveTable:
    return hall_of(connection).live(connection.path_params["key"])


def table_of(connection: HTTPConnection) -> Table:
    return live_table_of(connection).table
