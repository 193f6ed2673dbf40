"""Seeded dice. The definition is published and must never change."""

from __future__ import annotations

import secrets
from hashlib import sha256

from ..support.arguments import integer
from ..words.language import Phrase
from .dice import Dice
from .errors import PickominoError
from .throws import numbered_dice

MAX_SEED = 2**256 - 1
_big_endian = int.from_bytes  # Looking the method up for each throw would be slower.


def to_seed(seed: object) -> int:
    """Return the seed as an `int`, or raise an error unless it is from 0 to 2**256 - 1."""
    number = integer(seed, "a seed")
    if not 0 <= number <= MAX_SEED:
        raise PickominoError(Phrase("a seed must be from 0 to 2**256 - 1"))
    return number


def draw_seed() -> int:
    """Return a new, secret seed of 128 random bits."""
    return secrets.randbits(128)


def seeded_dice(seed: int, throws_before: int, count: int) -> Dice:
    """Return the `count` dice that the seed gives after it has given `throws_before` throws."""
    digest = sha256(b"pickomino:%d:%d:%d" % (seed, throws_before, count)).digest()
    return numbered_dice(_big_endian(digest), count)
