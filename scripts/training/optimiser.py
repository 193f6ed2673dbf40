"""Gradients, and steps along them."""

from collections.abc import Sequence

import numpy as np

from pickomino.odds._features import Matrix
from pickomino.odds._network import Network, activations, chances_from

DECAY = 0.02
STEPS_PER_LOOK, STEPS_PER_BASIS = 4, 60


def gradients(network: Network, rows: Matrix, targets: Matrix) -> list[Matrix]:
    """Of the cross-entropy between the targets and the network's chances."""
    *layers, ratings = activations(network, rows.reshape(-1, rows.shape[2]))
    error = chances_from(ratings.reshape(rows.shape[:2])) - targets
    # Where targets miss a sum of 1 by a hair, all ratings would be pushed up without end.
    error = (error - error.mean(axis=1, keepdims=True))[:, : rows.shape[1]]
    error = (error.reshape(-1, 1) / len(rows)).astype(np.float32)
    found: list[Matrix] = []
    for depth, layer in reversed(list(enumerate(layers))):
        found[:0] = [layer.T @ error, error.sum(axis=0, keepdims=True)]
        if depth:
            error = (error @ network[2 * depth].T) * (layer > 0)
    return found


class Soap:
    """Adam, run along the principal axes of each matrix's gradients.

    The features are strongly correlated, which slows plain Adam down.
    """

    def __init__(self, network: Network) -> None:
        self.parts, self.steps = list(map(_Part, network)), 0

    def step(self, gradients: Sequence[Matrix], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 50)
        for part, gradient in zip(self.parts, gradients, strict=True):
            if self.steps % STEPS_PER_LOOK == 1:
                part.look_at(gradient)
            if self.steps % STEPS_PER_BASIS == 1:
                part.turn_axes()
            part.move(gradient, rate, self.steps)


class _Part:
    def __init__(self, weights: Matrix) -> None:
        self.weights = weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.spreads = [np.zeros((size, size)) for size in weights.shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in weights.shape)

    def look_at(self, gradient: Matrix) -> None:
        for spread, rows in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread += 0.02 * (rows @ rows.T - spread)

    def turn_axes(self) -> None:
        mean = self.left @ self.mean @ self.right.T
        self.left, self.right = (np.linalg.eigh(s)[1].astype(np.float32) for s in self.spreads)
        for axes in (self.left, self.right):
            axes[np.abs(axes) < 1e-10] = 0  # Denormal numbers are very slow.
        self.mean = self.left.T @ mean @ self.right

    def move(self, gradient: Matrix, rate: float, steps: int) -> None:
        turned = self.left.T @ gradient @ self.right + 1e-14
        self.mean += 0.08 * (turned - self.mean)
        self.square += 0.01 * (turned**2 - self.square)
        size = np.sqrt(self.square / (1 - 0.99**steps)) + 1e-7
        direction = self.left @ np.clip(self.mean / size, -1, 1) @ self.right.T
        self.weights -= rate * (direction + DECAY * self.weights)
        self.weights[np.abs(self.weights) < 1e-10] = 0
