"""The network, and its training by Adam. It is small enough for NumPy on one core."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from common import Random, Signal
from examples import AGE_LIMITS, BYTE_SCALE, EVIDENCE, SILENT, Examples

# As in the listener's `network` module.
SIZES = [EVIDENCE, 64, 48, len(AGE_LIMITS) + 2]
BATCH = 512
PEAK_RATE = 0.004
WARM_UP_SHARE = 0.02
WEIGHT_DECAY = 0.02
# Most pitches are plainly no note. Each epoch sees only this share of those that the last one was sure about.
EASY_SHARE = 0.15
EASY_CHANCE = 0.995


class Network:
    def __init__(self, random: Random) -> None:
        self.weights = [(random.normal(0, (1 / m) ** 0.5, (m, n))).astype(np.float32) for m, n in pairwise(SIZES)]
        self.biases = [np.zeros(n, np.float32) for n in SIZES[1:]]

    def layers(self, inputs: Signal) -> list[Signal]:
        """What each layer holds. The last has the chances."""
        layers = [inputs]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=False):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        scores = layers[-1] @ self.weights[-1] + self.biases[-1]
        odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
        return [*layers, odds / odds.sum(axis=1, keepdims=True)]

    def gradients(self, layers: list[Signal], error: Signal) -> Iterator[tuple[Signal, Signal]]:
        """Each array of the network with its gradient, from the gradient of the scores."""
        for index in reversed(range(len(self.weights))):
            of_weights = layers[index].T @ error
            of_biases = error.sum(axis=0)
            if index > 0:
                error = (error @ self.weights[index].T) * (layers[index] > 0)
            yield self.weights[index], of_weights
            yield self.biases[index], of_biases

    def to_bytes(self) -> bytes:
        arrays = [array for pair in zip(self.weights, self.biases, strict=False) for array in pair]
        return b"".join(array.astype("<f4").tobytes() for array in arrays)


class Adam:
    def __init__(self) -> None:
        self.moments: dict[int, tuple[Signal, Signal]] = {}

    def step(self, gradients: Iterator[tuple[Signal, Signal]], rate: float) -> None:
        for index, (array, gradient) in enumerate(gradients):
            mean, square = self.moments.setdefault(index, (np.zeros_like(array), np.full_like(array, 1e-4)))
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-14 - square)
            array -= rate * (mean / np.sqrt(square) + WEIGHT_DECAY * array)


def train(examples: Examples, epochs: int, random: Random) -> Network:
    network = Network(random)
    adam = Adam()
    answers = examples.answers
    # Inputs that are centred train far faster. The centre is moved into the biases at the end.
    centre = (examples.evidence[::50].mean(axis=0) / BYTE_SCALE).astype(np.float32)
    is_easy = np.zeros(len(answers), bool)
    for epoch in range(epochs):
        order = random.permutation(np.flatnonzero(~is_easy | (random.random(len(answers)) < EASY_SHARE)))
        loss = 0.0
        for first in range(0, len(order), BATCH):
            rows = order[first : first + BATCH]
            layers = network.layers(examples.evidence[rows] * np.float32(1 / BYTE_SCALE) - centre)
            error = layers.pop()
            right = error[np.arange(len(rows)), answers[rows]]
            worth = np.where(is_easy[rows], np.float32(1 / EASY_SHARE), np.float32(1))
            is_easy[rows] = (answers[rows] == SILENT) & (right > EASY_CHANCE)
            loss -= float(worth @ np.log(right))
            error[np.arange(len(rows)), answers[rows]] -= 1
            progress = (epoch + first / len(order)) / epochs
            rate = PEAK_RATE * min(progress / WARM_UP_SHARE, 1 - progress)
            adam.step(network.gradients(layers, np.asarray(error * worth[:, None] / BATCH, np.float32)), rate)
        print(f"epoch {epoch + 1}: loss {loss / len(answers):.4f} over {len(order)} pitches", flush=True)
    network.biases[0] -= centre @ network.weights[0]
    return network
