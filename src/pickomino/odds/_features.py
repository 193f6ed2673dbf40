"""A table between turns, as the networks see it: one row of numbers for each player.

A tile is never given by its number, but by its *traits*: its worms, the chance of reaching it
in a turn, and the chance of hitting it exactly. So one network serves any tiles and dice.

A row describes the rules, the grill, the player's stack, that of their *rival* (the best placed
of the others), and the contest between the two. With more than two players it adds the other
stacks and the order of play. These are hints to learn from, and decide nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.table import MAX_PLAYERS
from .._core.values.dice import MAX_DICE
from .._core.values.errors import PickominoError
from .._core.values.house_rule import refuse_house_rules
from .._core.values.rules import MAX_TILE, Rules, changed_options
from .._core.words.settings import write_settings
from ._endings import Table
from ._reach import chance_in_a_turn

Matrix: TypeAlias = NDArray[np.float32]
_TileNumbers: TypeAlias = NDArray[np.uint8]  # A 0 stands for no tile.

# The networks have an input for each of these, in this order. The list is fixed with the weights.
LEARNED_SETTINGS = (
    ("take", "any_lower"),
    ("take", "exact"),
    ("steal", "forced"),
    ("steal", "never"),
    ("steal_from", "anywhere"),
    ("give_back", "highest"),
    ("give_back", "nothing"),
    ("flip_returned", True),
    ("flip_without_return", True),
    ("penalty_needs_worm", True),
    ("tie_break", "shared"),
)

# A tile's traits. Worms are counted in multiples of the mean tile.
_WORMS, _REACH, _HIT, _WORMS_BY_HIT, _COUNT = range(5)
_TILES_IN_DETAIL = 3  # How many tiles at the near end of a stack or the grill are given one by one.

# What the next turns can do to a lead. A row is one scenario, in multiples of the worms that
# the player's bust costs, that the rival's costs, on the player's top tile, on the rival's, on the
# grill's lowest tile and on its second lowest. Each comes again with the sides swapped.
_SCENARIOS = [
    (0, 0, 0, 0, 1, 0),  # The player takes the lowest tile.
    (0, 0, 0, 0, 1, 1),  # And the next too.
    (0, 0, 0, 0, 1, -1),  # The rival takes the next.
    (0, 1, 0, 0, 0, 0),  # The rival busts.
    (0, 1, 0, 0, 1, 0),  # And the player takes the lowest tile.
    (0, 1, 0, 0, -1, 0),  # Or the rival does.
    (0, 0, 0, 2, 0, 0),  # The player steals.
    (0, 0, 0, 2, -1, 0),  # And the rival takes the lowest tile.
]
_SWAPPED = [(-b, -a, -d, -c, -e, -f) for a, b, c, d, e, f in _SCENARIOS]
_NOTHING_HAPPENS, _BOTH_BUST = (0, 0, 0, 0, 0, 0), (-1, 1, 0, 0, 0, 0)
_SWINGS = np.array([*_SCENARIOS, *_SWAPPED, _NOTHING_HAPPENS, _BOTH_BUST], np.float32).T


class _RuleFeatures(NamedTuple):
    """The inputs that are the same for every table under one rule set."""

    traits: Matrix
    """The traits of each tile, in the row of its number. The row of any other number is all 0."""
    options: Matrix
    """A flag for each of the `LEARNED_SETTINGS`, then the number of dice, then `one_worm`."""
    one_worm: float
    """The size of one worm, in multiples of the worms on the mean tile."""


class _StackFeatures(NamedTuple):
    """The inputs that describe the players' stacks. Each array is by table and player."""

    score: Matrix
    highest: Matrix
    """The number of the highest tile, which breaks a tie."""
    at_stake: Matrix
    """The worms that a bust and that a steal would cost."""
    described: Matrix
    """All that the network is told about the stack by itself."""


@lru_cache(maxsize=32)
def check_is_learned(rules: Rules) -> None:
    """Raise an error if the rules have a house rule or an option that the networks do not know."""
    refuse_house_rules(rules, "winning chances", "they were learned without it")
    for name, value in changed_options(rules).items():
        if name not in ("dice", "tiles") and (name, value) not in LEARNED_SETTINGS:
            setting = write_settings({name: value})
            raise PickominoError(f"winning chances were not learned for {setting}")


def is_learned(rules: Rules) -> bool:
    """Return whether the networks can estimate winning chances under these rules."""
    try:
        check_is_learned(rules)
    except PickominoError:
        return False
    return True


