"""What every request passes through: the check of its host name, and the headers of its answer."""

from __future__ import annotations

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

import pickomino as pk

from ._files import SLASH_SCRIPT_HASH
from ._refusals import Refusal

_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; script-src 'self' '{SLASH_SCRIPT_HASH}'; img-src 'self' data:;"
        " frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_HOST = re.compile(
    r"(?:(?P<name>[\w.-]+?)\.?|\[(?P<ipv6>[0-9a-f:.]+)\])(?::(?P<port>[0-9]{0,5}))?", re.ASCII
)
_SEVERAL_SLASHES = re.compile("//+")


def to_host_name(text: str) -> str:
    """Return the name or IP address in a `Host` header, in lower case and without its port."""
    found = _HOST.fullmatch(text.lower())
    if not found or int(found["port"] or 0) > 65535:
        raise pk.PickominoError(f"{text[:60]!r} is not a host's name, such as annpc.fritz.box")
    return found["name"] or found["ipv6"]


class RequestFilter:
    """Middleware that refuses unknown host names, tidies the path, and adds security headers."""

    def __init__(self, app: ASGIApp, *, lan: bool, host_names: set[str]) -> None:
        """Wrap the app so that it answers only requests for `host_names`, localhost or 127.0.0.1.

        With `lan`, this machine's own name and any IP address are allowed too.
        """
        self._app, self._lan = app, lan
        self._host_names = {"localhost", "127.0.0.1", *host_names}
        if lan:
            own_name = socket.gethostname().lower()
            self._host_names |= {own_name, f"{own_name}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Pass a request to the wrapped app, or answer 400 if its `Host` header is not allowed.

        Repeated slashes in the path are merged, and the response gets security headers.
        """
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            """Send an ASGI message, adding any missing security headers if it starts a response."""
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app, headers = self._app, Headers(scope=scope)
        # Without this check, any site could point its own name at this machine and read from it.
        if not self._is_allowed_host(headers.get("Host", "localhost")):  # HTTP/1.0 needs none.
            refusal = Refusal("bad_request", words="unknown_host")
            app = JSONResponse(refusal.body(headers.get("Accept-Language", "en")), 400)
        # A proxy that replaces the prefix /games with / passes /games/api on as //api.
        scope = {**scope, "path": _SEVERAL_SLASHES.sub("/", scope["path"])}
        return await app(scope, receive, send_with_headers)

    def _is_allowed_host(self, host: str) -> bool:
        try:
            name = to_host_name(host)
            return name in self._host_names or (self._lan and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False
