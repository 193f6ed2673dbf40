"""Whether the `worth` of the example `one-rethrow` makes `expert` win more games."""

import random
import runpy
from pathlib import Path

import attrs

import pickomino as pk
from pickomino import arena, bots, odds

EXAMPLES = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "house_rules.py"))
_OneRethrow = EXAMPLES["OneRethrow"]
_WithoutWorth = type("WithoutWorth", (_OneRethrow,), {"worth": pk.HouseRule.worth, "__slots__": ()})

RULES = pk.Rules(house_rules=[_OneRethrow()])
RULES_WITHOUT_WORTH = pk.Rules(house_rules=[_WithoutWorth()])
PLAIN_RULES = pk.Rules()


def expert_without_worth(state: pk.State, rng: random.Random) -> pk.Action:
    """Play as `expert` would if the rule had no `worth`."""
    return bots.expert(attrs.evolve(state, rules=RULES_WITHOUT_WORTH), rng)


def play(seed: int) -> tuple[float, float, bool, bool]:
    """Play `expert` against `expert_without_worth` once. The seed decides who starts.

    Return `expert`'s share of the win, that share less its luck, and for each of the two bots
    whether it spent its re-throw in its first turn.
    """
    seat, table = seed % 2, [bots.expert, expert_without_worth]
    game = arena.play(pk.new_game(2, rules=RULES, seed=seed), table[::-1] if seat else table)
    share = (seat in game.winners()) / len(game.winners())
    after_one_round = list(game.turns())[1].after
    spent = [f"rethrown {each}" in after_one_round.notes for each in (seat, 1 - seat)]
    return share, share - luck_of(seat, game), spent[0], spent[1]


def luck_of(seat: int, game: pk.Game) -> float:
    """Return what the game's throws would have done to the seat's chance, without the rule."""
    # Each throw's part in this averages exactly zero, however the players go on. So taking it out
    # of the result leaves the mean as it is, and only cuts the noise.
    luck, state = 0.0, game.start
    for action in game.history:
        if state.rolling:
            plain = attrs.evolve(state, rules=PLAIN_RULES, notes={}, rethrown=0)
            luck += odds.win_chances(plain.apply(action))[seat] - odds.win_chances(plain)[seat]
        state = state.apply(action)
    return luck
