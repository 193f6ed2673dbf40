"""Seeded dice. The definition is published and must never change."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Callable

from .arguments import integer
from .dice import Dice
from .errors import PickominoError
from .throws import numbered_dice

MAX_SEED = 2**256 - 1



def _leanest_sha256() -> Callable[[bytes], hashlib._Hash]:
    """CPython's own SHA-256 where there is one: OpenSSL's set-up outweighs so short a text."""
    builtin = getattr(hashlib, "__get_builtin_constructor", None)
    try:
        return builtin("sha256") if builtin else hashlib.sha256
    except ValueError:
        return hashlib.sha256


_sha256 = _leanest_sha256()
_big_endian = int.from_bytes


def to_seed(seed: object) -> int:
    number = integer(seed, "a seed")
    if not 0 <= number <= MAX_SEED:
        raise PickominoError("a seed must be from 0 to 2**256 - 1")
    return number


def draw_seed() -> int:
    return secrets.randbits(128)


def template_for(seed: int) -> bytes:
    """The text to hash, with gaps for the throw's number and size."""
    return b"pickomino:%d:%%d:%%d" % seed


def seeded_dice(template: bytes, throws_before: int, count: int) -> Dice:
    digest = _sha256(template % (throws_before, count)).digest()
    return numbered_dice(_big_endian(digest), count)
