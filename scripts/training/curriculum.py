"""The rule sets and starting positions that the networks train on."""

from collections.abc import Iterable
from random import Random
from typing import Any

import attrs

import pickomino as pk
from pickomino._core.values.rules import CHOICES
from pickomino.odds._reach import chance_in_a_turn

STANDARD = pk.Rules()
SET_UP = 0.2  # The share of games that start from a shuffled table.


def is_held_out(tiles: Iterable[int]) -> bool:
    """Training never sees these tile sets, so that the benchmarks can measure on them."""
    return sum(tiles) % 5 == 0


def standard(rng: Random) -> pk.Rules:
    return STANDARD


def other_preset(rng: Random) -> pk.Rules:
    return rng.choice([rules for rules in pk.PRESETS.values() if rules != STANDARD])


def any_options(rng: Random) -> pk.Rules:
    options: dict[str, Any] = {
        name: rng.choice(values) for name, values in CHOICES.items() if rng.random() < 0.6
    }
    return pk.Rules(**options)


def few_tiles(rng: Random) -> pk.Rules:
    tiles = rng.sample(list(STANDARD.tiles)[: rng.choice([8, 12, 16])], rng.randint(1, 7))
    base = rng.choice([*pk.PRESETS.values(), any_options(rng)])
    return attrs.evolve(base, tiles={tile: STANDARD.tiles[tile] for tile in tiles})


def any_tiles(rng: Random) -> pk.Rules:
    """Up to ten dice, since more are slow to solve. Their tiles' traits carry over."""
    dice = rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8, 9, 10])
    base = rng.choice([rng.choice(list(pk.PRESETS.values())), any_options(rng)])
    lowest = max(5 if base.take == "exact" else 1, rng.choice([1, 2 * dice, 2 * dice + 2]))
    numbers = [
        number
        for number in range(lowest, 5 * dice + 1)
        if chance_in_a_turn(dice, number, exactly=False) > 0.01
    ]
    count = rng.choice([rng.randint(2, 6), rng.randint(2, 6), rng.randint(6, 24)])
    tiles = sorted(rng.sample(numbers, min(count, len(numbers))))
    most = rng.choice([1, 2, 3, 4, 4, 6, 20])
    worms = [rng.randint(1, most) for _ in tiles]
    if rng.random() < 0.75:
        worms.sort()
    return attrs.evolve(base, dice=dice, tiles=dict(zip(tiles, worms, strict=True)))


# Each kind's share of the turns, for two players and for more, and how many games share a draw.
KINDS = {
    standard: (0.32, 0.5, 24),
    other_preset: (0.38, 0.22, 24),
    any_options: (0.1, 0.12, 6),
    few_tiles: (0.08, 0.06, 10),
    any_tiles: (0.12, 0.1, 6),
}


class Course:
    """Deals games for one number of players, so that each kind gets its share."""

    def __init__(self, players: int, rng: Random) -> None:
        self.players, self.rng = players, rng
        self.turns = dict.fromkeys(KINDS, 0)

    def starts(self) -> list[pk.State]:
        self.kind = min(KINDS, key=lambda kind: self.turns[kind] / KINDS[kind][self.players > 2])
        while is_held_out((rules := self.kind(self.rng)).tiles):
            pass
        games = max(4, KINDS[self.kind][2] * 2 // self.players)
        return [self.start(rules) for _ in range(games)]

    def count(self, turns: int) -> None:
        self.turns[self.kind] += turns

    def start(self, rules: pk.Rules) -> pk.State:
        rng = self.rng
        if rng.random() > SET_UP:
            return pk.State.initial(self.players, rules=rules)
        tiles = rng.sample(list(rules.tiles), len(rules.tiles))
        face_up = rng.randint(1, rng.randint(1, len(tiles)))
        stacks: list[list[int]] = [[] for _ in range(self.players)]
        for tile in tiles[face_up : rng.randint(face_up, len(tiles))]:
            rng.choice(stacks).append(tile)
        return pk.State.setup(stacks, grill=tiles[:face_up], rules=rules)
