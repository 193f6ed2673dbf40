"""Checks on what comes in, and one form for every refusal."""

import ipaddress
import json
import socket
from http import HTTPStatus

from starlette.datastructures import URL, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from tables import Refusal, owner_of

import pickomino as pk

MAX_MESSAGE = 16 * 1024
SAFEGUARDS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


async def body_of(request, limit):
    """Counted as it arrives, since a chunked body does not say its length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise Refusal(413, "request_entity_too_large", f"the limit is {limit // 1024} KiB")
    return bytes(body)


async def message_of(request):
    kind = request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind != "application/json" and not kind.endswith("+json"):
        raise Refusal(415, "unsupported_media_type", "send the message as application/json")
    return parsed(await body_of(request, MAX_MESSAGE))


def parsed(text):
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        cause = "the JSON is not UTF-8, is nested too deep, or has too long a number"
    raise Refusal(400, "bad_request", cause)


def field(message, name, kind):
    if isinstance(message, dict):
        value = message.get(name)
        if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
            return value
    raise Refusal(400, "bad_request", f"{name!r} is missing or of the wrong type")


def asker(request):
    """The owner of the request's secret. Without one, it is nobody who has a seat."""
    return owner_of(request.headers.get("Authorization", "").removeprefix("Bearer "))


def language_of(request):
    return request.query_params.get("language", "en")


async def refused(request, error):
    match error:
        case Refusal():
            status, reason, message = error.args
        case pk.IllegalActionError() if not isinstance(error, pk.ParseError):
            status, reason, message = 422, error.reason, error.describe(language_of(request))
        case pk.PickominoError():
            general = "unreadable" if isinstance(error, pk.ParseError) else "bad_value"
            status, reason, message = 422, getattr(error, "reason", general), str(error)
        case _:
            status = HTTPStatus(getattr(error, "status_code", 400))
            reason, message = status.phrase.lower().replace(" ", "_"), status.description
    return JSONResponse({"reason": reason, "message": message}, status)


HANDLERS = dict.fromkeys([Refusal, pk.PickominoError, HTTPException, ClientDisconnect], refused)


class Safeguards:
    """Adds the headers, and keeps out a site that points its own name at this machine."""

    def __init__(self, app, lan):
        self._app, self._lan = app, lan

    async def __call__(self, scope, receive, send):
        async def send_guarded(message):
            if message["type"] == "http.response.start":
                for name, value in SAFEGUARDS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer = self._app
        if scope["type"] != "lifespan" and not self._is_ours(scope):
            answer = JSONResponse({"reason": "bad_request", "message": "unknown host"}, 400)
        await answer(scope, receive, send_guarded)

    def _is_ours(self, scope):
        try:
            host, name = URL(scope=scope).hostname, socket.gethostname().lower()
            if host in ("localhost", "127.0.0.1"):
                return True
            return self._lan and (
                host in (name, f"{name}.local") or bool(ipaddress.ip_address(host))
            )
        except ValueError:
            return False
