"""Games under one rule set, played side by side so that the network rates them all at once."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

import pickomino as pk
from pickomino import bots
from pickomino.odds._endings import PlainEndings, Table
from pickomino.odds._features import Matrix, features
from pickomino.odds._graph import Floats
from pickomino.odds._network import (
    Network,
    activations,
    apply_certainties,
    chances_from_ratings,
    starting_with_seat,
)
from pickomino.odds._solver import Solution

LONGEST_GAME = 120  # Turns.
# A win is worth a little less with each turn, so that whoever is ahead wants to get on.
DISCOUNT = 0.9997


class PlayedTurn(NamedTuple):
    """One turn of self-play. Its chances are by player, starting with the turn's mover."""

    table: Table
    solved: Floats
    """The chances before the turn, by the solver."""
    estimated: Floats
    """The chances after the turn, by the network."""


def play_games(
    network: Network, starts: Sequence[pk.State], for_lead: float, trace: float, rng: Random
) -> tuple[Matrix, list[Floats], Floats]:
    """Play a game from each start with the network's estimates, and return training samples.

    Return three sequences with an entry for every turn played: the network's input, the chances of
    winning that it should learn, and how far its estimate is from the turn solver's value.

    :param for_lead: the share of the turns that are played for the lead, and not to win.
    :param trace: the share of the later turns' errors that a target takes in.
    """
    rules = starts[0].rules
    games: list[list[PlayedTurn]] = [[] for _ in starts]
    running = list(zip(starts, games, strict=True))
    for _ in range(LONGEST_GAME):
        endings = [PlainEndings(state) for state, _ in running]
        rated = estimate_endings(network, rules, endings)
        still_running = []
        for (_, turns), each, chances in zip(running, endings, rated, strict=True):
            after, played = play_turn(each, chances, rng.random() < for_lead, rng)
            turns.append(played)
            if not after.is_terminal():
                still_running.append((after, turns))
        if not (running := still_running):
            break
    backwards = [turn for turns in games for turn in reversed(turns)]
    rows = features(rules, [turn.table for turn in backwards])
    gaps = np.abs(estimate(network, rows)[:, 0] - [turn.solved[0] for turn in backwards])
    return rows, [target for turns in games for target in targets_backwards(turns, trace)], gaps


def estimate(network: Network, rows: Matrix) -> Floats:
    """Return the network's chances of winning, by table and player, for these rows of input."""
    ratings = activations(network, rows.reshape(-1, rows.shape[2]))[-1]
    return chances_from_ratings(ratings.reshape(rows.shape[:2]))


def estimate_endings(
    network: Network, rules: pk.Rules, endings: Sequence[PlainEndings]
) -> list[Floats]:
    """Return, for each game, the network's chances of winning after each way to end its turn.

    `endings` has the present turn's endings for each game. Each array is indexed by ending and
    player, starting with the present mover.
    """
    tables = [
        table for each in endings for table in starting_with_seat(next_seat(each), each.tables)
    ]
    chances = estimate(network, features(rules, tables)) + 1e-9
    chances = np.roll(apply_certainties(chances, rules, tables), 1, axis=1)
    return np.split(chances, np.cumsum([len(each.tables) for each in endings[:-1]]))


def next_seat(endings: PlainEndings) -> int:
    """Return the seat that moves after this turn."""
    return (endings.start.player + 1) % len(endings.start.stacks)


def play_turn(
    endings: PlainEndings, chances: Floats, for_lead: bool, rng: Random
) -> tuple[pk.State, PlayedTurn]:
    """Play the turn that begins at `endings.start`, with random dice.

    It is played to win, by `chances`, which has each player's chance after each ending with the
    mover first. With `for_lead` it is played for the lead in worms instead. Return the state after
    the turn, and a record of the chances before and after it.
    """
    before = state = endings.start
    solution = Solution(endings, chances[:, 0].tolist())
    own = solution.value(state)
    while state.player == before.player:
        if state.is_chance():
            state = state.apply(state.sample_throw(rng))
        else:
            state = state.apply(
                bots.turn_optimal(state, rng) if for_lead else solution.best_action(state)
            )
    estimated = chances[endings.tables.index((state.grill, state.stacks))]
    # The solver knows the mover's chance. The others share the rest as this turn left them.
    others = estimated[1:] if estimated[1:].any() else chances[:, 1:].mean(axis=0) + 1e-9
    solved = np.concatenate([[own], others * ((1 - own) / others.sum())])
    (table,) = starting_with_seat(before.player, [(before.grill, before.stacks)])
    return state, PlayedTurn(table, DISCOUNT * solved + (1 - DISCOUNT) / len(solved), estimated)


def targets_backwards(turns: Sequence[PlayedTurn], trace: float) -> Iterator[Floats]:
    """Yield the chances of winning that the network should learn for each turn, the last first.

    Each target is the solver's chances before the turn, plus `trace` times the difference between
    the next turn's target and the network's estimate of that turn.
    """
    target, previous_seats = None, np.arange(len(turns[0].solved)) - 1
    for turn in reversed(turns):
        # The luck of the dice cancels out of this error.
        error = 0 if target is None else target[previous_seats] - turn.estimated
        target = turn.solved + trace * error
        yield target
