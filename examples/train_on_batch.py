"""Learn to beat `greedy` with NumPy alone: python examples/train_on_batch.py [STEPS] [GAMES]

It is Q-learning by self-play on a batch. A small network learns how much each action will add
to the mover's lead by the end of the turn. A win comes too late to teach much, and a turn is short.
"""

import sys

import numpy as np

from pickomino import arena
from pickomino.batch import Batch
from pickomino.envs.encoding import Encoding

SIZE, HIDDEN, RATE, EXPLORATION = 2048, 128, 0.004, 0.1

encoding, rng = Encoding(players=2), np.random.default_rng(0)
shapes = [(encoding.size, HIDDEN), (1, HIDDEN), (HIDDEN, len(encoding.actions))]
weights = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
means, squares = ([np.zeros_like(part) for part in weights] for _ in range(2))
# The counts of dice and their total are small fractions, which would be slow to learn from.
scale = np.ones(encoding.size, np.float32)
scale[-21:-15] = scale[-9:] = 8


def rate(seen, mask):
    """Return the hidden layer, and what each legal action is worth."""
    hidden = np.maximum(seen @ weights[0] + weights[1], 0)
    return hidden, np.where(mask, hidden @ weights[2], -np.inf)


def learn(seen, hidden, actions, errors, step_size):
    """Take one step of Adam on the squared errors of the actions taken."""
    at_output = np.zeros((SIZE, len(encoding.actions)), np.float32)
    at_output[np.arange(SIZE), actions] = errors / SIZE
    at_hidden = (at_output @ weights[2].T) * (hidden > 0)
    gradients = [seen.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_output]
    for part, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
        mean += 0.1 * (gradient + 1e-12 - mean)
        square += 0.01 * (gradient**2 + 1e-16 - square)
        part -= step_size * mean / np.sqrt(square)


def train(steps):
    batch, games = Batch(SIZE, 2, seed=0), np.arange(SIZE)
    hidden, worths = rate(seen := scale * batch.observe(), mask := batch.mask())
    for step in range(steps):
        explores = rng.random((SIZE, 1)) < EXPLORATION
        actions = np.where(explores, mask * rng.random(mask.shape, np.float32), worths).argmax(1)
        mover, before = batch.player, batch.scores()
        batch.step(actions)
        gains, ended = batch.scores() - before, batch.player != mover
        batch.reset(batch.done)

        taken = seen, hidden, actions
        expected = worths[games, actions]
        hidden, worths = rate(seen := scale * batch.observe(), mask := batch.mask())
        targets = np.where(ended, gains[games, mover] - gains[games, 1 - mover], worths.max(axis=1))
        learn(*taken, expected - targets, RATE * min(step / 100, 1 - step / steps))


def learner(state, rng):
    _, worths = rate(scale * encoding.observe(state, state.player), encoding.mask(state))
    return encoding.actions[worths.argmax()]


if __name__ == "__main__":
    steps, games = [*map(int, sys.argv[1:]), *(14_000, 2_000)[len(sys.argv) - 1 :]]
    train(steps)
    result = arena.tournament([learner, "greedy"], games=games, seed=1)
    print(f"It wins {result.win_rates[0]:.1%} of {games:,} games against greedy.")
