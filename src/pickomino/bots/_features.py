"""A table between turns, as the expert's network sees it: one row for each player.

Tiles appear as their worms and their chance of being reached. Given a flag for each tile
instead, the network needs ten times as many games and still estimates worse.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core import table
from .._core.rules import PRESETS
from .._core.state import State
from .._core.table import MAX_PLAYERS, Stacks, Tiles
from ..odds._reach import chance

Matrix: TypeAlias = NDArray[np.float32]

RULES = PRESETS["standard"]
_WORTHS = sorted(set(RULES.tiles.values()))
_SCORE, _HIGHEST, _TOP_WORMS = range(3)  # Places in a stack's vector.
_WORMS_LEFT, _TILES_LEFT, _LOWEST_WORMS, _ANY_TILE = range(4)  # And in the grill's.
_MANY, _FEW = 10, 2  # Bring sums and single tiles' worms near 1.

# What a turn or two can do to a lead, in multiples of the worms on the player's top tile, on the
# rival's and on the grill's lowest.
_SWINGS = np.array(
    [[0, 0, 0, -1, 0, 0, -2, -1, 0], [0, 0, 0, 0, 1, 2, 0, 0, 1], [0, 1, -1, 0, 0, 0, 0, -1, 1]]
)


def features(tables: Sequence[tuple[Tiles, Stacks]], to_move: int) -> Matrix:
    """By table, by player from `to_move` on, the features of that player's prospects."""
    own = np.array(
        [[_stack(s) for s in stacks[to_move:] + stacks[:to_move]] for _, stacks in tables]
    )
    count, players, _ = own.shape
    grills = np.array([_grill(grill) for grill, _ in tables])[:, None].repeat(players, axis=1)

    standing = own[..., _SCORE] + own[..., _HIGHEST] / (2 * _MANY)
    rival_seat = (standing[:, None, :] - 100 * np.eye(players)).argmax(axis=2)
    rival = own[np.arange(count)[:, None], rival_seat]
    parts = [
        grills,
        own,
        rival,
        own.sum(axis=1, keepdims=True) - own - rival,
        _seats(players)[None].repeat(count, axis=0),
        (rival_seat < np.arange(players))[..., None],
        *_against_the_rival(own, rival, grills),
    ]
    return np.concatenate(parts, axis=2, dtype=np.float32)


def _against_the_rival(own: Matrix, rival: Matrix, grills: Matrix) -> list[Matrix]:
    """The lead, the tiles at risk, and whether the lead would survive each swing near the end."""
    lead = own[..., [_SCORE]] - rival[..., [_SCORE]]
    tie_break = np.sign(own[..., [_HIGHEST]] - rival[..., [_HIGHEST]])
    decisive_lead = lead / np.sqrt(grills[..., [_WORMS_LEFT]] + 0.1)
    stakes = np.stack([own[..., _TOP_WORMS], rival[..., _TOP_WORMS], grills[..., _LOWEST_WORMS]], 2)
    after_swings = _MANY * lead + tie_break / 2 + _FEW * stakes @ _SWINGS
    return [
        2 * lead,
        2 * decisive_lead,
        np.tanh(5 * decisive_lead),
        tie_break,
        stakes[..., :2] * (1 - grills[..., [_ANY_TILE]]),
        2 * np.tanh(after_swings) / (1 + _MANY * grills[..., [_TILES_LEFT]]),
    ]


@lru_cache(maxsize=2**13)
def _stack(stack: Tiles) -> Matrix:
    downwards = (*reversed(stack), 0, 0, 0, 0)[:4]
    worms = list(map(_worms_on, downwards))
    exposure = [3 * _chance(tile, exactly=True) for tile in downwards[:3]]
    values = [
        _worms_in(stack),
        max(stack, default=0) / max(RULES.tiles),
        *worms,
        *exposure,
        *np.multiply(exposure[:2], worms[:2]),
        *map(_chance, downwards[:2]),
        len(stack) / _MANY,
        not stack,
    ]
    return np.array(values, dtype=np.float32)


@lru_cache(maxsize=2**13)
def _grill(grill: Tiles) -> Matrix:
    reach = [
        _chance(min([tile for tile in grill if RULES.tiles[tile] >= worms], default=0))
        for worms in _WORTHS
    ]
    lowest, *notable = (*grill, 0, 0, 0)[:3] + (grill[-1:] or (0,))
    values = [
        _worms_in(grill),
        len(grill) / _MANY,
        _worms_on(lowest),
        *reach,
        sum(reach),
        *[len(grill) == count for count in range(1, 5)],
        *map(_chance, notable),
        *map(_worms_on, notable),
        *[sum(RULES.tiles[tile] == worms for tile in grill) / 3 for worms in _WORTHS],
    ]
    return np.array(values, dtype=np.float32)


@lru_cache(maxsize=MAX_PLAYERS)
def _seats(players: int) -> Matrix:
    """How soon each player moves, and how many there are."""
    one_hot = np.eye(MAX_PLAYERS, dtype=np.float32)
    return np.hstack([one_hot[:players], one_hot[[players - 1] * players]])


@cache  # Two for each tile.
def _chance(tile: int, exactly: bool = False) -> float:
    """Of reaching the tile's number in a turn. Here and below, 0 stands for no tile."""
    return chance(State.initial(2), tile, exactly) if tile else 0.0


def _worms_on(tile: int) -> float:
    return RULES.tiles.get(tile, 0) / _FEW


def _worms_in(tiles: Tiles) -> float:
    return table.scores(RULES, (tiles,))[0] / _MANY
