"""The gradients of the networks' error, and the optimiser that follows them."""

from collections.abc import Sequence

import numpy as np

from pickomino.odds._features import Matrix
from pickomino.odds._network import Network, activations, chances_from_ratings

WEIGHT_DECAY = 0.02
STEPS_PER_COVARIANCE, STEPS_PER_AXES = 4, 60


def gradients(network: Network, rows: Matrix, targets: Matrix) -> list[Matrix]:
    """Return the gradient of the cross-entropy with the targets, for each array of the network."""
    *layers, ratings = activations(network, rows.reshape(-1, rows.shape[2]))
    error = chances_from_ratings(ratings.reshape(rows.shape[:2])) - targets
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
    """The optimiser SOAP: Adam, run along the principal axes of each matrix's gradients.

    The features are strongly correlated, which slows plain Adam down.
    """

    def __init__(self, network: Network) -> None:
        self.parts, self.steps = list(map(_ArrayOptimiser, network)), 0

    def step(self, gradients: Sequence[Matrix], rate: float) -> None:
        """Change the network's weights in place, by one step against the gradients."""
        self.steps += 1
        rate *= min(1, self.steps / 50)
        for part, gradient in zip(self.parts, gradients, strict=True):
            if self.steps % STEPS_PER_COVARIANCE == 1:
                part.update_covariances(gradient)
            if self.steps % STEPS_PER_AXES == 1:
                part.update_axes()
            part.move(gradient, rate, self.steps)


class _ArrayOptimiser:
    """What the optimiser remembers about one array of weights."""

    def __init__(self, weights: Matrix) -> None:
        self.weights = weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.covariances = [np.zeros((size, size)) for size in weights.shape]
        self.left, self.right = (np.eye(size, dtype=np.float32) for size in weights.shape)

    def update_covariances(self, gradient: Matrix) -> None:
        """Update the running covariances of the gradient's rows and of its columns."""
        for covariance, rows in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += 0.02 * (rows @ rows.T - covariance)

    def update_axes(self) -> None:
        """Set `self.left` and `self.right` to the eigenvectors of the gradients' covariances.

        The running mean of the gradients is rotated into those new axes.
        """
        mean = self.left @ self.mean @ self.right.T
        self.left, self.right = (np.linalg.eigh(s)[1].astype(np.float32) for s in self.covariances)
        for axes in (self.left, self.right):
            axes[np.abs(axes) < 1e-10] = 0  # Denormal numbers are very slow.
        self.mean = self.left.T @ mean @ self.right

    def move(self, gradient: Matrix, rate: float, steps: int) -> None:
        """Change `self.weights` by one step of Adam with weight decay, at the learning rate `rate`.

        The step is taken along the principal axes of the past gradients. `steps` counts the steps
        so far, this one included, for Adam's bias correction.
        """
        along_axes = self.left.T @ gradient @ self.right + 1e-14
        self.mean += 0.08 * (along_axes - self.mean)
        self.square += 0.01 * (along_axes**2 - self.square)
        size = np.sqrt(self.square / (1 - 0.99**steps)) + 1e-7
        direction = self.left @ np.clip(self.mean / size, -1, 1) @ self.right.T
        self.weights -= rate * (direction + WEIGHT_DECAY * self.weights)
        self.weights[np.abs(self.weights) < 1e-10] = 0
