"""A table while it is in memory: its changes, the pages that watch it, and its clock."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator

import attrs
from starlette.concurrency import run_in_threadpool

import pickomino as pk

from ._limits import check_length_of_game_in
from ._refusals import Refusal
from ._store import Store
from ._tables import Table

_FAST_BOTS_SPEEDUP = 5
_CLOCK_STEP = 0.2  # Seconds between looks at a turn's time.
_ASLEEP = 2  # A step of so many seconds shows that the whole server stood still.
_LOG = logging.getLogger("pickomino.web")


@attrs.frozen(eq=False)
class Page:
    member: str | None
    is_behind: asyncio.Event = attrs.Factory(asyncio.Event)


class LiveTable:
    def __init__(self, table: Table, store: Store, pace: float) -> None:
        self.table = table
        self.pages: set[Page] = set()
        self.fault: Refusal | None = None  # Why the bots stand still until the next change.
        self._store, self._pace = store, pace
        self._lock = asyncio.Lock()
        self._changes: set[asyncio.Task[Table]] = set()
        self._clock: asyncio.Task[None] | None = None
        self._last_request = 0.0  # By someone seated.
        self._announce()

    @property
    def is_in_use(self) -> bool:
        return bool(self.pages or self._changes)

    @property
    def present(self) -> set[str]:
        return {page.member for page in self.pages if page.member}

    async def change(self, change: Callable[[Table], Table], *, is_slow: bool = False) -> Table:
        """One at a time, and to its end even if the caller goes.

        :param is_slow: it may ask a bot, and so runs beside the event loop.
        """
        task = asyncio.create_task(self._change(change, is_slow))
        self._changes.add(task)
        task.add_done_callback(self._forget)
        await asyncio.wait([task])  # From Python 3.14, `shield` logs what its caller has missed.
        return task.result()

    async def request(
        self, who: str, change: Callable[[Table], Table], *, is_slow: bool = False
    ) -> Table:
        self._note_a_request(who)
        table = await self.change(lambda table: change(table.claimed_by(who)), is_slow=is_slow)
        self._note_a_request(who)
        return table

    async def visit(self, who: str) -> None:
        with contextlib.suppress(Refusal):  # A new host that cannot be stored can wait.
            await self.request(who, lambda at: at.with_room(at.room.visit(who, now=time.time())))

    @contextlib.contextmanager
    def watched_by(self, member: str | None) -> Iterator[Page]:
        self.pages.add(page := Page(member))
        if self.table.is_seated(member):
            self._announce()
        try:
            yield page
        finally:
            self.pages.remove(page)
            if self.table.is_seated(member):
                self._last_request = 0
                self._announce()

    def close(self) -> None:
        if self._clock:
            self._clock.cancel()

    async def _change(self, change: Callable[[Table], Table], is_slow: bool) -> Table:
        async with self._lock:
            before = self.table
            table = await run_in_threadpool(change, before) if is_slow else change(before)
            if table.room.version == before.room.version:  # A mere visit.
                self.table = table
                return table
            table = attrs.evolve(table, changed_at=time.time()).with_dated_records()
            if table.room.game is not before.room.game:
                _check_the_move(before, table)
            await self._store.save(table)  # First, so that nobody hears of what a crash could lose.
            self.table, self.fault = table.without_records(), None
            self._announce()
            return self.table

    def _forget(self, change: asyncio.Task[Table]) -> None:
        self._changes.remove(change)
        if not change.cancelled():
            change.exception()  # Or asyncio would log a refusal whose caller has gone.

    def _note_a_request(self, who: str) -> None:
        if self.table.is_seated(who):
            self._last_request = time.time()

    def _announce(self) -> None:
        for page in self.pages:
            page.is_behind.set()
        if self._needs_a_clock() and (self._clock is None or self._clock.done()):
            self._clock = asyncio.create_task(self._keep_ticking())

    def _needs_a_clock(self) -> bool:
        room = self.table.room
        is_timed = room.mover and room.turn_limit and not room.is_paused
        return not self.fault and bool(room.bot_to_move or is_timed)

    async def _keep_ticking(self) -> None:
        while self._needs_a_clock():
            try:
                await (self._let_a_bot_act() if self.table.room.bot_to_move else self._keep_time())
            except (Refusal, pk.PickominoError) as error:
                _LOG.warning("at table %s, play stands still: %s", self.table.key, error)
                if not isinstance(error, Refusal):
                    self.fault = Refusal("rule_failed", words="play_failed", cause=error)
                elif error.reason != "not_stored":  # Only that may pass.
                    self.fault = error
                self._announce()

    async def _let_a_bot_act(self) -> None:
        await asyncio.sleep(self._pace / (_FAST_BOTS_SPEEDUP if self.table.fast else 1))
        await self.change(lambda at: _ticked(at) if at.room.bot_to_move else at, is_slow=True)

    async def _keep_time(self) -> None:
        began = time.time()
        await asyncio.sleep(_CLOCK_STEP)

        def step(table: Table) -> Table:
            if table.room.bot_to_move:
                return table
            if time.time() - began > _ASLEEP or not self._is_attended():
                return table.with_room(table.room.pause(now=began))
            return _ticked(table)

        await self.change(step)

    def _is_attended(self) -> bool:
        """By someone seated: at a page, or as a program that has asked within half a turn."""
        has_asked = time.time() - self._last_request < (self.table.room.turn_limit or 0) / 2
        return has_asked or any(self.table.is_seated(page.member) for page in self.pages)


def _check_the_move(before: Table, after: Table) -> None:
    check_length_of_game_in(after.room)
    if after.game.state.rules.house_rules:
        # A rule that raises here refuses this move, and not every later look at the table.
        after.room.view(None, now=after.changed_at, since=before.room)


def _ticked(table: Table) -> Table:
    return table.with_room(table.room.tick(now=time.time()))
