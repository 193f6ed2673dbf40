"""Converts games on arrays to observations, to rewards, and to and from the core's states."""

from __future__ import annotations

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .._core.support.internal import dice_from_tally, tally_of
from .._core.values.actions import BUST, KEEPS, ROLL, Action, Steal, Take
from .._core.values.dice import Dice, Face
from .._core.values.rules import Rules
from .._core.values.state import State
from ._byte_arrays import Small
from ._games import Games
from ._tile_sets import union

_ONE_OF_EACH_FACE = [tally_of(Dice([face])) for face in Face]


def numbered_actions(rules: Rules) -> tuple[Action, ...]:
    """Return all of a player's actions under these rules, in the order of their numbers."""
    return ROLL, *KEEPS.values(), BUST, *map(Take, rules.tiles), *map(Steal, rules.tiles)


def observations(games: Games, seats: Small) -> NDArray[np.float32]:
    """Return a row of floats from 0 to 1 for each game, as the seat `seats[game]` sees it.

    A row has the tiles, the scores, the mover and the dice, laid out as by `Encoding.observe`.
    """
    tiles, size, players, dice = len(games.worms), len(seats), games.players, games.rules.dice
    order = (seats + np.arange(players, dtype=np.int8)[:, None]) % np.int8(players)
    seen = np.empty((tiles * (players + 4) + 2 * players + 21, size), np.float32)
    lengths = [tiles * (players + 4), players, players, 6, 6, 1, 1, 6]
    tile_rows, scores, mover, kept, faces, total, left, thrown, rolling = np.split(
        seen, np.cumsum(lengths)
    )

    by_tile, flags, held = tile_rows.reshape(tiles, -1, size), games.sets.flags, union(games.stacks)
    by_tile[:, 0], by_tile[:, 1] = flags(games.grill), flags(~(games.grill | held))
    by_tile[:, 2] = flags(held & ~games.covered)
    np.divide(games.sets.numbers(games.depth), np.float32(tiles), out=by_tile[:, 3])
    for place, seat in enumerate(order):
        by_tile[:, 4 + place] = stack = flags(games.stack_of(seat))
        scores[place] = games.score(stack)
    scores /= np.float32(games.worms.sum())
    mover[:] = games.player == order
    np.divide(games.kept, np.float32(dice), out=kept)
    faces[:] = games.kept > 0
    total[:] = games.total() / np.float32(dice * Face.WORM.points)
    left[:] = games.dice_left / np.float32(dice)
    np.divide(games.thrown, np.float32(dice), out=thrown)
    rolling[:] = 0
    return seen.T


def rewards(games: Games) -> NDArray[np.float64]:
    """Return the rewards by game and seat.

    They are 0 until the game is over. Then a sole winner gets 1, and the rewards add up to 0.
    """
    found, over = np.zeros((len(games.done), games.players)), np.flatnonzero(games.done)
    if len(over):
        winners = games.copy_of(over).winners().T
        shares = winners * games.players / winners.sum(axis=1, keepdims=True)
        found[over] = (shares - 1) / (games.players - 1)
    return found


def state_of(games: Games, game: int) -> State:
    """Return the position of the game with that number as a `State`."""
    depths = games.sets.numbers(games.depth[:, game, None])[:, 0]
    columns = depths.tolist(), games.sets.each[:, 0].tolist(), games.rules.tiles
    from_the_bottom = sorted(zip(*columns, strict=True), reverse=True)
    grill, *stacks = (
        [tile for _, bit, tile in from_the_bottom if bit & tiles]
        for tiles in (int(games.grill[game]), *games.stacks[:, game].tolist())
    )
    return State(
        rules=games.rules,
        grill=grill,
        stacks=stacks,
        player=games.player[game],
        kept=_dice(games.kept[:, game]),
        thrown=_dice(games.thrown[:, game]),
    )


def games_of(states: Sequence[State]) -> Games:
    """Return these states as games on arrays. They must share their rules and number of players."""
    games = Games(len(states), len(states[0].stacks), states[0].rules)
    rows = {tile: row for row, tile in enumerate(games.rules.tiles)}
    bits = dict(zip(games.rules.tiles, games.sets.each[:, 0].tolist(), strict=True))
    depths = np.zeros((len(rows), len(states)), np.int8)
    for game, state in enumerate(states):
        games.grill[game] = sum(bits[tile] for tile in state.grill)
        for seat, stack in enumerate(state.stacks):
            games.stacks[seat, game] = sum(bits[tile] for tile in stack)
            for depth, tile in enumerate(reversed(stack)):
                depths[rows[tile], game] = depth
        games.player[game] = state.player
        games.kept[:, game] = [state.kept.count(face) for face in Face]
        games.thrown[:, game] = [state.thrown.count(face) for face in Face]
    games.depth = games.sets.counts(depths)
    games.update_derived_arrays()
    return games


def _dice(counts: Small) -> Dice:
    """Return the dice that have these counts for each face."""
    return dice_from_tally(sum(map(operator.mul, counts.tolist(), _ONE_OF_EACH_FACE)))
