"""The WebSocket, over which a page is told of every change and shows that it is still reading."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import pickomino as pk

from ._guards import field, optional, parsed
from ._json import encode_json
from ._live_table import LiveTable, Page
from ._open_tables import open_tables_of, requested_table
from ._presence import PULSE_INTERVAL
from ._refusals import Refusal, body_for
from ._shapes import TableView
from ._views import table_view

# All of these are seconds.
_WAIT_FOR_HELLO = 10
_WAIT_FOR_READER = 10  # A page that reads nothing for so long is closed.
_UNTOUCHED_AFTER = 300  # An open page that nobody touches then no longer keeps its visitor here.
_VISIT_INTERVAL = 10
_VIEW_INTERVAL = 10  # A view is sent again even without a change, since time alone changes it.
_AWAY_CHECK_INTERVAL = 1

_SOCKET_IS_GONE = (WebSocketDisconnect, RuntimeError, TimeoutError)
_LOG = logging.getLogger("pickomino.web")


class _Connection:
    """The traffic between a table and one page, from the page's hello until either side ends it."""

    def __init__(self, socket: WebSocket, live: LiveTable, page: Page, language: str) -> None:
        """Store a browser page's socket, table and language, and count its visitor as active."""
        self._socket, self._live, self._page, self._language = socket, live, page, language
        self._touched_at = self._visited_at = time.time()

    async def run(self) -> None:
        """Send views and heartbeats over the WebSocket, and read its messages, until the page goes.

        If the server dismisses the page, or one of these tasks fails, raise that refusal or error.
        """
        jobs = [self._send_views(), self._send_pulses(), self._receive_messages()]
        tasks = [asyncio.create_task(job) for job in jobs]
        waiting: list[asyncio.Future[Any]] = [*tasks, self._page.dismissal]
        try:
            done, _ = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        errors = [each.exception() for each in done]
        if self._page.dismissal.done():
            raise self._page.dismissal.result()
        if error := next(filter(None, errors), None):
            raise error

    async def _send_views(self) -> None:
        """Keep sending the table's view over the WebSocket, after each change and at intervals.

        A page that reads slowly gets only the latest view, with all the events since its last one.
        """
        sent, sent_at = None, 0.0
        while True:
            is_due = self._page.needs_view.is_set()
            self._page.needs_view.clear()
            since = sent["version"] if sent else None
            view = await table_view(self._live, self._page.member, self._language, since)
            is_due = is_due or time.time() - sent_at >= _VIEW_INTERVAL
            if sent is None or is_due or _what_time_changes(view) != _what_time_changes(sent):
                await _send(self._socket, view)
                sent, sent_at = view, time.time()
            await _wait_at_most(self._page.needs_view, _seconds_until_time_may_change(view))

    async def _send_pulses(self) -> None:
        """Send the heartbeat `{}` over the WebSocket regularly, until the page stops answering."""
        page = self._page
        while True:
            await _wait_at_most(page.needs_pulse, min(PULSE_INTERVAL, self._visit_interval()))
            page.needs_pulse.clear()
            now = time.time()
            if now - page.last_known_reading(now) > _WAIT_FOR_READER:
                return
            await _send(self._socket, {})
            if not page.answers_pulses:
                self._note_contact()
                await self._visit_if_due()

    async def _receive_messages(self) -> None:
        """Read the WebSocket until it disconnects, storing the time of its latest message.

        Any message but a heartbeat's reply also counts as activity by the person at the page.
        """
        while (message := await self._socket.receive())["type"] != "websocket.disconnect":
            self._page.last_message_at = time.time()
            self._note_contact()
            if not _is_answer_to_pulse(message.get("text") or ""):
                self._touched_at = time.time()
            await self._visit_if_due()

    def _note_contact(self) -> None:
        """Tell the table that this page's member can be reached, if the page has a member."""
        if self._page.member:
            self._live.note_contact(self._page.member)

    async def _visit_if_due(self) -> None:
        """Mark this page's member as present in the room, unless that was done a moment ago.

        Do so at once if it would restart a paused turn clock, and never if the member has not
        touched the page for minutes.
        """
        member, table, now = self._page.member, self._live.table, time.time()
        if member is None or now - self._touched_at >= _UNTOUCHED_AFTER:
            return
        restarts_the_clock = table.room.is_paused and table.is_seated(member)
        if restarts_the_clock or now - self._visited_at >= self._visit_interval():
            self._visited_at = now
            # A slow change may hold the table up, and the page must be heard meanwhile.
            self._live.visit_soon(member)

    def _visit_interval(self) -> float:
        """Return the seconds between two reports to the room that this page's member is present."""
        return min(_VISIT_INTERVAL, self._live.table.room.away_after / 4)


