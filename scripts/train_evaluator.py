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
HIDDEN = {"duel": (224, 128, 64), "table": (112, 64)}
ROUNDS = {"duel": 1000, "table": 450}
TURNS_PER_ROUND = 3000
STEPS_PER_ROUND = 36
ROWS_PER_STEP = {"duel": 768, "table": 1536}
BUFFER = 500_000  # Turns, over all table sizes.
RATE = 0.002
# How much of the later turns' errors a target takes in, at first and at last. All of it carries
# results back to the opening at once, and less is less noisy.
TRACE = (0.9, 0.3)
# Plain self-play can sink into games that never end. Against that, the first rounds and some
# later turns are played for the lead.
WARM_UP = 0.02
OFF_POLICY = 1 / 8


class Buffer:
    """The latest samples for one number of players."""

    def __init__(self, players: int, size: int) -> None:
        self.rows = np.zeros((size, *shape_of_rows(players)), np.float32)
        self.targets = np.zeros((size, players), np.float32)
        self.added = 0

    def add(self, rows: Matrix, targets: Sequence[Floats]) -> None:
        places = (self.added + np.arange(len(rows))) % len(self.rows)
        self.rows[places], self.targets[places] = rows, targets
        self.added += len(rows)

    def sample(self, rows: int, rng: np.random.Generator) -> tuple[Matrix, Matrix]:
        """From the newest quarter at most, since older targets are those of a weaker network."""
        newest = min(self.added // 4 + 1, len(self.rows))
        ages = rng.integers(newest, size=rows // self.rows.shape[1])
        places = (self.added - 1 - ages) % len(self.rows)
        return self.rows[places], self.targets[places]


def shape_of_rows(players: int) -> tuple[int, ...]:
    start = pk.State.initial(players)
    return features(start.rules, [(start.grill, start.stacks)]).shape[1:]


def new_network(name: str, rng: np.random.Generator) -> Network:
    sizes = (shape_of_rows(PLAYERS[name][0])[1], *HIDDEN[name], 1)
    network = []
    for inputs, outputs in itertools.pairwise(sizes):
        network += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros((1, outputs))]
    return [part.astype(np.float32) for part in network]


def train(name: str, seed: int, share: float, folder: Path) -> None:
    round_share = min(1, max(ROUNDS[name] * share, 0.1))  # A trial may be part of one round.
    dice, rng = random.Random(f"training {name} {seed}"), np.random.default_rng(seed)
    network = new_network(name, rng)
    optimiser, rounds = Soap(network), max(1, round(ROUNDS[name] * share))
    buffers = [Buffer(players, BUFFER // len(PLAYERS[name])) for players in PLAYERS[name]]
    courses = [curriculum.Course(players, dice) for players in PLAYERS[name]]
    began, errors = time.monotonic(), []
    for done in range(rounds):
        progress = done / rounds
        for_lead = 1 if progress < WARM_UP else OFF_POLICY
        trace = float(np.interp(progress, (0, 1), TRACE))
        for course, buffer in zip(courses, buffers, strict=True):
            while buffer.added < (done + 1) * TURNS_PER_ROUND * round_share // len(buffers):
                rows, targets, error = play_games(network, course.starts(), for_lead, trace, dice)
                buffer.add(rows, targets)
                course.count(len(rows))
                errors.append(error)
        for step in range(math.ceil(STEPS_PER_ROUND * round_share)):
            batch = buffers[step % len(buffers)].sample(ROWS_PER_STEP[name], rng)
            optimiser.step(gradients(network, *batch), RATE * (1 - progress) ** 1.5 + 1e-5)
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
