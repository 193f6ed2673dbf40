"""A table while it is in memory: its changes, the pages that are open, its bots and its clock."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterator
from typing import Any, TypeVar

import attrs

import pickomino as pk
from pickomino import rooms

from ._database import Statement
from ._finished_games import FinishedGames
from ._limits import check_length_of_game_in
from ._presence import LOST_AFTER, Departures, Outages
from ._refusals import Refusal
from ._settings import Settings
from ._store import Store
from ._table import Table
from ._table_rows import statements_to_delete, statements_to_store
from ._threads import RULE_TIME_LIMIT, TookTooLong, run_in_thread

_T = TypeVar("_T")

_CLOCK_STEP = 0.2  # The seconds between two checks of a turn's time.
_LONGEST_CLOCK_STEP = 2  # A longer step shows that the whole server stood still, as when asleep.
_FAST_BOTS_SPEEDUP = 5
_LOG = logging.getLogger("pickomino.web")


@attrs.define(eq=False)
class Page:
    """One open WebSocket to a table. The table sets its events, and the socket acts on them."""

    member: str | None
    """Whoever opened it, or `None` for a watcher without a secret."""
    answers_pulses: bool
    """Whether it has promised to answer each pulse, and so to show that it is still reading."""
    last_message_at: float = attrs.field(factory=lambda: time.time())
    needs_view: asyncio.Event = attrs.Factory(asyncio.Event)
    needs_pulse: asyncio.Event = attrs.Factory(asyncio.Event)
    dismissal: asyncio.Future[Refusal] = attrs.Factory(asyncio.Future)
    """It gets the refusal to send, if the server closes the page."""

    def last_known_reading(self, now: float) -> float:
        """Return the latest time at which this browser page is known to have read its WebSocket.

        That is the time of its last message if it answers heartbeats, and otherwise `now`.
        """
        # Of a page that does not answer pulses, the open connection is all that we know.
        return self.last_message_at if self.answers_pulses else now


class LiveTable:
    """The current value of one table, which it changes one request at a time."""

    def __init__(self, table: Table, store: Store, settings: Settings) -> None:
        """Hold the table in memory with no page open. Start its bots or its turn clock if due."""
        self.table = table
        self.is_deleted = False
        self.pages: list[Page] = []
        """The open pages, oldest first."""
        self.fault: Refusal | None = None
        """Why the bots stand still until the next change, if they do."""
        self.shared_views: dict[Hashable, Any] = {}
        """A cache for the parts of a view that all pages share. Each change empties it."""
        self.departures = Departures()
        self.finished_games = FinishedGames(settings.house_rules)
        # These keep a stuck rule from taking one more thread with each request.
        self.view_lock, self.hint_lock = asyncio.Lock(), asyncio.Lock()
        self.replay_lock, self.review_lock = asyncio.Lock(), asyncio.Lock()
        self._store, self._settings = store, settings
        self._outages = Outages()
        self._change_lock = asyncio.Lock()
        self._pending_changes: set[asyncio.Task[Any]] = set()
        self._pending_visits: dict[str, asyncio.Task[None]] = {}
        self._background_task: asyncio.Task[None] | None = None
        self._thinking_bot: asyncio.Task[pk.Action] | None = None
        self._last_program_request = 0.0  # By someone seated who has no page open.
        self._announce()

    @property
    def is_in_use(self) -> bool:
        """Whether this table has an open page or a change under way, and so must stay in memory."""
        return bool(self.pages or self._pending_changes or self._pending_visits)

    async def request(
        self, who: str, change: Callable[[Table], Table], *, thread_limit: float | None = None
    ) -> Table:
        """Make the change that a member asks for, store it, and return the changed table.

        :param thread_limit: run the change in a thread for at most so many seconds. Give it if the
            change may call a bot, or house rules that the table does not have yet.
        """

        def claim_and_change(table: Table) -> Table:
            """Return the table after the member's change, making it theirs if it is unclaimed."""
            table = table.claimed_by(who)
            return change(table.with_room(self.departures.tell(table.room, time.time())))

        async def apply(table: Table) -> Table:
            """Return the table after the member's change, run in a thread if it may be slow."""
            if thread_limit:
                return await run_in_thread(lambda: claim_and_change(table), thread_limit)
            return await run_rules_of(table, lambda: claim_and_change(table))

        self.departures.note_return(who)
        self.note_sign_of_life(who)
        table = await self._change(apply)
        self.note_sign_of_life(who)  # The change may have given them a seat.
        return table

    async def visit(self, who: str) -> None:
        """Tell the room that the member is here, which restarts a paused clock."""

        async def apply(table: Table) -> Table:
            """Return the table with the visiting member marked as present now."""
            table = table.claimed_by(who)
            return table.with_room(table.room.visit(who, now=time.time()))

        with contextlib.suppress(Refusal, pk.HouseRuleError):  # The next visit will try again.
            await self._change(apply)

    def visit_soon(self, who: str) -> None:
        """Start a `visit` without waiting for it, unless one by that member is under way."""
        if who not in self._pending_visits:
            self._pending_visits[who] = asyncio.create_task(self.visit(who))
            self._pending_visits[who].add_done_callback(lambda _: self._pending_visits.pop(who))

    def note_sign_of_life(self, who: str) -> None:
        """Note that a request has arrived from the member, which keeps a turn's clock running."""
        self.note_contact(who)
        own_pages = [page for page in self.pages if page.member == who]
        if own_pages:
            own_pages[-1].last_message_at = time.time()
        elif self.table.is_seated(who):
            self._last_program_request = time.time()

    def note_contact(self, who: str) -> None:
        """Note that the member can be reached, which ends an outage if they could be the host."""
        if self.table.is_seated(who) or who == self.table.room.host or self.table.is_full:
            has_a_page = any(page.member == who for page in self.pages)
            self._outages.note_contact(time.time(), has_a_page=has_a_page)

    async def delete(self, who: str) -> None:
        """Delete the table with its games and close its pages, or raise unless the host asks."""

        async def delete_under_lock() -> None:
            """Delete the stored table and close its pages, or raise unless the host asks."""
            async with self._change_lock:
                self._check_not_deleted()
                self._excuse_outages()
                if self.table.claimed_by(who).room.visit(who, now=time.time()).host != who:
                    raise rooms.RoomError("not_the_host")
                await self._store.write(statements_to_delete(self.table.key))
                self.is_deleted = True
                self.close()
                for page in list(self.pages):
                    self.dismiss(page, Refusal("table_deleted"))

        await self._run_to_its_end(delete_under_lock())

    @contextlib.contextmanager
    def opened_on(self, page: Page) -> Iterator[None]:
        """Count the page among the table's open pages for the length of the `with` block."""
        self.pages.append(page)
        if page.member:
            self.departures.note_return(page.member)
            self.note_contact(page.member)
        try:
            yield
        finally:
            self._remove(page)

    def dismiss(self, page: Page, refusal: Refusal) -> None:
        """Close one of the open pages, and tell it why."""
        self._remove(page)
        page.dismissal.set_result(refusal)

    def announce_presence_of(self, page: Page) -> None:
        """Send all open pages a new view if `page`, which just opened or closed, is a player's."""
        if self.table.is_seated(page.member):
            self._last_program_request = 0  # Their page shows better whether they are there.
            self._announce()

    def close(self) -> None:
        """Stop the table's bots and its clock."""
        if self._background_task:
            self._background_task.cancel()

    def _remove(self, page: Page) -> None:
        """Drop the page from the table's open pages, and update the others if it was a player's."""
        if page in self.pages:
            self.pages.remove(page)
            who = page.member
            if who and self.table.is_seated(who) and all(each.member != who for each in self.pages):
                self.departures.note_closed_page(who, time.time())
            self.announce_presence_of(page)

    def _check_not_deleted(self) -> None:
        if self.is_deleted:
            raise Refusal("no_such_table")

    def _excuse_outages(self) -> None:
        """Tell the room when nobody could be reached. Call it under the lock for changes."""
        self.table = self.table.with_room(self._outages.tell(self.table.room, time.time()))

    async def _change(self, apply: Callable[[Table], Awaitable[Table]]) -> Table:
        """Replace the table by `await apply(table)` once earlier changes are done, and return it.

        If the room's version changed, the table is first stored, and each open page gets a new
        view.
        """

        async def change_under_lock() -> Table:
            """Apply the pending change to the table, and return the result.

            If the room's version changed, first store the table and send its pages a new view.
            """
            async with self._change_lock:
                self._check_not_deleted()
                self._excuse_outages()
                before = self.table
                after = await apply(before)
                if after.room.version == before.room.version:  # A mere visit is not stored.
                    self.table = after
                    return after
                after = attrs.evolve(after, changed_at=time.time())
                statements = await run_rules_of(after, lambda: _check_and_encode(before, after))
                # It is stored first, so that nobody hears of a change that a crash could lose.
                await self._store.write(statements)
                self.table, self.fault = after.without_records(), None
                self.shared_views = {}
                if self._thinking_bot and not _is_same_question(before.room, after.room):
                    self._thinking_bot.cancel()
                self._announce()
                return self.table

        return await self._run_to_its_end(change_under_lock())

    async def _run_to_its_end(self, change: Coroutine[Any, Any, _T]) -> _T:
        """Await the change in a task of its own, which goes on even if the caller is cancelled."""

        def forget(task: asyncio.Task[_T]) -> None:
            """Drop a finished task from the pending changes, and mark its error as retrieved."""
            self._pending_changes.remove(task)
            if not task.cancelled():
                task.exception()  # Otherwise asyncio would log a refusal whose caller has gone.

        task = asyncio.create_task(change)
        self._pending_changes.add(task)
        task.add_done_callback(forget)
        await asyncio.wait([task])  # From Python 3.14, `shield` logs what its caller has missed.
        return task.result()

    def _announce(self) -> None:
        """Have every page sent a new view, and start the bots or the clock if they are due."""
        for page in self.pages:
            page.needs_view.set()
        is_running = self._background_task and not self._background_task.done()
        if self._has_background_work() and not is_running:
            self._background_task = asyncio.create_task(self._run_bots_and_clock())

    def _has_background_work(self) -> bool:
        """Return whether a bot is to move or a turn's clock runs, and nothing has gone wrong."""
        room = self.table.room
        is_timed = room.mover and room.turn_limit and not room.is_paused
        return not (self.fault or self.is_deleted) and bool(room.bot_to_move or is_timed)

    async def _run_bots_and_clock(self) -> None:
        """Make the bots' moves and watch the turn's time, for as long as either is needed.

        If a bot or a rule fails, log it, store it as `self.fault` for the pages to show, and stop.
        """
        while self._has_background_work():
            try:
                if self.table.room.bot_to_move:
                    await self._let_bot_act()
                else:
                    await self._check_turn_time()
            except (Refusal, pk.PickominoError) as error:
                if not isinstance(error, Refusal):
                    self.fault = Refusal("rule_failed", words="play_failed", cause=error)
                elif error.reason != "not_stored":  # The store logs that, and it may pass.
                    self.fault = error
                else:
                    await asyncio.sleep(_CLOCK_STEP)
                    continue
                message = self.fault.body("en")["message"]
                _LOG.warning("at table %s: %s", self.table.key, message)
                self._announce()

    async def _let_bot_act(self) -> None:
        """Sleep for the bots' pace, and then play one action by the bot that is to move.

        Its choice is dropped if the position changed meanwhile. Raise a `Refusal` if it is too
        slow.
        """
        await asyncio.sleep(self._settings.pace / (_FAST_BOTS_SPEEDUP if self.table.fast else 1))
        async with self._change_lock:  # A change that is being stored may take the move away.
            asked, limit = self.table.room, self._settings.think_limit
            if not asked.bot_to_move:
                return
            # The bot thinks outside the lock, so that the host can remove one that never answers.
            thinking = asyncio.create_task(run_in_thread(asked.ask_bot, limit))
            self._thinking_bot = thinking
        try:
            await asyncio.wait([thinking])
        finally:
            thinking.cancel()
            self._thinking_bot = None
        if thinking.cancelled():
            return
        error = thinking.exception()
        if not _is_same_question(asked, self.table.room):
            return
        if isinstance(error, TookTooLong):
            values = {"bot": asked.bot_to_move, "seconds": f"{limit:g}"}
            raise Refusal("rule_failed", words="bot_took_too_long", **values)
        action = thinking.result()

        async def apply(table: Table) -> Table:
            """Return the table after the bot's action, or unchanged if the game has moved on."""
            if not _is_same_question(asked, table.room):
                return table
            room = table.room
            return table.with_room(
                await run_rules_of(table, lambda: room.tick(now=time.time(), bots_action=action))
            )

        await self._change(apply)

    async def _check_turn_time(self) -> None:
        """Sleep briefly, and then hand the turn to a bot if the mover's time has run out.

        If no seated player is connected, pause the turn clock instead.
        """
        began = time.time()
        await asyncio.sleep(_CLOCK_STEP)

        async def apply(table: Table) -> Table:
            """Return the table with its turn clock advanced to now, unless a bot is to move."""
            if table.room.bot_to_move:
                return table
            return table.with_room(self._after_clock_step(table.room, began, time.time()))

        await self._change(apply)

    def _after_clock_step(self, room: rooms.Room, began: float, now: float) -> rooms.Room:
        """Return the room with the clock of a person's turn advanced from `began` to `now`.

        The clock is paused if no seated player is in touch, or if the server itself stood still. A
        turn times out only once a seated player has been heard from after its deadline.
        """
        pages = [page for page in self.pages if self.table.is_seated(page.member)]
        in_reach_at = [page.last_known_reading(now) for page in pages]
        if now - self._last_program_request < (room.turn_limit or 0) / 2:
            in_reach_at.append(now)
        if not in_reach_at or now - began > _LONGEST_CLOCK_STEP:
            return room.pause(now=began)
        last_in_reach = max(in_reach_at)
        if now - last_in_reach > LOST_AFTER:
            return room.pause(now=last_in_reach)
        ticked = room.tick(now=now)
        if not ticked.bot_to_move:
            return ticked
        # The time is up, but that counts only once someone seated has been heard from since.
        ticked = room.tick(now=last_in_reach)
        if not ticked.bot_to_move:
            for page in pages:
                page.needs_pulse.set()
        return ticked


async def run_rules_of(table: Table, work: Callable[[], _T]) -> _T:
    """Return `work()`, run in a thread with a time limit if the table's game has house rules."""
    return await run_in_thread(work, RULE_TIME_LIMIT) if table.has_house_rules else work()


def _is_same_question(asked: rooms.Room, room: rooms.Room) -> bool:
    """Return whether both rooms wait for the same bot in the same position."""
    return room.game is asked.game and room.bot_to_move == asked.bot_to_move


def _check_and_encode(before: Table, after: Table) -> list[Statement]:
    """Return the SQL statements that store the table `after`, which was `before` until a change.

    If its game changed, first raise if that is now too long, or if a house rule fails on viewing
    it.
    """
    if after.room.game is not before.room.game:
        check_length_of_game_in(after.room)
        if after.has_house_rules:
            # A rule that raises here refuses this move, and not every later view of the table.
            after.room.view(None, now=after.changed_at, since=before.room)
    return statements_to_store(after.with_dated_records())
