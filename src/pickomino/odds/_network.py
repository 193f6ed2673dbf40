"""The learned estimate of each player's chance of winning, between turns."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import TypeAlias

import numpy as np

from .._core import table
from .._core.values.rules import Rules
from ._endings import Table, winners_among
from ._features import Matrix, features
from ._graph import Floats

Network: TypeAlias = Sequence[Matrix]
"""The weights and the bias of each layer in turn."""

# A product of more rows would wake BLAS's threads, which is dozens of times slower where a
# tournament keeps every core busy.
_ROWS_AT_ONCE = 6


def shipped_network(players: int) -> Network:
    """Return the packaged weights of the network that estimates winning chances for `players`."""
    return _load_network("duel" if players == 2 else "table")


@cache
def _load_network(name: str) -> Network:
    file = resources.files(__package__) / "weights" / f"{name}.npz"
    with file.open("rb") as stream, np.load(stream) as arrays:
        return list(arrays.values())


def activations(network: Network, rows: Matrix) -> list[Matrix]:
    """Run the network. Return its input, each hidden layer, and last a rating for each row."""
    layers = [rows]
    for weights, bias in zip(network[::2], network[1::2], strict=True):
        layer = layers[-1] @ weights
        layer += bias
        is_hidden = bias is not network[-1]
        if is_hidden:
            np.maximum(layer, 0, out=layer)
        layers.append(layer)
    return layers


def chances_from_ratings(ratings: Matrix) -> Floats:
    """Turn the ratings of each table's players into chances that add up to 1, by a softmax.

    Two players have one rating between them, the mover's. The other's is taken to be 0.
    """
    if ratings.shape[1] == 1:
        ratings = np.hstack([ratings, np.zeros_like(ratings)])
    odds = np.exp(ratings - ratings.max(axis=1, keepdims=True), dtype=np.float64)
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def estimate_chances(network: Network, rules: Rules, tables: Sequence[Table]) -> Floats:
    """Return the network's chances of winning, by table and player.

    Each table's stacks must start with that of the next player to move.
    """
    rows = features(rules, tables)
    table_count, rows_per_table, width = rows.shape
    row_count = table_count * rows_per_table
    batches = np.zeros((math.ceil(row_count / _ROWS_AT_ONCE), _ROWS_AT_ONCE, width), np.float32)
    batches.reshape(-1, width)[:row_count] = rows.reshape(-1, width)
    ratings = activations(network, batches)[-1].ravel()[:row_count]
    return chances_from_ratings(ratings.reshape(table_count, rows_per_table))


def apply_certainties(
    chances: Floats, rules: Rules, tables: Sequence[Table], forfeited: frozenset[int] = frozenset()
) -> Floats:
    """Correct estimated chances of winning where a game is over or a player cannot catch up.

    `chances` has a row by seat for each table, which is a grill and the stacks. It is changed in
    place and returned. The seats in `forfeited` do not count as winners.
    """
    tiles_can_be_lost = table.tiles_can_be_lost(rules)
    for row, (grill, stacks) in enumerate(tables):
        if grill and tiles_can_be_lost:
            continue
        can_win = [
            seat in winners_among(_places_if_given_the_grill(rules, tables[row], seat), forfeited)
            for seat in range(len(stacks))
        ]
        shares = np.multiply(can_win, chances[row] if grill else 1.0)
        chances[row] = shares / shares.sum()
    return chances


def _places_if_given_the_grill(rules: Rules, tiles: Table, seat: int) -> tuple[int, ...]:
    """Return everyone's final place, if the seat were to win every tile that is still face up."""
    grill, stacks = tiles
    at_best = (*stacks[:seat], stacks[seat] + grill, *stacks[seat + 1 :])
    return table.places(rules, at_best, table.scores(rules, at_best))


def starting_with_seat(seat: int, tables: Sequence[Table]) -> list[Table]:
    """Return the tables with their stacks rotated, so that this seat's stack comes first."""
    return [(grill, stacks[seat:] + stacks[:seat]) for grill, stacks in tables]
