"""Train the expert bot's two networks by self-play, one on each of two cores.

A network learns each player's chance of winning at the start of a turn. Its target is the turn
solver's exact value, with the network's own estimates as the worth of each ending.
"""

import argparse
import os
import random
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each core has its own job.

import numpy as np

import pickomino as pk
from pickomino import bots
from pickomino.bots._expert import activations, softmax, win_chances
from pickomino.bots._features import features
from pickomino.odds._solver import Endings, Solution

PLAYERS = {"duel": [2], "table": [3, 4, 5, 6, 7]}
ROUNDS = {"duel": 520, "table": 300}
HIDDEN = (96, 48)
TURNS_PER_ROUND = 2000
STEPS_PER_ROUND = 100
BATCH = 256
# How much of the later turns' errors a target takes in, at first and at last. All of it carries
# results back to the opening at once, and less is less noisy.
TRACE = (1, 0.4)
DECAY = 0.05
BUFFER = 200_000  # Turns, over all table sizes.

# Plain self-play can sink into games that never end. Against that, the first rounds and some
# later turns are played for the lead, and a win is worth a little less with each turn.
WARM_UP = 0.05
OFF_POLICY = 1 / 8
DISCOUNT = 0.999
LONGEST_GAME = 300


class Buffer:
    """The latest samples for one number of players."""

    def __init__(self, players, size):
        self.rows = np.zeros((size, *rows_of(pk.State.initial(players)).shape), np.float32)
        self.targets = np.zeros((size, players), np.float32)
        self.added = 0

    def add(self, rows, target):
        place = self.added % len(self.rows)
        self.rows[place], self.targets[place] = rows, target
        self.added += 1

    def sample(self, rng):
        """From the newest third at most, since older targets are those of a weaker network."""
        ages = rng.integers(min(self.added // 3, len(self.rows)), size=BATCH)
        places = (self.added - 1 - ages) % len(self.rows)
        return self.rows[places], self.targets[places]


class Adam:
    def __init__(self, network):
        self.network, self.steps = network, 0
        self.means = [np.zeros_like(part) for part in network]
        self.squares = [np.zeros_like(part) for part in network]

    def step(self, gradients, rate):
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, mean, square, gradient in zip(
            self.network, self.means, self.squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            mean[np.abs(mean) < 1e-20] = 0  # Denormal numbers are very slow.
            part -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * part)


def rows_of(state):
    return features([(state.grill, state.stacks)], state.player)[0]


def new_network(rng):
    sizes = (rows_of(pk.State.initial(2)).shape[1], *HIDDEN)
    network = []
    for inputs, outputs in zip(sizes, HIDDEN, strict=False):
        network += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return [part.astype(np.float32) for part in (*network, rng.normal(0, 0.05, HIDDEN[-1]))]


def gradients(network, rows, targets):
    """Of the cross-entropy between the targets and the network's chances."""
    *layers, logits = activations(network, rows.reshape(targets.size, -1))
    error = softmax(logits.reshape(targets.shape)) - targets
    # Where targets miss a sum of 1 by a hair, Adam would push all logits up without end.
    error = (error - error.mean(axis=1, keepdims=True)).ravel() / len(rows)
    found = [layers[-1].T @ error]
    error = np.outer(error, network[-1])
    for depth in reversed(range(len(HIDDEN))):
        error *= layers[depth + 1] > 0
        found[:0] = [layers[depth].T @ error, error.sum(axis=0)]
        if depth:
            error = error @ network[2 * depth].T
    return found


def play_turn(network, state, for_lead, rng):
    """The state after the turn, and the players' chances before and after it, mover first."""
    endings = Endings(state)
    chances = win_chances(network, endings)
    solution = Solution(endings, chances[:, -1].tolist())
    own, after = solution.value(state), state
    while after.player == state.player:
        if after.is_chance():
            after = after.apply(after.sample_throw(rng))
        else:
            after = after.apply(bots.turn_optimal(after, rng) if for_lead else solution.best(after))
    *others, mover = chances[endings.tables.index((after.grill, after.stacks))] + 1e-6
    # The solver knows the mover's chance. The others share the rest as this turn left them.
    before = np.array([own, *np.array(others) * (1 - own) / sum(others)])
    return after, DISCOUNT * before + (1 - DISCOUNT) / len(before), np.array([mover, *others])


def play_game(network, players, lead_share, trace, rng):
    """A sample for each turn, from the last to the first."""
    state, turns = pk.State.initial(players), []
    while not state.is_terminal() and len(turns) < LONGEST_GAME:
        after, solved, estimate = play_turn(network, state, rng.random() < lead_share, rng)
        turns.append((state, solved, estimate))
        state = after
    target = None
    for state, solved, estimate in reversed(turns):
        # Add how wrong the estimate after this turn proved. The luck of the dice cancels out.
        error = 0 if target is None else np.roll(target, 1) - estimate
        target = solved + trace * error
        yield rows_of(state), target


def train(name, seed, share, folder):
    dice, rng = random.Random(f"training {name} {seed}"), np.random.default_rng(seed)
    network = new_network(rng)
    optimiser, rounds, games = Adam(network), max(1, round(ROUNDS[name] * share)), 0
    buffers = {players: Buffer(players, BUFFER // len(PLAYERS[name])) for players in PLAYERS[name]}
    began = time.monotonic()
    for done in range(rounds):
        progress = done / rounds
        lead_share = 1 if progress < WARM_UP else OFF_POLICY
        trace = float(np.interp(progress, (0, 1), TRACE))
        for players, buffer in buffers.items():
            while buffer.added < (done + 1) * TURNS_PER_ROUND // len(buffers):
                for sample in play_game(network, players, lead_share, trace, dice):
                    buffer.add(*sample)
                games += 1
        for step in range(STEPS_PER_ROUND):
            batch = buffers[PLAYERS[name][step % len(buffers)]].sample(rng)
            optimiser.step(gradients(network, *batch), 0.002 * (1 - progress) ** 2 + 2e-5)
        if done % 25 == 0 or done == rounds - 1:
            minutes = (time.monotonic() - began) / 60
            print(
                f"{name}: round {done + 1}/{rounds}, {games} games, {minutes:.1f} min", flush=True
            )
    np.savez_compressed(folder / f"{name}.npz", *[part.astype(np.float16) for part in network])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--share", type=float, default=1, help="of the full length, for trials")
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).parent / "weights")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(len(PLAYERS)) as pool:
        jobs = [pool.submit(train, n, options.seed, options.share, options.out) for n in PLAYERS]
        for job in jobs:
            job.result()


if __name__ == "__main__":
    main()
