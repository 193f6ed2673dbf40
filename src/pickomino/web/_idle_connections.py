"""Closing connections on which no request arrives, since Uvicorn would wait for them for ever."""

from __future__ import annotations

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

from ._guards import MAX_SILENCE


class IdleClosingProtocol(H11Protocol):
    """Uvicorn's HTTP protocol, with a time limit for the headers of each request to arrive."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Accept a new connection, and start the timer that closes it if no request arrives."""
        super().connection_made(transport)
        self._restart_timer()

    def on_response_complete(self) -> None:
        """Restart the timer that closes this connection if no further request arrives."""
        super().on_response_complete()
        self._restart_timer()

    def _restart_timer(self) -> None:
        """Schedule `_close_if_idle` in `MAX_SILENCE` seconds, cancelling any earlier call."""
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(MAX_SILENCE, self._close_if_idle)

    def _close_if_idle(self) -> None:
        # A connection that has become a WebSocket has another protocol.
        is_http = not self.transport.is_closing() and self.transport.get_protocol() is self
        if is_http and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()
