"""Random numbers for the vector environment, where each game has a seed of its own."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Streams:
    """One stream of random numbers for each game.

    A draw takes from all streams at once, and its last axis is the game. NumPy's generators draw
    from one stream at a time, so this class runs SplitMix64 on an array.
    """

    def __init__(self, states: NDArray[np.uint64]) -> None:
        self._states = states

    def seed(self, game: int, seed: int) -> None:
        """Start one game's stream afresh from that seed."""
        (self._states[game],) = np.random.SeedSequence(seed).generate_state(1, np.uint64)

    def words(self, games: NDArray[Any] | slice = slice(None)) -> NDArray[np.uint64]:
        """Draw and return the next 64 bits from the stream of each of those games."""
        self._states[games] += np.uint64(0x9E3779B97F4A7C15)
        bits = self._states[games]
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        return bits ^ (bits >> np.uint64(31))

    def random(self, size: int | tuple[int, ...]) -> NDArray[np.float64]:
        """Return random floats from 0 up to 1, in an array of the shape `size`.

        Its last axis must have an entry for each game, which is drawn from that game's own stream.
        """
        rows = 1 if isinstance(size, int) else math.prod(size[:-1])
        bits = np.array([self.words() for _ in range(rows)]).reshape(size)
        return (bits >> np.uint64(11)) / 2.0**53

    def integers(self, high: int, *, size: int) -> NDArray[np.int64]:
        """Return a random integer from 0 up to `high` for each of the `size` games."""
        return (self.random(size) * high).astype(np.int64)


RandomSource: TypeAlias = np.random.Generator | Streams
"""One generator that all games share, or a stream for each."""


def fork(chance: RandomSource, games: NDArray[Any]) -> RandomSource:
    """Return a random source for the games that `games` selects, by index or by flag.

    If `chance` has a stream for each game, return new streams that are seeded by one draw from each
    selected stream. So those move on by one step, however much is drawn from the result. A
    generator that all games share is returned as it is.
    """
    return Streams(chance.words(games)) if isinstance(chance, Streams) else chance


def bot_generators(chance: RandomSource) -> Callable[[int], Random]:
    """Return a function from a game's number to the generator for a bot's next move there."""
    if isinstance(chance, Streams):
        seeds = chance.words()
        return lambda game: Random(int(seeds[game]))
    shared = Random(chance.bytes(16))
    return lambda game: shared
