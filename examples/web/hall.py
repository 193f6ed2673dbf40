"""The open tables, the pages that watch them, and the bots that play there.

All of it runs on one event loop. So there are no locks: just never `await` between getting
a table and putting its change.
"""

import asyncio
import contextlib
import logging
import time
from collections import defaultdict

import attrs
from tables import Refusal

MAX_TABLES, MAX_PAGES, MAX_PAGES_AT_A_TABLE = 100, 600, 50
# Seconds without a change after which a table with no open page may make room for a new one.
IDLE, IDLE_WHEN_OVER = 3600, 300
HASTE = 5  # How many times as fast the fast bots are.


@attrs.frozen(eq=False)
class Page:
    owner: str
    is_behind: asyncio.Event = attrs.Factory(asyncio.Event)


class Hall:
    def __init__(self, store, pace):
        """`pace` is the seconds between a bot's actions."""
        self._store, self._pace = store, pace
        self._tables = {table.key: table for table in store.tables()}
        self._pages = defaultdict(set)
        self._bots = {}
        for key in self._tables:
            self._announce(key)

    def get(self, key):
        if key not in self._tables:
            raise Refusal(404, "no_such_table", "that table is closed")
        return self._tables[key]

    def open(self, table):
        if len(self._tables) >= MAX_TABLES:
            idle = [each for each in self._tables.values() if self._is_abandoned(each)]
            if not idle:
                raise Refusal(429, "too_many_tables", "all tables are taken; try again later")
            oldest = min(idle, key=lambda each: each.changed_at).key
            self._store.delete(oldest)
            del self._tables[oldest]
            self._pages.pop(oldest, None)
        return self.put(table)

    def put(self, table):
        """Stored first, so that nobody is told of a change that a crash could lose."""
        table = attrs.evolve(table, version=table.version + 1, changed_at=time.time())
        self._store.save(table)
        self._tables[table.key] = table
        self._announce(table.key)
        return table

    def present(self, key):
        return {page.owner for page in self._pages[key]}

    @contextlib.contextmanager
    def watching(self, key, owner):
        pages = self._pages[self.get(key).key]
        if len(pages) >= MAX_PAGES_AT_A_TABLE or sum(map(len, self._pages.values())) >= MAX_PAGES:
            raise Refusal(429, "too_many_pages", "too many pages are open; try again later")
        pages.add(page := Page(owner))
        self._announce(key)
        try:
            yield page
        finally:
            pages.remove(page)
            self._announce(key)

    def close(self):
        for task in self._bots.values():
            task.cancel()
        self._store.close()

    def _announce(self, key):
        for page in self._pages[key]:
            page.is_behind.set()
        if self._needs_a_bot(key) and key not in self._bots:
            self._bots[key] = asyncio.create_task(self._let_bots_play(key))

    def _needs_a_bot(self, key):
        """At a plain table a program moves the bots itself, unless a page is open there."""
        table = self._tables.get(key)
        return table and table.bot_to_move and (table.host or self._pages[key])

    async def _let_bots_play(self, key):
        try:
            while self._needs_a_bot(key):
                await asyncio.sleep(self._pace / (HASTE if self._tables[key].fast else 1))
                try:
                    if self._needs_a_bot(key):
                        self.put(self._tables[key].after_bots_move())
                except Refusal as refusal:
                    logging.warning("a bot could not move: %s", refusal.args[2])
                    if refusal.args[1] != "not_stored":  # Only that may pass.
                        return
        finally:
            del self._bots[key]

    def _is_abandoned(self, table):
        patience = IDLE_WHEN_OVER if table.game and table.game.is_terminal() else IDLE
        return not self._pages[table.key] and time.time() - table.changed_at > patience
