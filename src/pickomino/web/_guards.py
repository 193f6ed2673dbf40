"""Reading the parts of a request, and refusing those that are too large, slow or malformed."""

from __future__ import annotations

import asyncio
import hashlib
import json
from collections.abc import Iterable
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

import pickomino as pk

from ._refusals import Refusal

_T = TypeVar("_T")

MAX_MESSAGE_BYTES = 16 * 1024
MAX_SILENCE = 5  # Seconds that a client may keep the server waiting.
_LONGEST_NAME = 24
_SHORTEST_SECRET = 22
_MOST_DIGITS = 9


async def body_of(request: Request, limit: int) -> bytes:
    """Return the request's body, or refuse one that stalls or has more than `limit` bytes."""
    # The bytes are counted as they arrive, since a chunked body does not say its length.
    body, loop = bytearray(), asyncio.get_running_loop()
    try:
        async with asyncio.timeout(MAX_SILENCE) as timeout:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise Refusal("request_entity_too_large", limit=limit // 1024)
                timeout.reschedule(loop.time() + MAX_SILENCE)
    except TimeoutError:
        raise Refusal("request_timeout") from None
    return bytes(body)


async def message_of(request: Request) -> object:
    """Return the request's body as parsed JSON.

    Raise a `Refusal` if the content type is not JSON, or the body is too large, slow or malformed.
    """
    kind = request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind != "application/json" and not kind.endswith("+json"):
        raise Refusal("unsupported_media_type")
    return parsed(await body_of(request, MAX_MESSAGE_BYTES))


def parsed(text: str | bytes) -> object:
    """Parse JSON text and return its value, or raise a `Refusal` that says what is wrong."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        cause = "the JSON is not UTF-8, is nested too deep, or has too long a number"
    raise Refusal("bad_request", cause)


def field(message: object, name: str, kind: type[_T]) -> _T:
    """Return `message[name]` from parsed JSON. Raise a `Refusal` unless it is of type `kind`."""
    value = message.get(name) if isinstance(message, dict) else None
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
        return value
    raise Refusal("bad_request", f"{name!r} is missing or of the wrong type")


def optional(message: object, name: str, kind: type[_T]) -> _T | None:
    """Return `message[name]` from parsed JSON, or `None` if it is missing or null.

    Raise a `Refusal` if the value is not of type `kind`, or if the message is not a JSON object.
    """
    if isinstance(message, dict) and message.get(name) is None:
        return None
    return field(message, name, kind)


def name_in(message: object) -> str:
    """Return the player's name in a message, or refuse one that is blank, long or unprintable."""
    name = field(message, "name", str).strip()
    try:
        pk.check_names([name])
    except pk.PickominoError:
        raise Refusal("bad_name", limit=_LONGEST_NAME) from None
    if len(name) > _LONGEST_NAME:
        raise Refusal("bad_name", limit=_LONGEST_NAME)
    return name


def secret_in(message: object) -> str | None:
    """Return the `secret` field of a JSON message, or `None` if it has none.

    That is a token which the client chose to identify itself. Raise a `Refusal` if it is too short
    or not ASCII.
    """
    # With its own secret, a client can repeat a request whose answer was lost.
    secret = optional(message, "secret", str)
    if secret is None or is_long_enough_secret(secret):
        return secret
    raise Refusal("bad_request", f"a secret needs {_SHORTEST_SECRET} ASCII characters or more")


def is_long_enough_secret(text: str) -> bool:
    return len(text) >= _SHORTEST_SECRET and text.isascii()


def to_rules(text: str, house_rules: Iterable[pk.HouseRule]) -> pk.Rules:
    """Parse rules such as "steal=never", or raise a `Refusal` if the text is not valid.

    `house_rules` are those that the text may name.
    """
    try:
        return pk.parse_rules(text, house_rules=house_rules)
    except pk.PickominoError as error:
        raise Refusal("bad_value", str(error), words="bad_rules") from None


def number_in(text: str) -> int:
    """Parse digits from a URL as a whole number, or raise a 404 error for any other text."""
    if not (text.isascii() and text.isdigit()):
        raise HTTPException(404)
    # A huge number, which `int` would refuse, is cut to one that is merely too large.
    return int(text.lstrip("0")[: _MOST_DIGITS + 1] or 0)


def owner_of(secret: str) -> str:
    """Return the SHA-256 hex digest of a visitor's secret token, which is their id in a room."""
    # Only the hash is stored, so the database gives no secret away.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def bearer_secret(request: Request) -> str:
    """Return the secret in the request's `Authorization` header, or an empty string."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""
