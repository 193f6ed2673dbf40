"""Train the two networks behind `odds.win_chances` by self-play, one on each of two cores.

A network learns each player's chance of winning at the start of a turn. Its target is the turn
solver's exact value, with the network's own estimates as the worth of each ending.
"""

import argparse
import itertools
import math
import os
import random
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has its own job.

import numpy as np
from training import curriculum
from training.optimiser import Soap, gradients
from training.self_play import play_games

import pickomino as pk
from pickomino import odds
from pickomino.odds._features import Matrix, features
from pickomino.odds._graph import Floats
from pickomino.odds._network import Network

PLAYERS = {"duel": [2], "table": [3, 4, 5, 6, 7]}
HIDDEN_LAYERS = {"duel": (224, 128, 64), "table": (112, 64)}
ROUNDS = {"duel": 1000, "table": 450}
TURNS_PER_ROUND = 3000
STEPS_PER_ROUND = 36
ROWS_PER_STEP = {"duel": 768, "table": 1536}
BUFFERED_TURNS = 500_000  # They are shared among the numbers of players.
LEARNING_RATE = 0.002
# The share of the later turns' errors that a target takes in, at the start of training and at its
# end. A large share carries results back to the opening quickly, and a small one is less noisy.
TRACE = (0.9, 0.3)
# Plain self-play can sink into games that never end. Against that, the first rounds and some
# later turns are played for the lead. These are their shares.
FIRST_ROUNDS_FOR_LEAD = 0.02
LATER_TURNS_FOR_LEAD = 1 / 8


class Buffer:
    """The latest training samples for one number of players, in a ring of a fixed size."""

    def __init__(self, players: int, size: int) -> None:
        self.rows = np.zeros((size, *shape_of_rows(players)), np.float32)
        self.targets = np.zeros((size, players), np.float32)
        self.added = 0

    def add(self, rows: Matrix, targets: Sequence[Floats]) -> None:
        """Store network inputs and their target chances in the ring buffer, over the oldest."""
        places = (self.added + np.arange(len(rows))) % len(self.rows)
        self.rows[places], self.targets[places] = rows, targets
        self.added += len(rows)

    def sample(self, rows: int, rng: np.random.Generator) -> tuple[Matrix, Matrix]:
        """Return random inputs and their targets, with about so many rows of input in all."""
        # Only the newest quarter is used, since older targets are those of a weaker network.
        newest = min(self.added // 4 + 1, len(self.rows))
        ages = rng.integers(newest, size=rows // self.rows.shape[1])
        places = (self.added - 1 - ages) % len(self.rows)
        return self.rows[places], self.targets[places]


def shape_of_rows(players: int) -> tuple[int, ...]:
    """Return the shape (rows, features) of the network's input for a position of `players`."""
    start = pk.State.initial(players)
    return features(start.rules, [(start.grill, start.stacks)]).shape[1:]


def new_network(name: str, rng: np.random.Generator) -> Network:
    """Return random weights and zero biases for each layer of a network of winning chances.

    `name` is "duel" for the network for two players, or "table" for the one for more.
    """
    sizes = (shape_of_rows(PLAYERS[name][0])[1], *HIDDEN_LAYERS[name], 1)
    network = []
    for inputs, outputs in itertools.pairwise(sizes):
        network += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros((1, outputs))]
    return [part.astype(np.float32) for part in network]


def train(name: str, seed: int, share: float, folder: Path) -> None:
    """Train a network of winning chances by self-play, and save it as `<name>.npz` in the folder.

    `name` is "duel" for two players, or "table" for more. Progress is printed.

    :param share: the share of the full length of training to run.
    """
    round_share = min(1, max(ROUNDS[name] * share, 0.1))  # A trial may be part of one round.
    dice, rng = random.Random(f"training {name} {seed}"), np.random.default_rng(seed)
    network = new_network(name, rng)
    optimiser, rounds = Soap(network), max(1, round(ROUNDS[name] * share))
    buffers = [Buffer(players, BUFFERED_TURNS // len(PLAYERS[name])) for players in PLAYERS[name]]
    courses = [curriculum.Course(players, dice) for players in PLAYERS[name]]
    began, errors = time.monotonic(), []
    for done in range(rounds):
        progress = done / rounds
        for_lead = 1 if progress < FIRST_ROUNDS_FOR_LEAD else LATER_TURNS_FOR_LEAD
        trace = float(np.interp(progress, (0, 1), TRACE))
        for course, buffer in zip(courses, buffers, strict=True):
            while buffer.added < (done + 1) * TURNS_PER_ROUND * round_share // len(buffers):
                rows, targets, error = play_games(
                    network, course.deal_games(), for_lead, trace, dice
                )
                buffer.add(rows, targets)
                course.count_turns(len(rows))
                errors.append(error)
        for step in range(math.ceil(STEPS_PER_ROUND * round_share)):
            batch = buffers[step % len(buffers)].sample(ROWS_PER_STEP[name], rng)
            optimiser.step(gradients(network, *batch), LEARNING_RATE * (1 - progress) ** 1.5 + 1e-5)
        if done % 25 == 0 or done == rounds - 1:
            minutes, gap = (time.monotonic() - began) / 60, np.concatenate(errors).mean()
            print(
                f"{name}: round {done + 1}/{rounds}, gap {gap:.4f}, {minutes:.1f} min", flush=True
            )
            errors.clear()
    np.savez_compressed(folder / f"{name}.npz", *network)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--share", type=float, default=1, help="of the full length, for trials")
    parser.add_argument("--out", type=Path, default=Path(odds.__file__).parent / "weights")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(len(PLAYERS)) as pool:
        jobs = [pool.submit(train, n, options.seed, options.share, options.out) for n in PLAYERS]
        for job in jobs:
            job.result()


if __name__ == "__main__":
    main()
