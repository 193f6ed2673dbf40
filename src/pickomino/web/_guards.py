"""Checks on what comes in."""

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

MAX_MESSAGE = 16 * 1024
SILENCE = 5  # Seconds that a client may keep the server waiting.
_LONGEST_NAME, _SHORTEST_SECRET, _MOST_DIGITS = 24, 22, 9


async def body_of(request: Request, limit: int) -> bytes:
    """Counted as it arrives, since a chunked body does not say its length."""
    body, loop = bytearray(), asyncio.get_running_loop()
    try:
        async with asyncio.timeout(SILENCE) as patience:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise Refusal("request_entity_too_large", limit=limit // 1024)
                patience.reschedule(loop.time() + SILENCE)
    except TimeoutError:
        raise Refusal("request_timeout") from None
    return bytes(body)


async def message_of(request: Request) -> object:
    kind = request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind != "application/json" and not kind.endswith("+json"):
        raise Refusal("unsupported_media_type")
    return parsed(await body_of(request, MAX_MESSAGE))


def parsed(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the JSON is broken at line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        cause = "the JSON is not UTF-8, is nested too deep, or has too long a number"
    raise Refusal("bad_request", cause)


def field(message: object, name: str, kind: type[_T]) -> _T:
    value = message.get(name) if isinstance(message, dict) else None
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
        return value
    raise Refusal("bad_request", f"{name!r} is missing or of the wrong type")


def optional(message: object, name: str, kind: type[_T]) -> _T | None:
    if isinstance(message, dict) and message.get(name) is None:
        return None
    return field(message, name, kind)


def name_in(message: object) -> str:
    name = field(message, "name", str).strip()
    try:
        pk.check_names([name])
    except pk.PickominoError:
        raise Refusal("bad_name", limit=_LONGEST_NAME) from None
    if len(name) > _LONGEST_NAME:
        raise Refusal("bad_name", limit=_LONGEST_NAME)
    return name


def secret_in(message: object) -> str | None:
    """A client that draws its own secret can repeat a request whose answer was lost."""
    secret = optional(message, "secret", str)
    if secret is None or is_fit_for_a_secret(secret):
        return secret
    raise Refusal("bad_request", f"a secret needs {_SHORTEST_SECRET} ASCII characters or more")


def is_fit_for_a_secret(text: str) -> bool:
    return len(text) >= _SHORTEST_SECRET and text.isascii()


def to_rules(text: str, house_rules: Iterable[pk.HouseRule]) -> pk.Rules:
    try:
        return pk.parse_rules(text, house_rules=house_rules)
    except pk.PickominoError as error:
        raise Refusal("bad_value", str(error), words="bad_rules") from None


def number_in(text: str) -> int:
    """From an address. A huge one, which `int` would refuse, counts as merely too large."""
    if not (text.isascii() and text.isdigit()):
        raise HTTPException(404)
    return int(text.lstrip("0")[: _MOST_DIGITS + 1] or 0)


def owner_of(secret: str) -> str:
    """Only this hash of a secret is kept, so the database gives none away."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def bearer_of(request: Request) -> str:
    """The secret that came with the request; empty if there is none."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""
