"""Fast JSON for what is written after every move: the stored table and each page's view."""

from __future__ import annotations

from numbers import Integral, Real

import msgspec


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
