"""The rules once more, on arrays. A test holds this file to the core, which has the last word.

The last axis of every array is the game, so one line of NumPy applies a rule to all games. A
rule that does not apply to a game is multiplied by 0 there, which is far quicker than skipping it.
"""

from __future__ import annotations

import copy
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .._core.values.dice import Face
from .._core.values.rules import Rules
from ._bits import Tiles, TileSets, count, counting_more, highest, union
from ._bytes import Flags, Small, added, ones, throws

ROLL, KEEP, BUST, FIRST_TILE = 0, slice(1, 7), 7, 8  # The numbers of actions.
WORM = 5  # The worm's place among the faces.
POINTS = np.array([[face.points] for face in Face], np.int8)

_KEEP_NUMBERS = np.arange(KEEP.start, KEEP.stop, dtype=np.int8)[:, None]
_POSITION = ("grill", "stacks", "depth", "player", "kept", "thrown")
_WHAT_FOLLOWS = ("done", "dice_left", "own", "covered", "legal")


class Games:
    def __init__(self, size: int, players: int, rules: Rules) -> None:
        self.players, self.rules, self.sets = players, rules, TileSets(rules.tiles)
        self.seats = np.arange(players, dtype=np.int8)[:, None]
        self.worms = np.array(list(rules.tiles.values()), np.int8)[:, None]
        self.takes = slice(FIRST_TILE, FIRST_TILE + len(rules.tiles))
        self.steals = slice(self.takes.stop, self.takes.stop + len(rules.tiles))
        self.won_by = np.zeros(self.steals.stop + 1, self.sets.each.dtype)
        """By number, the tile that an action wins. The last place is for -1."""
        self.won_by[self.takes] = self.won_by[self.steals] = self.sets.each[:, 0]

        self.grill = union(self.sets.each).repeat(size)
        self.stacks = np.zeros((players, size), self.grill.dtype)
        """By seat, the tiles held. A tile that is neither here nor on the grill is face down."""
        self.depth = self.sets.counts(np.zeros_like(self.worms)).repeat(size, axis=1)
        """For each tile, how many lie on it."""
        self.player = np.zeros(size, np.int8)
        self.kept = np.zeros((len(Face), size), np.int8)
        """By face, how many dice show it; and so for `thrown`."""
        self.thrown = np.zeros_like(self.kept)
        self.legal = np.zeros((self.steals.stop, size), bool)
        """By number, whether an action is legal."""
        self.find_what_follows()

    def apply(self, actions: Small, rng: np.random.Generator) -> None:
        """Apply a legal action to each game. A game given -1 only drops its open throw."""
        ends = actions >= BUST
        self._move_tiles(actions)
        self.kept += self.thrown * ones(actions == _KEEP_NUMBERS)  # T2
        self.kept *= ones(~ends)
        self.thrown = throws(self.dice_left * ones(actions == ROLL), self.rules.dice, rng)  # T1
        self.player += ones(ends)  # S1
        self.player *= ones(self.player < self.players)
        self.find_what_follows()

    def find_what_follows(self) -> None:
        """Work out the legal actions and all else that the position implies, after any change."""
        self.done: Flags = self.grill == 0  # E1
        self.dice_left: Small = np.int8(self.rules.dice) - added(self.kept)
        self.own, self.covered = self.stack_of(self.player), union(self.depth)
        self._find_legal_actions()

    def total(self) -> Small:
        return added(self.kept * POINTS)

    def stack_of(self, seats: Small) -> Tiles:
        return union(self.stacks * (self.seats == seats))

    def scores(self) -> NDArray[np.int16]:
        """By seat."""
        return np.array([self.score(self.sets.flags(stack)) for stack in self.stacks])

    def score(self, held: Flags) -> NDArray[np.int16]:
        """E2: a score is the worms on the whole stack."""
        worms: NDArray[np.int16] = (self.worms * ones(held)).sum(axis=0, dtype=np.int16)
        return worms

    def winners(self) -> Flags:
        """E2, E3, V10, by seat: the highest score wins, and among equals the highest tile."""
        scores = self.scores()
        leaders: Flags = (scores == scores.max(axis=0)) & self.done
        if self.rules.tie_break == "highest_tile":
            decisive = highest(union(self.stacks * leaders))
            leaders &= (self.stacks & decisive) == decisive
        return leaders

    def some(self, games: NDArray[np.intp]) -> Games:
        """A copy of those games."""
        part = copy.copy(self)
        for name in _POSITION + _WHAT_FOLLOWS:
            setattr(part, name, getattr(self, name).take(games, axis=-1))
        return part

    def put(self, games: NDArray[np.intp], part: Games) -> None:
        for name in _POSITION + _WHAT_FOLLOWS:
            getattr(self, name)[..., games] = getattr(part, name)

    def restart(self, games: NDArray[np.intp]) -> None:
        self.put(games, self._new_game)

    @cached_property
    def _new_game(self) -> Games:
        return Games(1, self.players, self.rules)

    def _find_legal_actions(self) -> None:
        is_kept, is_thrown = self.kept > 0, self.thrown > 0
        has_throw = is_thrown.any(axis=0)
        decides = ~(has_throw | self.done)
        may_stop = decides & (self.dice_left < self.rules.dice)
        claim = (self.total() * ones(is_kept[WORM] & may_stop)).astype(np.intp)  # C1

        keeps = is_thrown & ~is_kept  # T2
        is_dead = has_throw & ~keeps.any(axis=0)  # T3
        takes, steals = self._takeable(claim), self._stealable(claim)
        if self.rules.steal == "forced":  # V4
            takes *= steals == 0
            may_stop &= steals == 0
        self.legal[ROLL] = decides & (self.dice_left > 0) & ~is_kept.all(axis=0)  # T4, T5
        self.legal[KEEP] = keeps
        self.legal[BUST] = is_dead | (may_stop & (takes == 0))  # C6
        self.sets.mark(takes, self.legal[self.takes], several=self.rules.take == "any_lower")
        self.sets.mark(steals, self.legal[self.steals], several=False)

    def _takeable(self, claim: NDArray[np.intp]) -> Tiles:
        """C2, V3: the highest grill tile within the claim; or all of them; or its equal."""
        if self.rules.take == "exact":
            return self.grill & self.sets.equal_to.take(claim)
        within_reach = self.grill & self.sets.up_to.take(claim)
        return highest(within_reach) if self.rules.take == "best" else within_reach

    def _stealable(self, claim: NDArray[np.intp]) -> Tiles:
        """C3, V4, V5: another player's tile of exactly the claim."""
        if self.rules.steal == "never":
            return np.zeros_like(self.grill)
        others = union(self.stacks) & ~self.own
        exposed = others if self.rules.steal_from == "anywhere" else others & ~self.covered
        return exposed & self.sets.equal_to.take(claim)

    def _move_tiles(self, actions: Small) -> None:
        """C5, B1, B2: a won tile goes on top of the player's stack, a returned one to the grill."""
        won = self.won_by.take(actions)
        returned, flipped = self._penalty(actions == BUST)
        self.grill = (self.grill | returned) & ~(won | flipped)

        moved = won | returned
        beneath = union(self.stacks * ((self.stacks & moved) != 0)) & ~moved
        if np.count_nonzero(moved & self.covered):  # V5, V6: the tiles above it keep their depth.
            beneath &= counting_more(self.depth, moved)
            self.depth &= ~moved
        count(self.depth, up=self.own * (won != 0), down=beneath)
        self.stacks = (self.stacks & ~moved) | (won * (self.seats == self.player))

    def _penalty(self, busts: Flags) -> tuple[Tiles, Tiles]:
        """The tile that a bust returns and the one that it turns."""
        rules = self.rules
        pays = busts & (self.kept[WORM] > 0) if rules.penalty_needs_worm else busts  # V9
        if rules.give_back == "top":  # B1
            returned = (self.own & ~self.covered) * pays
        elif rules.give_back == "highest":  # V6
            returned = highest(self.own) * pays
        else:
            returned = np.zeros_like(self.own)
        turns = pays if rules.flip_without_return else returned != 0  # B3, V8
        flipped = highest(self.grill | returned) * turns
        return returned, flipped if rules.flip_returned else flipped & ~returned  # B2, V7