def features(rules: Rules, tables: Sequence[Table]) -> Matrix:
    """Encode positions as input for the neural network that estimates chances of winning.

    Each table is a grill and the stacks, which must start with that of the next player to move. The
    result is indexed by table, player and feature. Two players get only one row, the mover's, since
    it describes both.
    """
    of_rules, players = _describe_rules(rules), len(tables[0][1])
    width = max(len(rules.tiles), _TILES_IN_DETAIL + 1)
    grill = _padded_array([grill for grill, _ in tables], width)
    downwards = _padded_array([stack[::-1] for _, stacks in tables for stack in stacks], width)
    on_grill = of_rules.traits.take(grill, axis=0)
    everyone = _describe_stacks(rules, of_rules, downwards.reshape(-1, players, width), grill)

    if players == 2:
        own = _StackFeatures(*[part[:, :1] for part in everyone])
        rival = _StackFeatures(*[part[:, 1:] for part in everyone])
        other_players = []
    else:
        own = everyone
        rival_seats = _rival_seats(everyone)
        places = rival_seats + players * np.arange(len(tables))[:, None]
        rival = _StackFeatures(
            *[part.reshape(-1, part.shape[2]).take(places, axis=0) for part in own]
        )
        other_players = _describe_other_players(everyone, rival, rival_seats)

    about_the_grill = _describe_grill(of_rules, on_grill, grill)[:, None]
    parts = [of_rules.options, about_the_grill, own.described, rival.described, *other_players]
    parts += _describe_contest(rules, of_rules, own, rival, on_grill, grill)
    rows = np.empty((*own.score.shape[:2], sum(part.shape[-1] for part in parts)), np.float32)
    start = 0
    for part in parts:
        rows[..., start : start + part.shape[-1]] = part
        start += part.shape[-1]
    return rows


def _describe_grill(of_rules: _RuleFeatures, traits: Matrix, grill: _TileNumbers) -> Matrix:
    """Return a row of neural-network inputs for each grill.

    They cover its lowest and highest tiles, sums over its tiles, and the worms within a turn's
    reach. `grill` has a row of tile numbers for each position, and `traits` has each of those
    tiles' worms and chances of being rolled. `of_rules` has the same traits by tile number.
    """
    totals = traits.sum(axis=1)
    steps_in_worms = traits[..., _WORMS].copy()
    steps_in_worms[:, 1:] -= traits[:, :-1, _WORMS]
    within_reach = (steps_in_worms * traits[..., _REACH]).sum(axis=1, keepdims=True)
    parts = [
        traits[:, : _TILES_IN_DETAIL + 1].reshape(len(grill), -1),
        of_rules.traits.take(grill.max(axis=1), axis=0)[:, :_COUNT],
        np.sqrt(totals) / 2,
        1 / (1 + totals),
        within_reach,
    ]
    return np.concatenate(parts, axis=1)


def _describe_stacks(
    rules: Rules, of_rules: _RuleFeatures, downwards: _TileNumbers, grill: _TileNumbers
) -> _StackFeatures:
    """Return the neural-network inputs that describe each player's stack in many positions.

    They cover its top tiles, the tiles that busts would return, how those compare with the grill,
    and sums over its tiles. `downwards` has the stacks' tiles from the top down, by position and
    player. `of_rules` gives each tile's worms and chances of being rolled.
    """
    by_number = np.sort(downwards, axis=2)[..., : -_TILES_IN_DETAIL - 1 : -1]
    returned = by_number if rules.give_back == "highest" else downwards[..., :_TILES_IN_DETAIL]
    if rules.give_back == "nothing":
        returned = np.zeros_like(returned)
    traits, of_returned = of_rules.traits.take(downwards, 0), of_rules.traits.take(returned, 0)
    totals, top = traits.sum(axis=2), traits[:, :, 0]
    exposed = totals if rules.steal_from == "anywhere" else top
    parts = [
        traits[:, :, :2, :_COUNT].reshape(*top.shape[:2], -1),
        of_returned.reshape(*top.shape[:2], -1),
        returned > grill.max(axis=1)[:, None, None],
        returned > grill[:, :1, None],
        returned[..., :2] == by_number[..., :1],
        of_rules.traits[:, _REACH].take(by_number[..., :2]),
        exposed[..., _HIT:_COUNT] * np.float32(rules.steal != "never"),
        totals / 4,
    ]
    return _StackFeatures(
        score=totals[..., :1],
        highest=by_number[..., :1].astype(np.float32),
        at_stake=np.concatenate([of_returned[:, :, 0, :1], top[..., :1]], axis=2),
        described=np.concatenate(parts, axis=2, dtype=np.float32),
    )


