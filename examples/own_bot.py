"""Two bots of your own, matched against a built-in one."""

import pickomino as pk
from pickomino import arena, bots, odds


def ambitious(state, rng):
    """Play as greedy does, but roll on while three or more dice are left."""
    if pk.Roll() in state.legal_actions() and state.dice_left >= 3:
        return pk.Roll()
    return bots.greedy(state, rng)


def spiteful(state, rng):
    """Play exactly for a goal of its own: its worms less those of the best rival."""

    def margin(after):
        scores = list(after.scores())
        return scores.pop(state.player) - max(scores)

    return odds.advise(state, margin)[0].action


BOTS = {"ambitious": ambitious, "spiteful": spiteful}  # This makes the file a plugin.

if __name__ == "__main__":
    result = arena.tournament([ambitious, spiteful, "greedy"], games=12, seed=1)
    for name, wins in zip(result.names, result.wins, strict=True):
        print(f"{name} wins {wins:g} of {result.games}")
