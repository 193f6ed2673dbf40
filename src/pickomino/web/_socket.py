"""The WebSocket, which tells a page of every change."""

from __future__ import annotations

import asyncio
import contextlib
import time

import attrs
import msgspec
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

import pickomino as pk

from ._guards import field, optional, parsed
from ._hall import hall_of, live_table_of
from ._live_table import LiveTable, Page
from ._refusals import Refusal, body_for
from ._views import table_view

UNTOUCHED = 300  # Seconds without a message, after which an open page no longer means "here".
_PATIENCE = 10  # Seconds for which a hello is awaited.
_VISIT_EVERY = 10  # Seconds between an open page's visits to its room.
_PULSE = 2  # Seconds of silence after which a page hears `{}`.
_PULSES_PER_VIEW = 5  # Then it hears the view again, since time alone changes what is allowed.
_CLOSED = (WebSocketDisconnect, RuntimeError)  # Either, once it has closed.


@attrs.define
class _Line:
    socket: WebSocket
    live: LiveTable
    page: Page
    language: str
    touched_at: float = attrs.Factory(time.monotonic)

    async def run(self) -> None:
        tasks = list(map(asyncio.create_task, [self._keep_telling(), self._keep_visiting()]))
        try:
            while (await self.socket.receive())["type"] != "websocket.disconnect":
                self.touched_at = time.monotonic()
        finally:
            for task in tasks:
                task.cancel()

    async def _keep_telling(self) -> None:
        """A slow page skips to the latest table, and still gets every event."""
        told = None
        with contextlib.suppress(*_CLOSED):
            while True:
                self.page.is_behind.clear()
                try:
                    view = table_view(self.live, self.page.member, self.language, since=told)
                except pk.HouseRuleError as error:
                    return await _refuse(self.socket, error, self.language)
                await self.socket.send_text(msgspec.json.encode(view).decode())
                told = view["version"]
                await self._wait_for_a_change()

    async def _wait_for_a_change(self) -> None:
        for number in range(_PULSES_PER_VIEW):
            if number:
                await self.socket.send_json({})
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_PULSE):
                    await self.page.is_behind.wait()
                    return

    async def _keep_visiting(self) -> None:
        """So the room knows that the visitor is still here."""
        while member := self.page.member:
            await asyncio.sleep(min(_VISIT_EVERY, self.live.table.room.away_after / 3))
            if time.monotonic() - self.touched_at < UNTOUCHED:
                await self.live.visit(member)


async def watch(socket: WebSocket) -> None:
    """The page says its secret and language once, and then hears of every change."""
    await socket.accept()
    language = "en"
    with contextlib.suppress(WebSocketDisconnect):
        try:
            hello = await _hello(socket)
            secret, language = optional(hello, "secret", str) or "", field(hello, "language", str)
            live = live_table_of(socket)
            hall_of(socket).check_room_for_a_page(live)
            with live.watched_by(live.table.member(secret)) as page:
                if page.member:
                    await live.visit(page.member)
                await _Line(socket, live, page, language).run()
        except Refusal as refusal:
            await _refuse(socket, refusal, language)


async def _refuse(socket: WebSocket, error: Exception, language: str) -> None:
    await socket.send_json(body_for(error, language))
    await socket.close()


async def _hello(socket: WebSocket) -> object:
    try:
        return parsed(await asyncio.wait_for(socket.receive_text(), _PATIENCE))
    except TimeoutError:
        raise Refusal("request_timeout") from None
    except KeyError:
        raise Refusal("bad_request", "send the hello as text") from None


ROUTES: list[BaseRoute] = [WebSocketRoute("/api/rooms/{key}/live", watch)]
