"""Encode JSON: quickly for what is written after every move, and in ASCII for visitors' text."""

from __future__ import annotations

import json
from numbers import Integral, Real

import msgspec
from starlette.responses import Response


def _to_plain_value(value: object) -> object:
    """Return a number or text of another type, such as NumPy's, as the built-in type."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def encode_json(value: object) -> bytes:
    # Unlike the standard library, msgspec refuses subclasses of `str`, `int` and `float`.
    return msgspec.json.encode(value, enc_hook=_to_plain_value)


def ascii_json_response(answer: object) -> Response:
    """Return a response with the answer as JSON, in which all but ASCII is escaped."""
    # The notes of a visitor's position may hold text that UTF-8 cannot encode.
    return Response(json.dumps(answer, separators=(",", ":")), media_type="application/json")
