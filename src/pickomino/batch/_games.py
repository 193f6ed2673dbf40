"""The rules once more, on arrays. A test holds this file to the core, which has the last word.

The last axis of every array is the game, so one line of NumPy applies a rule to all games. A
rule that does not apply to a game is multiplied by 0 there, which is far quicker than skipping it.
"""

from __future__ import annotations

import copy
import itertools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.dice import Face
from .._core.rules import Rules

Small: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool_]

ROLL, KEEP, BUST, FIRST_TILE = 0, slice(1, 7), 7, 8  # The numbers of actions.
GRILL, FACE_DOWN = -1, -2  # Where a tile is, unless a seat holds it.
WORM = 5  # The worm's place among the faces.
ARRAYS = ("holder", "depth", "player", "kept", "thrown", "done", "legal")

POINTS = np.array([[face.points] for face in Face], np.int8)
_KEEP_NUMBERS = np.arange(KEEP.start, KEEP.stop, dtype=np.int8)[:, None]

# _COUNTS[n, roll] is the first n dice of one roll of four, with a byte to count each face.
_AT_ONCE = 4
_ROLLS = np.array(list(itertools.product(256 ** np.arange(6, dtype=np.int64), repeat=_AT_ONCE)))
_COUNTS = np.array([_ROLLS[:, :n].sum(axis=1) for n in range(_AT_ONCE + 1)], "<i8")