def _describe_contest(
    rules: Rules,
    of_rules: _RuleFeatures,
    own: _StackFeatures,
    rival: _StackFeatures,
    traits: Matrix,
    grill: _TileNumbers,
) -> list[Matrix]:
    """Return the neural-network inputs that compare each player with their best placed opponent.

    They cover the lead on several scales, the tie-break, and whether the lead would survive the
    next takes, steals and busts. `own` and `rival` describe the two stacks in each position.
    `traits` has the worms and chances of each tile in `grill`, and `of_rules` the scale for worms.
    """
    lead = own.score - rival.score
    tie_break = np.sign(own.highest - rival.highest) * np.float32(rules.tie_break != "shared")
    margin = lead + tie_break * np.float32(of_rules.one_worm / 2)
    worms = traits[:, None, :, _WORMS]
    worms_left = worms.sum(axis=2, keepdims=True)
    swings = own.at_stake @ _SWINGS[0:4:2] + rival.at_stake @ _SWINGS[1:4:2]
    swings += worms[..., :2] @ _SWINGS[4:]
    nearness_of_the_end = 2 / (1 + traits[:, None, :, _COUNT].sum(axis=2, keepdims=True))
    best_held = np.maximum(own.highest, rival.highest)
    return [
        lead / 2,
        np.tanh(margin),
        np.tanh(margin / np.sqrt(worms_left + 0.1)),
        np.tanh(margin / (worms_left + 0.1)),
        tie_break,
        (grill[:, None, :2] > best_held).astype(np.float32),
        (grill.max(axis=1)[:, None, None] > best_held).astype(np.float32),
        np.tanh((margin + swings) * np.float32(2 / of_rules.one_worm)) * nearness_of_the_end,
    ]


def _rival_seats(stacks: _StackFeatures) -> NDArray[np.intp]:
    """Return, by table and player, the seat of the best placed of the other players."""
    standing = (stacks.score + stacks.highest * 1e-4)[..., 0]
    not_oneself = np.diag(np.full(standing.shape[1], -np.inf, np.float32))
    seats: NDArray[np.intp] = np.argmax(standing[:, None, :] + not_oneself, axis=2)
    return seats


def _describe_other_players(
    stacks: _StackFeatures, rival: _StackFeatures, rival_seats: NDArray[np.intp]
) -> list[Matrix]:
    """Return the neural-network inputs that only games of three or more players have.

    For each player, they cover the stacks of all opponents but the best placed, how far the others
    are ahead, and the order of play. `stacks` describes everyone's stack. `rival` and `rival_seats`
    give the stack and the seat of each player's best placed opponent.
    """
    players = rival_seats.shape[1]
    others = stacks.described.sum(axis=1, keepdims=True) - stacks.described - rival.described
    ahead = np.tanh(stacks.score.transpose(0, 2, 1) - stacks.score) + 1
    moves_sooner = np.tri(players, k=-1, dtype=np.float32)
    return [
        others / np.float32(players - 2) ** 0.5 / 2,
        ahead.sum(axis=2, keepdims=True) / 4,
        (ahead * moves_sooner).sum(axis=2, keepdims=True) / 4,
        (rival_seats < np.arange(players))[..., None].astype(np.float32),
        _describe_seats(players),
    ]


@cache
def _describe_seats(players: int) -> Matrix:
    """Return a row of neural-network inputs for each player, in the order of play.

    A row has the player's place in that order and the number of players, both one-hot.
    """
    one_hot = np.eye(MAX_PLAYERS, dtype=np.float32)
    return np.hstack([one_hot[:players], one_hot[[players - 1] * players, 2:]])


@lru_cache(maxsize=32)
def _describe_rules(rules: Rules) -> _RuleFeatures:
    """Return the neural-network inputs that follow from the rules alone.

    They are each tile's worms and chances of being rolled, a flag for each option's setting, the
    number of dice, and one worm as a share of the mean tile's worms.
    """
    one_worm = len(rules.tiles) / sum(rules.tiles.values())
    traits = np.zeros((MAX_TILE + 1, _COUNT + 1), np.float32)
    for tile, worms in rules.tiles.items():
        hit = chance_in_a_turn(rules.dice, tile, exactly=True)
        reach = hit if rules.take == "exact" else chance_in_a_turn(rules.dice, tile, exactly=False)
        traits[tile] = worms * one_worm, reach, 2 * hit, 2 * hit * worms * one_worm, 1
    flags = [getattr(rules, name) == value for name, value in LEARNED_SETTINGS]
    options = np.array([*flags, rules.dice / MAX_DICE, one_worm], np.float32)
    return _RuleFeatures(traits, options, one_worm)


def _padded_array(rows: Sequence[Sequence[int]], width: int) -> _TileNumbers:
    """Return the rows of tiles as one array, each filled up to the width with zeros."""
    joined = b"".join([bytes(row).ljust(width, b"\0") for row in rows])
    return np.frombuffer(joined, np.uint8).reshape(-1, width)
