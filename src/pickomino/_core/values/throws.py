"""Fair dice (S3): every throw, its probability, and a numbering of the rolls."""

from __future__ import annotations

import itertools
import math
from functools import lru_cache

from .actions import Throw
from .dice import MAX_DICE, SYMBOLS, Dice, Face, dice_from_tally

SIDES = len(SYMBOLS)


@lru_cache(maxsize=MAX_DICE)
def outcomes(count: int) -> tuple[tuple[Throw, float], ...]:
    """Return each throw of `count` dice with its probability, in the order of their text."""
    texts = map("".join, itertools.combinations_with_replacement(SYMBOLS, count))
    return tuple((Throw(text), _orderings(text) / SIDES**count) for text in texts)


@lru_cache(maxsize=MAX_DICE)
def all_throws(count: int) -> tuple[Throw, ...]:
    return tuple(throw for throw, _ in outcomes(count))


def _orderings(text: str) -> int:
    """Return in how many different orders the dice of this text can be rolled."""
    repeats = math.prod([math.factorial(text.count(symbol)) for symbol in SYMBOLS])
    return math.factorial(len(text)) // repeats


# A roll is looked up in chunks of four dice. _TALLIES[n][number] is the tally of the roll of n
# dice with that number.
_CHUNK = 4
_TALLIES = [
    list(map(sum, itertools.product([face._unit for face in Face], repeat=count)))
    for count in range(_CHUNK + 1)
]
_ROLLS = [SIDES**count for count in range(MAX_DICE + 1)]
_CHUNK_ROLLS = _ROLLS[_CHUNK]


def numbered_dice(number: int, count: int) -> Dice:
    """Return the roll that has this number: die i shows the face `number // 6**i % 6 + 1`."""
    number %= _ROLLS[count]
    tally = 0
    while count > _CHUNK:
        tally += _TALLIES[_CHUNK][number % _CHUNK_ROLLS]
        number //= _CHUNK_ROLLS
        count -= _CHUNK
    return dice_from_tally(tally + _TALLIES[count][number])


@lru_cache(maxsize=math.comb(MAX_DICE + SIDES, SIDES))
def throw_of(dice: Dice) -> Throw:
    """Return the `Throw` of these dice. It is cached, so equal dice share one object."""
    return Throw(dice)
