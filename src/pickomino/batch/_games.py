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
from ._byte_arrays import Flags, Small, as_numbers, sum_of_rows, throws
from ._tile_sets import Tiles, TileSets, change_counts, highest, tiles_with_higher_count, union

ROLL, KEEP, BUST, FIRST_TILE = 0, slice(1, 7), 7, 8  # The numbers of actions.
WORM = 5  # The worm's place among the faces.
POINTS = np.array([[face.points] for face in Face], np.int8)

_KEEP_NUMBERS = np.arange(KEEP.start, KEEP.stop, dtype=np.int8)[:, None]
_POSITION_ARRAYS = ("grill", "stacks", "depth", "player", "kept", "thrown")
_DERIVED_ARRAYS = ("done", "dice_left", "own", "covered", "legal")


class Games:
    """The positions of many games under one rule set, as arrays, and the rules that change them."""

    def __init__(self, size: int, players: int, rules: Rules) -> None:
        self.players, self.rules, self.sets = players, rules, TileSets(rules.tiles)
        self.seats = np.arange(players, dtype=np.int8)[:, None]
        self.worms = np.array(list(rules.tiles.values()), np.int8)[:, None]
        self.takes = slice(FIRST_TILE, FIRST_TILE + len(rules.tiles))
        self.steals = slice(self.takes.stop, self.takes.stop + len(rules.tiles))
        self.won_by = np.zeros(self.steals.stop + 1, self.sets.each.dtype)
        """The tile that each action wins, indexed by the action's number. The last is for -1."""
        self.won_by[self.takes] = self.won_by[self.steals] = self.sets.each[:, 0]

        self.grill = union(self.sets.each).repeat(size)
        self.stacks = np.zeros((players, size), self.grill.dtype)
        """The tiles that each seat holds. A tile in no stack and not on the grill is face down."""
        self.depth = self.sets.counts(np.zeros_like(self.worms)).repeat(size, axis=1)
        """The number of tiles that lie on top of each tile."""
        self.player = np.zeros(size, np.int8)
        self.kept = np.zeros((len(Face), size), np.int8)
        """The number of kept dice that show each face. `thrown` counts the thrown dice alike."""
        self.thrown = np.zeros_like(self.kept)
        self.legal = np.zeros((self.steals.stop, size), bool)
        """A flag that says whether each action is legal, indexed by the action's number."""
        self.update_derived_arrays()

    def apply(self, actions: Small, rng: np.random.Generator) -> None:
        """Apply one legal action to each game. A game given -1 only loses its thrown dice."""
        ends = actions >= BUST
        self._move_tiles(actions)
        self.kept += self.thrown * as_numbers(actions == _KEEP_NUMBERS)  # T2
        self.kept *= as_numbers(~ends)
        self.thrown = throws(
            self.dice_left * as_numbers(actions == ROLL), self.rules.dice, rng
        )  # T1
        self.player += as_numbers(ends)  # S1
        self.player *= as_numbers(self.player < self.players)
        self.update_derived_arrays()

    def update_derived_arrays(self) -> None:
        """Work out the legal actions, the dice left and which games are over, after any change."""
        self.done: Flags = self.grill == 0  # E1
        self.dice_left: Small = np.int8(self.rules.dice) - sum_of_rows(self.kept)
        self.own, self.covered = self.stack_of(self.player), union(self.depth)
        self._find_legal_actions()

    def total(self) -> Small:
        """Return the total of the kept dice in each game."""
        return sum_of_rows(self.kept * POINTS)

    def stack_of(self, seats: Small) -> Tiles:
        """Return, for each game, the set of tiles that the seat `seats[game]` holds."""
        return union(self.stacks * (self.seats == seats))

    def scores(self) -> NDArray[np.int16]:
        """Return the worms, indexed by seat and by game."""
        return np.array([self.score(self.sets.flags(stack)) for stack in self.stacks])

    def score(self, held: Flags) -> NDArray[np.int16]:
        """Return, for each game, the worms on the tiles that are flagged in `held` (E2)."""
        worms: NDArray[np.int16] = (self.worms * as_numbers(held)).sum(axis=0, dtype=np.int16)
        return worms

    def winners(self) -> Flags:
        """Return whether each seat has won, indexed by seat and by game (E2, E3, V10).

        The highest score wins. Among equals the highest tile wins, unless ties are shared.
        """
        scores = self.scores()
        leaders: Flags = (scores == scores.max(axis=0)) & self.done
        if self.rules.tie_break == "highest_tile":
            decisive = highest(union(self.stacks * leaders))
            leaders &= (self.stacks & decisive) == decisive
        return leaders

    def copy_of(self, games: NDArray[np.intp]) -> Games:
        """Return a copy that holds only the games with these numbers."""
        part = copy.copy(self)
        for name in _POSITION_ARRAYS + _DERIVED_ARRAYS:
            setattr(part, name, getattr(self, name).take(games, axis=-1))
        return part

    def put(self, games: NDArray[np.intp], part: Games) -> None:
        """Overwrite the games at the indices `games` with the positions in `part`, in order.

        If `part` holds a single game, it is copied to all those indices.
        """
        for name in _POSITION_ARRAYS + _DERIVED_ARRAYS:
            getattr(self, name)[..., games] = getattr(part, name)

    def restart(self, games: NDArray[np.intp]) -> None:
        """Set the games with these numbers back to the opening position."""
        self.put(games, self._new_game)

    @cached_property
    def _new_game(self) -> Games:
        """A single game in the opening position."""
        return Games(1, self.players, self.rules)

    def _find_legal_actions(self) -> None:
        """Fill `self.legal` from the present position of every game."""
        is_kept, is_thrown = self.kept > 0, self.thrown > 0
        has_throw = is_thrown.any(axis=0)
        decides = ~(has_throw | self.done)
        may_stop = decides & (self.dice_left < self.rules.dice)
        claim = (self.total() * as_numbers(is_kept[WORM] & may_stop)).astype(np.intp)  # C1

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
        """Return the grill tiles that each game's mover may take with the total `claim` (C2, V3).

        That is the highest tile within reach, all tiles within reach or the equal tile, as the
        option `take` says. A claim is 0 if the mover has no worm or may not stop.
        """
        if self.rules.take == "exact":
            return self.grill & self.sets.equal_to.take(claim)
        within_reach = self.grill & self.sets.up_to.take(claim)
        return highest(within_reach) if self.rules.take == "best" else within_reach

    def _stealable(self, claim: NDArray[np.intp]) -> Tiles:
        """Return, for each game, the tile that the mover may steal, as a bit set that may be empty.

        `claim` is the total of each game's kept dice, or 0 if the mover has no worm or may not
        stop. The tile must equal it (rules C3, V4 and V5).
        """
        if self.rules.steal == "never":
            return np.zeros_like(self.grill)
        others = union(self.stacks) & ~self.own
        exposed = others if self.rules.steal_from == "anywhere" else others & ~self.covered
        return exposed & self.sets.equal_to.take(claim)

    def _move_tiles(self, actions: Small) -> None:
        """Move the tiles that each game's action wins, gives back or turns over (C5, B1, B2)."""
        won = self.won_by.take(actions)
        returned, flipped = self._penalty(actions == BUST)
        self.grill = (self.grill | returned) & ~(won | flipped)

        moved = won | returned
        beneath = union(self.stacks * ((self.stacks & moved) != 0)) & ~moved
        if np.count_nonzero(moved & self.covered):  # V5, V6: the tiles above it keep their depth.
            beneath &= tiles_with_higher_count(self.depth, moved)
            self.depth &= ~moved
        change_counts(self.depth, up=self.own * (won != 0), down=beneath)
        self.stacks = (self.stacks & ~moved) | (won * (self.seats == self.player))

    def _penalty(self, busts: Flags) -> tuple[Tiles, Tiles]:
        """Return, for each game, the tile that a bust gives back and the one that it turns over.

        Both are bit sets, which are empty in the games that `busts` does not flag.
        """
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
