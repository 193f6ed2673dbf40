"""Games under one rule set, played side by side so that the network rates them all at once."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

import pickomino as pk
from pickomino import bots
from pickomino.odds._endings import ByClaim, Table
from pickomino.odds._features import Matrix, features
from pickomino.odds._graph import Floats
from pickomino.odds._network import Network, activations, chances_from, seen_by, with_certainties
from pickomino.odds._solver import Solution

LONGEST_GAME = 120  # Turns.
# A win is worth a little less with each turn, so that whoever is ahead wants to get on.
DISCOUNT = 0.9997


class Played(NamedTuple):
    """A turn. Chances are by player, from its mover on."""

    table: Table
    solved: Floats
    """The chances before it, by the solver."""
    estimated: Floats
    """The chances after it, by the network."""


def play_games(
    network: Network, starts: Sequence[pk.State], for_lead: float, trace: float, rng: Random
) -> tuple[Matrix, list[Floats], Floats]:
    """The rows and targets of all turns, and how far the network is from the solver at each."""
    rules = starts[0].rules
    games: list[list[Played]] = [[] for _ in starts]
    running = list(zip(starts, games, strict=True))
    for _ in range(LONGEST_GAME):
        endings = [ByClaim(state) for state, _ in running]
        rated = rate_endings(network, rules, endings)
        ahead = []
        for (_, turns), each, chances in zip(running, endings, rated, strict=True):
            after, played = play_turn(each, chances, rng.random() < for_lead, rng)
            turns.append(played)
            if not after.is_terminal():
                ahead.append((after, turns))
        if not (running := ahead):
            break
    backwards = [turn for turns in games for turn in reversed(turns)]
    rows = features(rules, [turn.table for turn in backwards])
    gaps = np.abs(rate(network, rows)[:, 0] - [turn.solved[0] for turn in backwards])
    return rows, [target for turns in games for target in targets(turns, trace)], gaps


def rate(network: Network, rows: Matrix) -> Floats:
    ratings = activations(network, rows.reshape(-1, rows.shape[2]))[-1]
    return chances_from(ratings.reshape(rows.shape[:2]))


def rate_endings(network: Network, rules: pk.Rules, endings: Sequence[ByClaim]) -> list[Floats]:
    """For each game, the chances by ending and player, with the present mover first."""
    tables = [table for each in endings for table in seen_by(next_seat(each), each.tables)]
    chances = rate(network, features(rules, tables)) + 1e-9
    chances = np.roll(with_certainties(chances, rules, tables), 1, axis=1)
    return np.split(chances, np.cumsum([len(each.tables) for each in endings[:-1]]))


def next_seat(endings: ByClaim) -> int:
    return (endings.state.player + 1) % len(endings.state.stacks)


def play_turn(
    endings: ByClaim, chances: Floats, for_lead: bool, rng: Random
) -> tuple[pk.State, Played]:
    before = state = endings.state
    solution = Solution(endings, chances[:, 0].tolist())
    own = solution.value(state)
    while state.player == before.player:
        if state.is_chance():
            state = state.apply(state.sample_throw(rng))
        else:
            state = state.apply(bots.turn_optimal(state, rng) if for_lead else solution.best(state))
    estimated = chances[endings.tables.index((state.grill, state.stacks))]
    # The solver knows the mover's chance. The others share the rest as this turn left them.
    others = estimated[1:] if estimated[1:].any() else chances[:, 1:].mean(axis=0) + 1e-9
    solved = np.concatenate([[own], others * ((1 - own) / others.sum())])
    (table,) = seen_by(before.player, [(before.grill, before.stacks)])
    return state, Played(table, DISCOUNT * solved + (1 - DISCOUNT) / len(solved), estimated)


def targets(turns: Sequence[Played], trace: float) -> Iterator[Floats]:
    """From the last turn to the first: the solver's value, and how wrong its estimates proved."""
    target, previous_seats = None, np.arange(len(turns[0].solved)) - 1
    for turn in reversed(turns):
        # The luck of the dice cancels out of this error.
        error = 0 if target is None else target[previous_seats] - turn.estimated
        target = turn.solved + trace * error
        yield target
