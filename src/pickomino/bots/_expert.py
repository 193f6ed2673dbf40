"""The turn solver, with a learned chance of winning as the worth of each ending."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from importlib import resources

import numpy as np

from .._core import table
from .._core.state import State
from ..odds._objectives import gains
from ..odds._solver import Endings, Solution
from ._features import Matrix, features

# Where the network sees no difference, a little greed keeps the game moving.
_WORTH_OF_A_WORM = 0.0005


def network_name(players: int) -> str:
    return "duel" if players == 2 else "table"


def activations(network: Sequence[Matrix], rows: Matrix) -> list[Matrix]:
    """The input, each hidden layer, and a logit for each row."""
    layers = [rows]
    *hidden, output = network
    for weights, bias in zip(hidden[::2], hidden[1::2], strict=True):
        layers.append(np.maximum(layers[-1] @ weights + bias, 0))
    return [*layers, layers[-1] @ output]


def softmax(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Matrix = odds / odds.sum(axis=-1, keepdims=True)
    return chances


def win_chances(network: Sequence[Matrix], endings: Endings) -> Matrix:
    """By ending, each player's chance, from the next to move on. The mover comes last."""
    state = endings.state
    players, to_move = len(state.stacks), table.next_player(state.stacks, state.player)
    # One small product for each table. A single large one would wake BLAS's threads, which
    # is dozens of times slower where a tournament keeps every core busy.
    chances = softmax(activations(network, features(endings.tables, to_move))[-1])
    for index, (grill, stacks) in enumerate(endings.tables):
        if not grill:
            winners = state._next_turn(grill, stacks).winners()
            chances[index] = 0
            chances[index, [(seat - to_move) % players for seat in winners]] = 1 / len(winners)
    return chances


@lru_cache(maxsize=16)
def solve(state: State) -> Solution:
    endings = Endings(state)
    chances = win_chances(_network(network_name(len(state.stacks))), endings)[:, -1]
    worths = chances + _WORTH_OF_A_WORM * np.array(gains(endings, "lead"))
    return Solution(endings, worths.tolist())


@lru_cache(maxsize=2)
def _network(name: str) -> list[Matrix]:
    file = resources.files(__package__) / "weights" / f"{name}.npz"
    with file.open("rb") as stream, np.load(stream) as arrays:
        return [array.astype(np.float32) for array in arrays.values()]
