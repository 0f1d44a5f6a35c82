"""Seeded chance, in the few forms that the renderer needs."""

import math
import random
from typing import TypeVar

T = TypeVar("T")


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def spread(self, low: float, high: float) -> float:
        """Even in ratio, so that the small values of a wide range are not neglected."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def weighted(self, weights: dict[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]
