"""Two-player games of a few tiles, solved exactly by value iteration on the public API."""

from typing import TypeAlias

import pickomino as pk
from pickomino import odds

Tiles: TypeAlias = tuple[int, ...]
Table: TypeAlias = tuple[Tiles, tuple[Tiles, Tiles]]


def table_of(state: pk.State) -> Table:
    """Return the grill and the stacks, with the mover's stack first."""
    return state.grill, (state.stacks[state.player], state.stacks[1 - state.player])


def solve(rules: pk.Rules, tolerance: float = 1e-4) -> dict[pk.State, float]:
    """Return the mover's chance of winning at every start of a turn that play can reach."""
    chances: dict[Table, float] = {}
    waiting = [pk.State.initial(2, rules=rules)]
    states = {table_of(waiting[0]): waiting[0]}

    def chance_of_seat_0(after: pk.State) -> float:
        """Return seat 0's chance after its turn as known so far, and queue a new table."""
        if after.is_terminal():
            return (0 in after.winners()) / len(after.winners())
        if (table := table_of(after)) not in states:
            states[table] = pk.State.setup(table[1], grill=table[0], rules=rules)
            waiting.append(states[table])
        return 1 - chances.get(table, 0.5)

    while waiting:
        odds.value(waiting.pop(), chance_of_seat_0)
    # A tile that is face down stays so. So the tables with fewer tiles in play are solved first.
    order = sorted(states, key=lambda table: len(table[0]) + sum(map(len, table[1])))
    for tiles_in_play in range(1, len(rules.tiles) + 1):
        group = [t for t in order if len(t[0]) + sum(map(len, t[1])) == tiles_in_play]
        change = 1.0
        while change > tolerance:
            change = 0
            for table in sorted(group, key=lambda table: len(table[0])):
                value = odds.value(states[table], chance_of_seat_0)
                change = max(change, abs(value - chances.get(table, 0.5)))
                chances[table] = value
    return {states[table]: chance for table, chance in chances.items()}
