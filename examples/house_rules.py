"""Four house rules, and what each does to a turn's odds and to a game between bots."""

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


@attrs.frozen
class FatWorms(pk.HouseRule):
    name = "fat-worms"
    text = "A worm counts 6."

    def total(self, state: pk.State, usual: int) -> int:
        return usual + state.kept.count(pk.Face.WORM)


@attrs.frozen
class ExactLowTiles(pk.HouseRule):
    """For a game with low tiles, as in LOW_TILES."""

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


LOW_TILES = {11: 1, 13: 1, **pk.Rules().tiles}
VARIANTS = [
    pk.Rules(house_rules=[SafeForARound()]),
    pk.Rules(house_rules=[FatWorms()]),
    pk.Rules(house_rules=[ExactLowTiles()], tiles=LOW_TILES),
    pk.Rules(house_rules=[BonusForOnes()]),
]

if __name__ == "__main__":
    for rules in VARIANTS:
        game = pk.new_game(2, rules=rules, seed=1)
        print(rules.house_rules[0].text)
        print(f"  The first turn is worth {odds.value(game.state):.3f} worms.")
        end = arena.play(game, ["greedy", "greedy"], rng=Random(1))
        print(f"  A game between two bots ends {end.scores()[0]} to {end.scores()[1]}.")