class Games:
    def __init__(self, size: int, players: int, rules: Rules) -> None:
        self.players, self.rules = players, rules
        self.numbers = np.array(list(rules.tiles), np.int8)[:, None]
        self.takes = slice(FIRST_TILE, FIRST_TILE + len(self.numbers))
        self.steals = slice(self.takes.stop, self.takes.stop + len(self.numbers))
        self.holder = np.full((len(self.numbers), size), GRILL, np.int8)
        """By tile, the seat that holds it, or else `GRILL` or `FACE_DOWN`."""
        self.depth = np.zeros_like(self.holder)
        """By tile, how many lie on it."""
        self.player = np.zeros(size, np.int8)
        self.kept = np.zeros((len(Face), size), np.int8)
        """By face, how many dice show it; and so for `thrown`."""
        self.thrown = np.zeros_like(self.kept)
        self.done = np.zeros(size, bool)
        self.legal = np.zeros((self.steals.stop, size), bool)
        """By number, whether an action is legal."""
        self.find_legal_actions()

    def apply(self, actions: Small, rng: np.random.Generator) -> None:
        """Each action is legal, or -1 for none."""
        ends = actions >= BUST
        self._move_tiles(actions)
        self.kept += self.thrown * _ones(actions == _KEEP_NUMBERS)  # T2
        self.kept *= _ones(~ends)
        self.thrown *= _ones(actions < 0)
        self.thrown += _throws(
            self.dice_left() * _ones(actions == ROLL), self.rules.dice, rng
        )  # T1
        self.player += ends  # S1
        self.player *= _ones(self.player < self.players)
        self.find_legal_actions()

    def find_legal_actions(self) -> None:
        is_kept, has_throw = self.kept > 0, self.thrown.any(axis=0)
        self.done = ~(self.holder == GRILL).any(axis=0)  # E1
        decides = ~has_throw & ~self.done
        may_stop = decides & is_kept.any(axis=0)
        claim = self.total() * _ones(is_kept[WORM] & may_stop)  # C1

        keeps = (self.thrown > 0) & ~is_kept  # T2
        takes, steals = self._takes(claim), self._steals(claim)
        if self.rules.steal == "forced":  # V4
            need_not_steal = ~steals.any(axis=0)
            takes &= need_not_steal
            may_stop &= need_not_steal
        self.legal[ROLL] = decides & (self.dice_left() > 0) & ~is_kept.all(axis=0)  # T4, T5
        self.legal[BUST] = (has_throw & ~keeps.any(axis=0)) | (
            may_stop & ~takes.any(axis=0)
        )  # T3, C6
        self.legal[KEEP], self.legal[self.takes], self.legal[self.steals] = keeps, takes, steals

    def total(self) -> Small:
        return _sum(self.kept * POINTS)

    def dice_left(self) -> Small:
        return np.int8(self.rules.dice) - _sum(self.kept)

    def scores(self) -> NDArray[np.int16]:
        """E2, by seat."""
        worms = np.array(list(self.rules.tiles.values()), np.int8)[:, None]
        held = [worms * _ones(self.holder == seat) for seat in range(self.players)]
        return np.array([each.sum(axis=0, dtype=np.int16) for each in held])

    def winners(self) -> Flags:
        """E2, E3, V10, by seat."""
        ranks = self.scores().astype(np.int32) * 100
        if self.rules.tie_break == "highest_tile":
            ranks += [self._highest(self.holder == seat) for seat in range(self.players)]
        winners: Flags = (ranks == ranks.max(axis=0)) & self.done
        return winners

    def some(self, games: NDArray[np.intp]) -> Games:
        """A copy of those games."""
        part = copy.copy(self)
        for name in ARRAYS:
            setattr(part, name, getattr(self, name).take(games, axis=-1))
        return part

    def put(self, games: NDArray[np.intp], part: Games) -> None:
        for name in ARRAYS:
            getattr(self, name)[..., games] = getattr(part, name)

    def _takes(self, claim: Small) -> Flags:
        """C2, V3."""
        on_grill: Flags = self.holder == GRILL
        if self.rules.take == "exact":
            within_reach: Flags = on_grill & (self.numbers == claim)
        else:
            within_reach = on_grill & (self.numbers <= claim)
        return self._only_highest(within_reach) if self.rules.take == "best" else within_reach

    def _steals(self, claim: Small) -> Flags:
        """C3, V4, V5."""
        if self.rules.steal == "never":
            return np.zeros(self.holder.shape, bool)
        steals: Flags = (self.numbers == claim) & (self.holder >= 0) & (self.holder != self.player)
        return steals if self.rules.steal_from == "anywhere" else steals & (self.depth == 0)

    def _move_tiles(self, actions: Small) -> None:
        own, tiles = self.holder == self.player, np.int8(len(self.numbers))
        tile_won = actions - np.int8(FIRST_TILE) - tiles * _ones(actions >= self.steals.start)
        won = np.arange(tiles, dtype=np.int8)[:, None] == tile_won
        returned, flipped = self._penalty(actions == BUST, own)

        leaving = _ones(won | returned)
        source, gap = _sum(leaving * (self.holder + 1)) - 1, _sum(leaving * self.depth)
        self.depth -= _ones((self.holder == source) & (self.depth > gap))  # The stack closes up.
        self.depth += _ones(own & (tile_won >= 0))  # C5
        self.depth *= 1 - leaving
        self.holder += _ones(won) * (self.player - self.holder)
        self.holder += _ones(returned) * (GRILL - self.holder)
        self.holder += _ones(flipped) * np.int8(FACE_DOWN - GRILL)

    def _penalty(self, busts: Flags, own: Flags) -> tuple[Flags, Flags]:
        """By tile, whether a bust returns it, and whether it turns it."""
        rules = self.rules
        pays = busts & (self.kept[WORM] > 0) if rules.penalty_needs_worm else busts  # V9
        if rules.give_back == "top":  # B1
            returned = own & pays & (self.depth == 0)
        elif rules.give_back == "highest":  # V6
            returned = self._only_highest(own & pays)
        else:
            returned = np.zeros_like(own)
        turns = pays if rules.flip_without_return else returned.any(axis=0)  # B3, V8
        flipped = self._only_highest(((self.holder == GRILL) | returned) & turns)
        return returned, flipped if rules.flip_returned else flipped & ~returned  # B2, V7

    def _highest(self, tiles: Flags) -> Small:
        """The highest number among the tiles, or 0."""
        highest: Small = (self.numbers * _ones(tiles)).max(axis=0)
        return highest

    def _only_highest(self, tiles: Flags) -> Flags:
        only: Flags = self.numbers == self._highest(tiles)
        return only


def _throws(dice: Small, most: int, rng: np.random.Generator) -> Small:
    """S3: by face, how many of so many fair dice show it."""
    counts = np.zeros(len(dice), _COUNTS.dtype)
    for thrown in range(0, most, _AT_ONCE):
        these = np.maximum(np.minimum(dice - thrown, _AT_ONCE), 0).astype(np.int16)
        rolls = rng.integers(len(_ROLLS), size=len(dice), dtype=np.int16)
        counts += _COUNTS.take(these * np.int16(len(_ROLLS)) + rolls)
    return np.ascontiguousarray(counts.view(np.int8).reshape(-1, 8).T[: len(Face)])


def _ones(flags: Any) -> Small:
    """1 for true and 0 for false, without the copy that mixing types would make."""
    ones: Small = flags.view(np.int8)
    return ones


def _sum(rows: Any) -> Small:
    total: Small = rows.sum(axis=0, dtype=np.int8)
    return total
