"""Ten house rules, and what each does to a turn's odds and to a game between bots.

It is a plugin too: pickomino play --plugin house_rules.py --option house_rules=ninth-die
"""

import math
from random import Random

import attrs

import pickomino as pk
from pickomino import arena, odds


@attrs.frozen
class SafeForARound(pk.HouseRule):
    name = "safe-for-a-round"
    text = "A stolen tile is safe until its thief has had another turn."

    def allows(self, state: pk.State, ending: pk.Take | pk.Steal) -> bool:
        return not isinstance(ending, pk.Steal) or ending.tile not in state.notes.values()

    def after(self, state: pk.State, ending: pk.Ending, usual: pk.State) -> pk.State:
        tile = ending.tile if isinstance(ending, pk.Steal) else None
        return attrs.evolve(usual, notes={**usual.notes, f"safe {state.player}": tile})

    def status(self, state: pk.State) -> dict[int | None, str]:
        safe = {seat: state.notes.get(f"safe {seat}") for seat in range(len(state.stacks))}
        return {seat: f"{tile} is safe" for seat, tile in safe.items() if tile is not None}


@attrs.frozen
class FatWorms(pk.HouseRule):
    name = "fat-worms"
    text = "A worm counts 6."

    def total(self, state: pk.State, usual: int) -> int:
        return usual + state.kept.count(pk.Face.WORM)


@attrs.frozen
class ExactLowTiles(pk.HouseRule):
    """This rule needs a game with low tiles, such as those in LOW_TILES."""

    name = "exact-low-tiles"
    text = "The tiles below 21 need their exact total, and cannot be stolen."

    def allows(self, state: pk.State, ending: pk.Take | pk.Steal) -> bool:
        return ending.tile >= 21 or (isinstance(ending, pk.Take) and ending.tile == state.total)


@attrs.frozen
class BonusForOnes(pk.HouseRule):
    name = "bonus-for-ones"
    text = "Keeping two or more 1s earns a bonus worm, which is never lost."

    def after(self, state: pk.State, ending: pk.Ending, usual: pk.State) -> pk.State:
        if state.kept.count(1) < 2:
            return usual
        note = f"bonus {state.player}"
        return attrs.evolve(usual, notes={**usual.notes, note: usual.notes.get(note, 0) + 1})

    def scores(self, state: pk.State, usual: tuple[int, ...]) -> list[int]:
        return [worms + state.notes.get(f"bonus {seat}", 0) for seat, worms in enumerate(usual)]

    def status(self, state: pk.State) -> dict[int | None, str]:
        bonus = {seat: state.notes.get(f"bonus {seat}") for seat in range(len(state.stacks))}
        return {seat: f"bonus worms: {worms}" for seat, worms in bonus.items() if worms}


@attrs.frozen
class ThreeWormsSteal(pk.HouseRule):
    name = "three-worms-steal"
    text = "A player who stops with three worms or more may steal any top tile."

    def endings(self, state: pk.State, usual: tuple[pk.Ending, ...]) -> list[pk.Ending]:
        if state.kept.count(pk.Face.WORM) < 3:
            return list(usual)
        rivals = [stack for seat, stack in enumerate(state.stacks) if seat != state.player]
        return [*usual, *(pk.Steal(stack[-1]) for stack in rivals if stack)]


@attrs.frozen
class OneRethrow(pk.HouseRule):
    name = "one-rethrow"
    text = "Once in a game, each player may throw the same dice again."

    def rethrows(self, state: pk.State, usual: int) -> int:
        return usual if f"rethrown {state.player}" in state.notes else usual + 1

    def after(self, state: pk.State, ending: pk.Ending, usual: pk.State) -> pk.State:
        if not state.rethrown:
            return usual
        return attrs.evolve(usual, notes={**usual.notes, f"rethrown {state.player}": True})

    def status(self, state: pk.State) -> dict[int | None, str]:
        return {
            seat: "re-throw used" if self.has_used_it(state, seat) else "re-throw unused"
            for seat in range(len(state.stacks))
        }

    def worth(self, state: pk.State, usual: tuple[float, ...]) -> list[float]:
        # The more tiles are left, the more turns there are in which to wait for a costly bust.
        # The formula was fitted in simulated games.
        saved = 2 / 3 * math.sqrt(len(state.grill))
        return [
            worms if self.has_used_it(state, seat) else worms + saved
            for seat, worms in enumerate(usual)
        ]

    def has_used_it(self, state: pk.State, seat: int) -> bool:
        in_this_turn = seat == state.player and state.rethrown > 0
        return in_this_turn or f"rethrown {seat}" in state.notes


