"""The open tables, the pages that watch them, and the bots that play there.

All of it runs on one event loop. So there are no locks: just never `await` between getting
a table and putting its change.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import Iterator

import attrs
from starlette.requests import HTTPConnection

from ._refusals import Refusal
from ._store import Store
from ._tables import Table

MAX_TABLES, MAX_PAGES, MAX_PAGES_AT_A_TABLE = 100, 600, 50
# Seconds without a change after which a table with no open page may make room for a new one.
IDLE, IDLE_WHEN_OVER = 3600, 300
_FAST_BOTS_SPEEDUP = 5
_CLOCK_STEP = 0.2  # Seconds between looks at a turn's time.
_LOG = logging.getLogger("pickomino.web")


@attrs.frozen(eq=False)
class Page:
    owner: str
    is_behind: asyncio.Event = attrs.Factory(asyncio.Event)


class Hall:
    def __init__(self, store: Store, pace: float, away_after: float) -> None:
        self.away_after = away_after
        self._store, self._pace = store, pace
        self._tables: dict[str, Table] = {}
        self._pages: defaultdict[str, set[Page]] = defaultdict(set)
        self._clocks: dict[str, asyncio.Task[None]] = {}
        for table in store.tables():
            room = attrs.evolve(table.room, away_after=away_after)
            if room.host:  # Or whoever is first to find the server again would succeed them.
                room = room.visit(room.host, now=time.time())
            self._tables[table.key] = table.with_room(room)
            self._announce(table.key)

    def __contains__(self, key: str) -> bool:
        return key in self._tables

    def get(self, key: str) -> Table:
        if key not in self._tables:
            raise Refusal("no_such_table")
        return self._tables[key]

    def open(self, table: Table) -> Table:
        if len(self._tables) >= MAX_TABLES:
            idle = [each for each in self._tables.values() if self._is_abandoned(each)]
            if not idle:
                raise Refusal("too_many_tables")
            oldest = min(idle, key=lambda each: each.changed_at).key
            self._store.delete(oldest)
            del self._tables[oldest]
            self._pages.pop(oldest, None)
        return self.put(table)

    def put(self, table: Table) -> Table:
        """Stored first, so that nobody is told of a change that a crash could lose."""
        before = self._tables.get(table.key)
        if before and before.room.version == table.room.version:  # A mere visit.
            self._tables[table.key] = table
            return table
        table = attrs.evolve(table, changed_at=time.time())
        self._store.save(table)
        self._tables[table.key] = table
        self._announce(table.key)
        return table

    def visit(self, key: str, who: str) -> None:
        table = self.get(key).claimed_by(who)
        with contextlib.suppress(Refusal):  # A new host that cannot be stored can wait.
            self.put(table.with_room(table.room.visit(who, now=time.time())))

    def present(self, key: str) -> set[str]:
        return {page.owner for page in self._pages[key]}

    @contextlib.contextmanager
    def watching(self, key: str, owner: str) -> Iterator[Page]:
        pages = self._pages[self.get(key).key]
        if len(pages) >= MAX_PAGES_AT_A_TABLE or sum(map(len, self._pages.values())) >= MAX_PAGES:
            raise Refusal("too_many_pages")
        pages.add(page := Page(owner))
        self.visit(key, owner)
        self._announce(key)
        try:
            yield page
        finally:
            pages.remove(page)
            self._announce(key)

    def close(self) -> None:
        for task in self._clocks.values():
            task.cancel()

    def _announce(self, key: str) -> None:
        for page in self._pages[key]:
            page.is_behind.set()
        if self._needs_a_clock(key) and key not in self._clocks:
            self._clocks[key] = asyncio.create_task(self._keep_ticking(key))

    def _needs_a_clock(self, key: str) -> bool:
        table = self._tables.get(key)
        if table is None:
            return False
        return bool(table.room.bot_to_move or (table.room.mover and table.room.turn_limit))

    async def _keep_ticking(self, key: str) -> None:
        try:
            while self._needs_a_clock(key):
                table = self._tables[key]
                bot = table.room.bot_to_move
                pace = self._pace / (_FAST_BOTS_SPEEDUP if table.fast else 1)
                await asyncio.sleep(pace if bot else _CLOCK_STEP)
                if self._needs_a_clock(key) and self._tables[key].room.bot_to_move == bot:
                    table = self._tables[key]
                    try:
                        self.put(table.with_room(table.room.tick(now=time.time())))
                    except Refusal as refusal:
                        _LOG.warning("a bot could not move: %s", refusal)
                        if refusal.reason != "not_stored":  # Only that may pass.
                            return
        finally:
            del self._clocks[key]

    def _is_abandoned(self, table: Table) -> bool:
        patience = IDLE_WHEN_OVER if table.room.game and not table.room.mover else IDLE
        return not self._pages[table.key] and time.time() - table.changed_at > patience


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.state.hall
    return hall


def table_of(connection: HTTPConnection) -> Table:
    return hall_of(connection).get(connection.path_params["key"])
