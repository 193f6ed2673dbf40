"""A table between turns, as the expert's network sees it: one row for each player."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core import table
from .._core.rules import PRESETS
from .._core.table import MAX_PLAYERS, Stacks, Tiles

Matrix: TypeAlias = NDArray[np.float32]

RULES = PRESETS["standard"]
_TILES = tuple(RULES.tiles)
_SCORE, _HIGHEST = 0, 1  # Places in a stack's vector.
_WORMS_LEFT = 0  # A place in the grill's vector.
_SCALE = 10  # Brings worms and tile counts near 1.


def features(tables: Sequence[tuple[Tiles, Stacks]], to_move: int) -> Matrix:
    """By table, by player from `to_move` on, the features of that player's prospects."""
    own = np.array(
        [[_stack(s) for s in stacks[to_move:] + stacks[:to_move]] for _, stacks in tables]
    )
    count, players, _ = own.shape
    grills = np.array([_grill(grill) for grill, _ in tables])[:, None].repeat(players, axis=1)
    seats = _seats(players)

    standing = own[..., _SCORE] + own[..., _HIGHEST] / (2 * _SCALE)
    rival_seat = (standing[:, None, :] - 100 * np.eye(players)).argmax(axis=2)
    rival = own[np.arange(count)[:, None], rival_seat]
    lead = own[..., _SCORE] - rival[..., _SCORE]
    decisive_lead = lead / np.sqrt(grills[..., _WORMS_LEFT] + 0.1)
    measures = [
        2 * lead,
        2 * decisive_lead,
        np.tanh(5 * decisive_lead),
        np.sign(own[..., _HIGHEST] - rival[..., _HIGHEST]),
        rival_seat < np.arange(players),
    ]
    parts = [
        grills,
        own,
        rival,
        own.sum(axis=1, keepdims=True) - own - rival,
        seats[None].repeat(count, axis=0),
        np.stack(measures, axis=2),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


@lru_cache(maxsize=2**13)
def _stack(stack: Tiles) -> Matrix:
    downwards = (*reversed(stack), 0, 0, 0, 0)[:4]
    values = [
        _worms(stack) / _SCALE,
        max(stack, default=0) / _TILES[-1],
        len(stack) / _SCALE,
        not stack,
        *[RULES.tiles.get(tile, 0) / 4 for tile in downwards],
        *[tile == exposed for exposed in downwards[:2] for tile in _TILES],
    ]
    return np.array(values, dtype=np.float32)


@lru_cache(maxsize=2**13)
def _grill(grill: Tiles) -> Matrix:
    values = [
        _worms(grill) / _SCALE,
        len(grill) / _SCALE,
        *[len(grill) == count for count in range(1, 7)],
        *[tile in grill for tile in _TILES],
        *[grill[:1] == (tile,) for tile in _TILES],
        *[grill[-1:] == (tile,) for tile in _TILES],
    ]
    return np.array(values, dtype=np.float32)


@lru_cache(maxsize=MAX_PLAYERS)
def _seats(players: int) -> Matrix:
    """How soon each player moves, and how many there are."""
    one_hot = np.eye(MAX_PLAYERS, dtype=np.float32)
    return np.hstack([one_hot[:players], one_hot[[players - 1] * players]])


def _worms(tiles: Tiles) -> int:
    return table.scores(RULES, (tiles,))[0]
