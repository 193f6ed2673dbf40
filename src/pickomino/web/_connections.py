"""Uvicorn waits for ever for a request to begin, or for its headers to end. This does not."""

from __future__ import annotations

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from . import _guards


class ImpatientProtocol(H11Protocol):
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wait_for_a_request()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._wait_for_a_request()

    def _wait_for_a_request(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(_guards.SILENCE, self._close_if_idle)

    def _close_if_idle(self) -> None:
        is_ours = not self.transport.is_closing() and self.transport.get_protocol() is self
        if is_ours and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()