async def watch_table(socket: WebSocket) -> None:
    """Serve a WebSocket that sends a browser the view of the table in its URL after each change.

    The browser's first message gives its language and, if it has one, its secret. If the connection
    is refused, the reason is sent as JSON before the socket is closed.
    """
    await socket.accept()
    language = "en"
    with contextlib.suppress(*_SOCKET_IS_GONE):
        try:
            hello = await _receive_hello(socket)
            secret, language = optional(hello, "secret", str) or "", field(hello, "language", str)
            answers_pulses = optional(hello, "answers_pulses", bool) or False
            live = await requested_table(socket)
            page = Page(live.table.member_with_secret(secret), answers_pulses)
            open_tables_of(socket).make_room_for_page(live, page.member)
            with live.opened_on(page):
                if page.member:
                    await live.visit(page.member)
                live.announce_presence_of(page)
                await _Connection(socket, live, page, language).run()
        except (Refusal, pk.PickominoError) as error:
            await _send(socket, body_for(error, language))
        async with asyncio.timeout(_WAIT_FOR_READER):
            await socket.close()


async def refuse_plain_request(request: Request) -> Response:
    """Raise a `Refusal` for an ordinary HTTP request to the WebSocket's URL.

    The first time that such a request looks like a handshake that a proxy has stripped of its
    upgrade headers, log a warning.
    """
    is_handshake = "Sec-WebSocket-Key" in request.headers
    if is_handshake and not getattr(request.app.state, "has_warned_of_proxy", False):
        request.app.state.has_warned_of_proxy = True
        _LOG.warning(
            "a WebSocket arrived as a plain request, so no page can follow a game."
            " Have the proxy pass on the headers Upgrade and Connection, over HTTP/1.1"
        )
    raise Refusal("no_websocket")


async def _receive_hello(socket: WebSocket) -> object:
    """Return the socket's first message as parsed JSON. Refuse one that is late or malformed."""
    try:
        return parsed(await asyncio.wait_for(socket.receive_text(), _WAIT_FOR_HELLO))
    except TimeoutError:
        raise Refusal("request_timeout") from None
    except KeyError:
        raise Refusal("bad_request", "send the hello as text") from None


async def _send(socket: WebSocket, message: object) -> None:
    """Send the message as JSON, or raise `TimeoutError` if the page has stopped reading."""
    async with asyncio.timeout(_WAIT_FOR_READER):
        await socket.send_text(encode_json(message).decode())


async def _wait_at_most(event: asyncio.Event, seconds: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def _is_answer_to_pulse(text: str) -> bool:
    """Return whether the text is the JSON `{"read": true}`, a browser's reply to a heartbeat."""
    try:
        return parsed(text) == {"read": True}
    except Refusal:
        return False


def _what_time_changes(view: TableView) -> list[tuple[bool, bool]]:
    """Return for each seat whether it is away, and whether the viewer may hand it to a bot."""
    return [(seat["is_away"], seat["may_hand_over"]) for seat in view["seats"]]


def _seconds_until_time_may_change(view: TableView) -> float:
    """Return the seconds to wait before rebuilding a table's view if no request changes it.

    The wait is shorter if someone may soon count as away, or a slow seat may be handed to a bot.
    """
    seconds = [float(_VIEW_INTERVAL)]
    if view["seconds_until_hand_over"]:
        # The floor keeps a paused clock that shows a tiny rest from causing a busy loop.
        seconds.append(max(view["seconds_until_hand_over"] + 0.01, 0.2))
    for seat in view["seats"]:
        # Someone whose page is closed will soon be away, and someone who is back will soon not be.
        if seat["is_person"] and not seat["has_left"] and seat["is_away"] == seat["is_present"]:
            seconds.append(_AWAY_CHECK_INTERVAL)
    return min(seconds)


_ADDRESS = "/api/rooms/{key}/live"
ROUTES: list[BaseRoute] = [
    WebSocketRoute(_ADDRESS, watch_table),
    Route(_ADDRESS, refuse_plain_request),
]
