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
    """Return random rules: the standard ones, a preset, or a mix of options, dice and tiles."""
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
    """Return a random state under the rules, at a moment that is likely to catch a faulty port."""
    (moment,) = rng.choices(list(_MOMENTS), weights=list(_MOMENTS.values()))
    return moment(rng, _start_of_a_turn(rng, rules))


def _start_of_a_turn(rng: Random, rules: Rules) -> State:
    """Return a random position at the start of a turn, often with few tiles left."""
    tiles = rng.sample(list(rules.tiles), len(rules.tiles))
    face_up = min(rng.choice([1, 2, 3, rng.randint(1, len(tiles))]), len(tiles))
    # A game of more players has more seats to get wrong, so it comes more often.
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    (players,) = rng.choices(sizes, weights=sizes)
    stacks: list[list[int]] = [[] for _ in range(players)]
    for tile in tiles[face_up : rng.randint(face_up, len(tiles))]:
        rng.choice(stacks).append(tile)
    player = rng.randrange(len(stacks))
    return State.setup(stacks, grill=tiles[:face_up], player=player, rules=rules)


def _stop_near_a_tile(rng: Random, start: State) -> State:
    """Return `start` with kept dice whose total is on or next to a tile, or is an extreme one.

    The tile is most often one in a stack. One time in ten, the dice have no worm.
    """
    tops = [stack[-1] for stack in start.stacks if stack]
    held = [tile for stack in start.stacks for tile in stack]
    tiles = list(start.rules.tiles)
    edges = [min(tiles), max(tiles), max(tiles) + 1, start.rules.dice * _MOST_POINTS]
    (targets,) = rng.choices([tops, held, start.grill, edges], weights=[8, 6, 2, 5])
    total = rng.choice(targets or tiles) + rng.choice([0, 0, 0, 0, 0, 0, -1, 1])
    fewest_dice = min(math.ceil(total / _MOST_POINTS), start.rules.dice)
    kept = _dice_with_a_worm(rng, total, rng.choice([fewest_dice, start.rules.dice]))
    if rng.random() < 0.1:
        kept = [Face.FIVE if face is Face.WORM else face for face in kept]
    return attrs.evolve(start, kept=kept)


def _dice_with_a_worm(rng: Random, total: int, most_dice: int) -> list[Face]:
    """Return up to `most_dice` random dice, with a worm, that come as near `total` as they can."""
    dice = [Face.WORM]
    while len(dice) < most_dice and (missing := total - Dice(dice).total) > 0:
        later_at_most = (most_dice - len(dice) - 1) * _MOST_POINTS
        fitting = [face for face in Face if missing - later_at_most <= face.points <= missing]
        dice.append(rng.choice(fitting or [Face.WORM]))
    return dice


def _stop_with_any_dice(rng: Random, start: State) -> State:
    """Return `start` with any number of random kept dice, which often show five or six faces."""
    faces = rng.sample(_FACES, rng.choice([0, 5, 6])) + rng.choices(_FACES, k=start.rules.dice)
    return attrs.evolve(start, kept=faces[: rng.randint(0, start.rules.dice)])


def _rolling(rng: Random, start: State) -> State:
    """Return `start` with random kept dice, and with the last one or two dice rolling."""
    dice_left = rng.randint(1, min(_MOST_DICE_ROLLING, start.rules.dice))
    return _roll(rng, start, dice_left)


def _any_throw(rng: Random, start: State) -> State:
    """Return `start` with random kept dice, and with the rest thrown at random."""
    rolling = _roll(rng, start, rng.choice([1, rng.randint(1, start.rules.dice)]))
    return rolling.apply(rolling.sample_throw(rng))


def _throw_of_one_face(rng: Random, start: State) -> State:
    """Return `start` with random kept dice, and with a throw in which all dice show one face."""
    rolling = _roll(rng, start, rng.choice([start.rules.dice, rng.randint(1, start.rules.dice)]))
    return attrs.evolve(rolling, thrown=[rng.choice(_FACES)] * rolling.dice_left, rolling=False)


def _dead_throw(rng: Random, start: State) -> State:
    """Return `start` with random kept dice, and with a throw that shows only kept faces.

    A game of one die has no such throw, and gets an ordinary one.
    """
    rolling = _roll(rng, start, rng.randint(1, max(start.rules.dice - 1, 1)))
    thrown = rng.choices(list(rolling.kept) or _FACES, k=rolling.dice_left)
    return attrs.evolve(rolling, thrown=thrown, rolling=False)


def _roll(rng: Random, start: State, dice_left: int) -> State:
    """Return `start` with `dice_left` dice rolling, and with the others kept at random."""
    faces = rng.sample(_FACES, len(_FACES) - 1)  # With all six kept there would be no roll.
    kept = rng.choices(faces, k=start.rules.dice - dice_left)
    return attrs.evolve(start, kept=kept).apply(Roll())


def _any_finish(rng: Random, start: State) -> State:
    """Return `start` as a finished game, by emptying its grill."""
    return attrs.evolve(start, grill=())


def _close_finish(rng: Random, start: State) -> State:
    """Return a finished game in which some seats hold nearly equal worms, and so often tie."""
    worms = start.rules.tiles
    tiles = rng.sample(list(worms), rng.randint(1, len(worms)))
    stacks: list[list[int]] = [[] for _ in start.stacks]
    shuffled, count = rng.sample(stacks, len(stacks)), rng.randint(2, len(stacks))
    contenders, others = shuffled[:count], shuffled[count:]
    if others and rng.random() < 0.5:  # The highest tile is then not the one to break the tie.
        tiles.sort()
        rng.choice(others).append(tiles.pop())
    for tile in sorted(tiles, key=worms.__getitem__, reverse=True):
        poorest = min(contenders, key=lambda stack: sum(worms[held] for held in stack))
        poorest.insert(rng.randint(0, len(poorest)), tile)
    return attrs.evolve(start, grill=(), stacks=stacks)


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
