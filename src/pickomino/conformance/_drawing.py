"""Random rule sets and states, in which the moments that are rare in play are common."""

from __future__ import annotations

import math
from collections.abc import Callable
from random import Random
from typing import Any

import attrs

from .._core.table import MAX_PLAYERS, MIN_PLAYERS
from .._core.values.actions import Roll
from .._core.values.dice import MAX_DICE, Dice, Face
from .._core.values.rules import CHOICES, MAX_WORMS, PRESETS, Rules
from .._core.values.state import State

_MOST_POINTS = Face.WORM.points
_FACES = list(Face)
# Every throw of a roll is listed with its result: 21 for two dice, and 1,287 for eight.
_MOST_DICE_ROLLING = 2


def draw_rules(rng: Random) -> Rules:
    (kind,) = rng.choices(["standard", "preset", "options", "dice", "tiles"], [5, 3, 6, 2, 4])
    if kind == "standard":
        return Rules()
    if kind == "preset":
        return rng.choice(list(PRESETS.values()))
    options: dict[str, Any] = {name: rng.choice(values) for name, values in CHOICES.items()}
    if kind == "dice":  # With more of them, high totals leave dice to roll.
        options["dice"] = rng.randint(Rules().dice + 1, MAX_DICE)
    if kind == "tiles":
        dice = rng.randint(1, MAX_DICE)
        lowest = Face.WORM.points if options["take"] == "exact" else 1
        numbers = range(lowest, dice * _MOST_POINTS + 1)
        tiles = rng.sample(numbers, rng.randint(1, len(numbers)))
        most_worms = rng.choice([2, 4, MAX_WORMS])
        options |= {"dice": dice, "tiles": {tile: rng.randint(1, most_worms) for tile in tiles}}
    return Rules(**options)


def draw_state(rng: Random, rules: Rules) -> State:
    (moment,) = rng.choices(list(_MOMENTS), weights=list(_MOMENTS.values()))
    return moment(rng, _table(rng, rules))


def _table(rng: Random, rules: Rules) -> State:
    """The start of a turn, often with few tiles left."""
    tiles = rng.sample(list(rules.tiles), len(rules.tiles))
    face_up = min(rng.choice([1, 2, 3, rng.randint(1, len(tiles))]), len(tiles))
    # A larger table has more seats to get wrong, so it comes more often.
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    (players,) = rng.choices(sizes, weights=sizes)
    stacks: list[list[int]] = [[] for _ in range(players)]
    for tile in tiles[face_up : rng.randint(face_up, len(tiles))]:
        rng.choice(stacks).append(tile)
    player = rng.randrange(len(stacks))
    return State.setup(stacks, grill=tiles[:face_up], player=player, rules=rules)


def _stop_near_a_tile(rng: Random, table: State) -> State:
    """The total is on or next to a tile, most often one in a stack, or is an extreme one."""
    tops = [stack[-1] for stack in table.stacks if stack]
    held = [tile for stack in table.stacks for tile in stack]
    tiles = list(table.rules.tiles)
    edges = [min(tiles), max(tiles), max(tiles) + 1, table.rules.dice * _MOST_POINTS]
    (targets,) = rng.choices([tops, held, table.grill, edges], weights=[8, 6, 2, 5])
    total = rng.choice(targets or tiles) + rng.choice([0, 0, 0, 0, 0, 0, -1, 1])
    fewest_dice = min(math.ceil(total / _MOST_POINTS), table.rules.dice)
    kept = _dice_with_a_worm(rng, total, rng.choice([fewest_dice, table.rules.dice]))
    if rng.random() < 0.1:
        kept = [Face.FIVE if face is Face.WORM else face for face in kept]
    return attrs.evolve(table, kept=kept)


def _dice_with_a_worm(rng: Random, total: int, most_dice: int) -> list[Face]:
    """Dice that make the total, or come as near to it as they can."""
    dice = [Face.WORM]
    while len(dice) < most_dice and (missing := total - Dice(dice).total) > 0:
        later_at_most = (most_dice - len(dice) - 1) * _MOST_POINTS
        fitting = [face for face in Face if missing - later_at_most <= face.points <= missing]
        dice.append(rng.choice(fitting or [Face.WORM]))
    return dice


def _stop_with_any_dice(rng: Random, table: State) -> State:
    """From no dice to all of them, and often with five or six faces among them."""
    faces = rng.sample(_FACES, rng.choice([0, 5, 6])) + rng.choices(_FACES, k=table.rules.dice)
    return attrs.evolve(table, kept=faces[: rng.randint(0, table.rules.dice)])


def _rolling(rng: Random, table: State) -> State:
    dice_left = rng.randint(1, min(_MOST_DICE_ROLLING, table.rules.dice))
    return _roll(rng, table, dice_left)


def _any_throw(rng: Random, table: State) -> State:
    rolling = _roll(rng, table, rng.choice([1, rng.randint(1, table.rules.dice)]))
    return rolling.apply(rolling.sample_throw(rng))


def _throw_of_one_face(rng: Random, table: State) -> State:
    rolling = _roll(rng, table, rng.choice([table.rules.dice, rng.randint(1, table.rules.dice)]))
    return attrs.evolve(rolling, thrown=[rng.choice(_FACES)] * rolling.dice_left, rolling=False)


def _dead_throw(rng: Random, table: State) -> State:
    """A game of one die has no dead throws, and gets an ordinary one."""
    rolling = _roll(rng, table, rng.randint(1, max(table.rules.dice - 1, 1)))
    thrown = rng.choices(list(rolling.kept) or _FACES, k=rolling.dice_left)
    return attrs.evolve(rolling, thrown=thrown, rolling=False)


def _roll(rng: Random, table: State, dice_left: int) -> State:
    faces = rng.sample(_FACES, len(_FACES) - 1)  # With all six kept there would be no roll.
    kept = rng.choices(faces, k=table.rules.dice - dice_left)
    return attrs.evolve(table, kept=kept).apply(Roll())


def _any_finish(rng: Random, table: State) -> State:
    return attrs.evolve(table, grill=())


def _close_finish(rng: Random, table: State) -> State:
    """Some seats share the tiles out as evenly as they can, which often makes a tie."""
    worms = table.rules.tiles
    tiles = rng.sample(list(worms), rng.randint(1, len(worms)))
    stacks: list[list[int]] = [[] for _ in table.stacks]
    shuffled, count = rng.sample(stacks, len(stacks)), rng.randint(2, len(stacks))
    contenders, others = shuffled[:count], shuffled[count:]
    if others and rng.random() < 0.5:  # The highest tile is then not the one to break the tie.
        tiles.sort()
        rng.choice(others).append(tiles.pop())
    for tile in sorted(tiles, key=worms.__getitem__, reverse=True):
        poorest = min(contenders, key=lambda stack: sum(worms[held] for held in stack))
        poorest.insert(rng.randint(0, len(poorest)), tile)
    return attrs.evolve(table, grill=(), stacks=stacks)


# Each kind of moment, with its share of the cases in per cent.
_MOMENTS: dict[Callable[[Random, State], State], int] = {
    _stop_near_a_tile: 42,
    _stop_with_any_dice: 14,
    _rolling: 2,
    _any_throw: 7,
    _throw_of_one_face: 1,
    _dead_throw: 14,
    _any_finish: 6,
    _close_finish: 14,
}
