"""Random numbers for the vector environment, where each game has a seed of its own."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Streams:
    """One stream for each game. A draw takes from all at once, and its last axis is the game.

    NumPy's generators draw from one stream at a time, so this is SplitMix64 on an array.
    """

    def __init__(self, states: NDArray[np.uint64]) -> None:
        self._states = states

    def seed(self, game: int, seed: int) -> None:
        (self._states[game],) = np.random.SeedSequence(seed).generate_state(1, np.uint64)

    def words(self, games: NDArray[Any] | slice = slice(None)) -> NDArray[np.uint64]:
        """The next 64 bits of those games' streams."""
        self._states[games] += np.uint64(0x9E3779B97F4A7C15)
        bits = self._states[games]
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        return bits ^ (bits >> np.uint64(31))

    def random(self, size: int | tuple[int, ...]) -> NDArray[np.float64]:
        """As `Generator.random`."""
        rows = 1 if isinstance(size, int) else math.prod(size[:-1])
        bits = np.array([self.words() for _ in range(rows)]).reshape(size)
        return (bits >> np.uint64(11)) / 2.0**53

    def integers(self, high: int, *, size: int) -> NDArray[np.int64]:
        """As `Generator.integers`."""
        return (self.random(size) * high).astype(np.int64)


Chance: TypeAlias = np.random.Generator | Streams
"""One generator that all games share, or a stream for each."""


def fork(chance: Chance, games: NDArray[Any]) -> Chance:
    """For one task in those games. However much it draws, their streams move on by one step."""
    return Streams(chance.words(games)) if isinstance(chance, Streams) else chance


def bot_generators(chance: Chance) -> Callable[[int], Random]:
    """By game, the generator that a bot gets for its next move."""
    if isinstance(chance, Streams):
        seeds = chance.words()
        return lambda game: Random(int(seeds[game]))
    shared = Random(chance.bytes(16))
    return lambda game: shared