@attrs.frozen
class ExtraTurn(pk.HouseRule):
    name = "extra-turn"
    text = "A player who takes a grill tile with its exact total moves again."

    def after(self, state: pk.State, ending: pk.Ending, usual: pk.State) -> pk.State:
        is_exact = isinstance(ending, pk.Take) and ending.tile == state.total
        return attrs.evolve(usual, player=state.player) if is_exact else usual

    def worth(self, state: pk.State, usual: tuple[float, ...]) -> list[float]:
        # An extra turn shows in a state only as whose move it is, so that is what has a worth.
        to_move = 0 if state.is_terminal() else 0.5
        return [
            worms + to_move if seat == state.player else worms for seat, worms in enumerate(usual)
        ]


@attrs.frozen
class NinthDie(pk.HouseRule):
    name = "ninth-die"
    text = "Whoever is last has one more die, unless all are level."

    def dice(self, state: pk.State, usual: int) -> int:
        places = state.places()
        is_last = places[state.player] == max(places) > 1
        return min(usual + 1, 12) if is_last else usual


@attrs.frozen
class TwoTeams(pk.HouseRule):
    name = "two-teams"
    text = "Every other seat is a partner. Partners pool their worms, and win together."

    def scores(self, state: pk.State, usual: tuple[int, ...]) -> list[int]:
        return [sum(usual[seat % 2 :: 2]) for seat in range(len(usual))]

    def places(self, state: pk.State, usual: tuple[int, ...]) -> list[int]:
        return [min(usual[seat % 2 :: 2]) for seat in range(len(usual))]


@attrs.frozen
class LastRound(pk.HouseRule):
    rounds: int = 10

    @property
    def name(self) -> str:
        return f"end-after-{self.rounds}-rounds"

    @property
    def text(self) -> str:
        return f"The game ends after round {self.rounds} at the latest."

    def after(self, state: pk.State, ending: pk.Ending, usual: pk.State) -> pk.State:
        turns = state.notes.get(self.name, 0) + 1
        grill = usual.grill if turns < self.rounds * len(state.stacks) else ()
        return attrs.evolve(usual, grill=grill, notes={**usual.notes, self.name: turns})

    def status(self, state: pk.State) -> dict[int | None, str]:
        turns = state.notes.get(self.name, 0)
        this_turn = max(turns - 1, 0) if state.is_terminal() else turns  # It counts from 0.
        return {None: f"round {this_turn // len(state.stacks) + 1} of {self.rounds}"}


HOUSE_RULES = [
    SafeForARound(),
    FatWorms(),
    ExactLowTiles(),
    BonusForOnes(),
    ThreeWormsSteal(),
    OneRethrow(),
    NinthDie(),
    TwoTeams(),
    LastRound(),
    ExtraTurn(),
]
LOW_TILES = {11: 1, 13: 1, **pk.Rules().tiles}
VARIANTS = [
    pk.Rules(house_rules=[rule], tiles=LOW_TILES if rule == ExactLowTiles() else pk.Rules().tiles)
    for rule in HOUSE_RULES
]

if __name__ == "__main__":
    for rules in VARIANTS:
        game = pk.new_game(2, rules=rules, seed=1)
        print(rules.house_rules[0].text)
        print(f"  The first turn is worth {odds.value(game.state):.3f} worms.")
        end = arena.play(game, ["greedy", "greedy"], rng=Random(1))
        print(f"  A game between two bots ends {end.scores()[0]} to {end.scores()[1]}.")
