"""The names that the server answers under, and the headers of every answer."""

from __future__ import annotations

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import pickomino as pk

from ._refusals import Refusal

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_HOST = re.compile(r"(?:([\w.-]+?)\.?|\[([0-9a-f:.]+)\])(?::([0-9]{0,5}))?", re.ASCII)


def to_host(text: str) -> str:
    """The name or address alone, without its port."""
    found = _HOST.fullmatch(text.lower())
    if not found or int(found[3] or 0) > 65535:
        raise pk.PickominoError(f"{text[:60]!r} is not a host's name, such as annpc.fritz.box")
    return found[1] or found[2]


class Safeguards:
    """Adds the headers, and keeps out a site that points its own name at this machine."""

    def __init__(self, app: ASGIApp, *, lan: bool, names: set[str]) -> None:
        own = socket.gethostname().lower()
        self._app, self._lan = app, lan
        self._names = {"localhost", "127.0.0.1", *names, *([own, f"{own}.local"] if lan else [])}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer = self._app
        if scope["type"] != "lifespan" and not self._is_ours(headers := Headers(scope=scope)):
            refusal = Refusal("bad_request", words="unknown_host")
            answer = JSONResponse(refusal.body(headers.get("Accept-Language", "en")), 400)
        await answer(scope, receive, send_guarded)

    def _is_ours(self, headers: Headers) -> bool:
        try:
            host = to_host(headers.get("Host", "localhost"))  # HTTP/1.0 needs none.
            return host in self._names or (self._lan and bool(ipaddress.ip_address(host)))
        except ValueError:
            return False
