"""The baseline: a turn solved by memoised recursion, for the standard rules and for worms."""

import itertools
import math
from collections import Counter
from functools import cache

import pickomino as pk

WORM = 5
POINTS = (1, 2, 3, 4, 5, 5)


@cache
def throws(dice: int) -> list[tuple[tuple[tuple[int, int], ...], float]]:
    """Return each throw of so many dice as its (face, count) pairs, with its chance."""
    found = []
    for faces in itertools.combinations_with_replacement(range(6), dice):
        counts = Counter(faces)
        ways = math.factorial(dice) // math.prod(map(math.factorial, counts.values()))
        found.append((tuple(counts.items()), ways / 6**dice))
    return found


def solve(state: pk.State) -> float:
    """Return the expected worms of the turn that starts at `state`."""
    worms, own = state.rules.tiles, state.stacks[state.player]
    bust = -worms[own[-1]] if own else 0
    tops = {stack[-1] for stack in state.stacks if stack and stack is not own}

    def stop(total: int) -> int:
        """Return the worms gained by stopping on this total with a worm."""
        lower = [tile for tile in state.grill if tile <= total]
        taken = worms[lower[-1]] if lower else bust
        return max(taken, worms[total]) if total in tops else taken

    @cache
    def best(dice: int, kept: frozenset[int], total: int) -> float:
        """Return the expected worms with so many dice left, these faces kept and this total."""
        stopping = stop(total) if WORM in kept else bust
        if not dice or len(kept) == 6:
            return stopping
        rolling = 0.0
        for throw, chance in throws(dice):
            keeps = [
                best(dice - count, kept | {face}, total + count * POINTS[face])
                for face, count in throw
                if face not in kept
            ]
            rolling += chance * max(keeps, default=bust)
        return max(stopping, rolling)

    return best(state.rules.dice, frozenset(), 0)
