"""Momentum whose every step is made nearly orthogonal (Jordan and others, 2024). It needs far fewer steps than Adam."""

import torch
from torch import Tensor

MOMENTUM = 0.92
DECAY = 0.02
# A polynomial that takes every singular value close to 1 in a few rounds.
POLYNOMIAL = (3.4445, -4.7750, 2.0315)
ROUNDS = 4


def orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonal(matrix.T).T
    linear, cubic, quintic = POLYNOMIAL
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        matrix = linear * matrix + (cubic * square + quintic * square @ square) @ matrix
    return matrix


class Muon:
    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = weights
        self.velocities = [torch.zeros_like(weight) for weight in weights]

    def step(self, rate: float) -> None:
        with torch.no_grad():
            for weight, velocity in zip(self.weights, self.velocities, strict=True):
                velocity.mul_(MOMENTUM).add_(weight.grad)
                ahead = weight.grad + MOMENTUM * velocity
                weight.mul_(1 - rate * DECAY).sub_(orthogonal(ahead.flatten(1)).view(weight.shape), alpha=rate)
