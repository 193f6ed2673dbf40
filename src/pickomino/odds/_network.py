"""The learned estimate of each player's chance of winning, between turns."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TypeAlias

import numpy as np

from .._core import table
from .._core.table import Stacks, Tiles
from .._core.values.rules import Rules
from ._endings import Table
from ._features import Matrix, features
from ._graph import Floats

Network: TypeAlias = Sequence[Matrix]
"""The weights and the bias of each layer in turn."""

# A product of more rows would wake BLAS's threads, which is dozens of times slower where a
# tournament keeps every core busy.
_ROWS_AT_ONCE = 6


def network_name(players: int) -> str:
    return "duel" if players == 2 else "table"


@cache
def shipped_network(name: str) -> Network:
    file = resources.files(__package__) / "weights" / f"{name}.npz"
    with file.open("rb") as stream, np.load(stream) as arrays:
        return list(arrays.values())


def activations(network: Network, rows: Matrix) -> list[Matrix]:
    """The input, each hidden layer, and the output, which is one rating for each row."""
    layers = [rows]
    for weights, bias in zip(network[::2], network[1::2], strict=True):
        layer = layers[-1] @ weights
        layer += bias
        is_hidden = bias is not network[-1]
        if is_hidden:
            np.maximum(layer, 0, out=layer)
        layers.append(layer)
    return layers


def chances_from(ratings: Matrix) -> Floats:
    """A softmax over each table's players. A lone rating stands against 0."""
    if ratings.shape[1] == 1:
        ratings = np.hstack([ratings, np.zeros_like(ratings)])
    odds = np.exp(ratings - ratings.max(axis=1, keepdims=True), dtype=np.float64)
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def estimates(network: Network, rules: Rules, tables: Sequence[Table]) -> Floats:
    """By table and player. Each table's stacks start with that of the next to move."""
    rows = features(rules, tables)
    count, rated, size = rows.shape
    groups = np.zeros((math.ceil(count * rated / _ROWS_AT_ONCE), _ROWS_AT_ONCE, size), np.float32)
    groups.reshape(-1, size)[: count * rated] = rows.reshape(-1, size)
    ratings = activations(network, groups)[-1].ravel()[: count * rated]
    return chances_from(ratings.reshape(count, rated))


def with_certainties(chances: Floats, rules: Rules, tables: Sequence[Table]) -> Floats:
    """Correct estimates in place where a game is over, or a player can no longer catch up."""
    can_be_lost = table.tiles_can_be_lost(rules)
    for row, (grill, stacks) in enumerate(tables):
        if grill and can_be_lost:
            continue
        in_the_running = [_wins_with_all(grill, rules, stacks, seat) for seat in range(len(stacks))]
        shares = np.multiply(in_the_running, chances[row] if grill else 1.0)
        chances[row] = shares / shares.sum()
    return chances


def _wins_with_all(grill: Tiles, rules: Rules, stacks: Stacks, seat: int) -> bool:
    """At best, a player gets all the tiles that are left."""
    at_best = (*stacks[:seat], stacks[seat] + grill, *stacks[seat + 1 :])
    return table.places(rules, at_best, table.scores(rules, at_best))[seat] == 1


def seen_by(seat: int, tables: Sequence[Table]) -> list[Table]:
    """The tables with that seat's stack first."""
    return [(grill, stacks[seat:] + stacks[:seat]) for grill, stacks in tables]
