"""The rule sets and starting positions that the networks train on."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple

import attrs

import pickomino as pk
from pickomino._core.values.rules import CHOICES
from pickomino.odds._reach import chance_in_a_turn

STANDARD = pk.Rules()
SHUFFLED_STARTS = 0.2  # The share of games that start from a shuffled table.


def is_held_out(tiles: Iterable[int]) -> bool:
    """Return whether these tiles are kept out of training, for the benchmarks to measure on.

    They are if their numbers add up to a multiple of 5.
    """
    return sum(tiles) % 5 == 0


def standard(rng: Random) -> pk.Rules:
    return STANDARD


def other_preset(rng: Random) -> pk.Rules:
    """Return a random preset other than the standard one."""
    return rng.choice([rules for rules in pk.PRESETS.values() if rules != STANDARD])


def any_options(rng: Random) -> pk.Rules:
    """Return rules with the standard tiles and dice, and random options."""
    options: dict[str, Any] = {
        name: rng.choice(values) for name, values in CHOICES.items() if rng.random() < 0.6
    }
    return pk.Rules(**options)


def few_tiles(rng: Random) -> pk.Rules:
    """Return random rules with up to seven of the standard tiles."""
    tiles = rng.sample(list(STANDARD.tiles)[: rng.choice([8, 12, 16])], rng.randint(1, 7))
    base = rng.choice([*pk.PRESETS.values(), any_options(rng)])
    return attrs.evolve(base, tiles={tile: STANDARD.tiles[tile] for tile in tiles})


def any_tiles(rng: Random) -> pk.Rules:
    """Return random rules with random tiles, worms and number of dice."""
    # More than ten dice are slow to solve, and what is learned of the tiles carries over to them.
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


class Share(NamedTuple):
    """How much of the training one kind of rules gets."""

    with_two_players: float
    with_more_players: float
    games_per_draw: int
    """How many two-player games are played under one drawn rule set."""


KINDS = {
    standard: Share(0.32, 0.5, 24),
    other_preset: Share(0.38, 0.22, 24),
    any_options: Share(0.1, 0.12, 6),
    few_tiles: Share(0.08, 0.06, 10),
    any_tiles: Share(0.12, 0.1, 6),
}


class Course:
    """Deals games for one number of players, so that each kind of rules gets its share of turns."""

    def __init__(self, players: int, rng: Random) -> None:
        self.players, self.rng = players, rng
        self.turns = dict.fromkeys(KINDS, 0)

    def deal_games(self) -> list[pk.State]:
        """Return the starting states of several training games, which share one random rule set.

        The rule set is of the kind, such as standard or few tiles, that has had the least of its
        planned share of turns. That kind is stored in `self.kind`.
        """

        def turns_for_its_share(kind: Callable[[Random], pk.Rules]) -> float:
            share = KINDS[kind]
            wanted = share.with_two_players if self.players == 2 else share.with_more_players
            return self.turns[kind] / wanted

        self.kind = min(KINDS, key=turns_for_its_share)
        rules = self.kind(self.rng)
        while is_held_out(rules.tiles):
            rules = self.kind(self.rng)
        games = max(4, KINDS[self.kind].games_per_draw * 2 // self.players)
        return [self.deal_start(rules) for _ in range(games)]

    def count_turns(self, turns: int) -> None:
        """Add `turns` to the count of training turns for the kind of rule set drawn last."""
        self.turns[self.kind] += turns

    def deal_start(self, rules: pk.Rules) -> pk.State:
        """Return the opening under these rules, or one time in five a random mid-game state."""
        rng = self.rng
        if rng.random() > SHUFFLED_STARTS:
            return pk.State.initial(self.players, rules=rules)
        tiles = rng.sample(list(rules.tiles), len(rules.tiles))
        face_up = rng.randint(1, rng.randint(1, len(tiles)))
        stacks: list[list[int]] = [[] for _ in range(self.players)]
        for tile in tiles[face_up : rng.randint(face_up, len(tiles))]:
            rng.choice(stacks).append(tile)
        return pk.State.setup(stacks, grill=tiles[:face_up], rules=rules)
