"""What a network is shown of a photo. `crates/scan/src/display/view.rs` does the same."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from chance import Chance
from glyphs import Pixels
from photos.surface import Light, Points

# Added to a value before its logarithm is taken, so that the noise in the dark is not blown up.
BLACK = 12
# Added to the local contrast, so that a plain surface stays plain.
LEAST_CONTRAST = 0.012


@dataclass
class View:
    """A turned and stretched window on a photo."""

    # From the photo's pixels to the view's.
    matrix: Points
    size: tuple[int, int]

    @classmethod
    def at(cls, middle: Points, angle: float, zoom: tuple[float, float], size: tuple[int, int]) -> "View":
        cos, sin = math.cos(angle), math.sin(angle)
        linear = np.diag(zoom) @ np.array([[cos, sin], [-sin, cos]])
        return cls(np.column_stack([linear, (np.array(size) - 1) / 2 - linear @ middle]), size)

    def places(self, points: Points) -> Points:
        return np.asarray(points @ self.matrix[:, :2].T + self.matrix[:, 2])

    def of(self, photo: Pixels) -> Pixels:
        """Beyond the photo's edges is its mean colour."""
        zoom = float(np.linalg.norm(self.matrix[:, :2], axis=1).min())
        if zoom < 0.8:
            photo = np.asarray(cv2.GaussianBlur(photo, (0, 0), 0.35 / zoom), np.uint8)
        return np.asarray(cv2.warpAffine(photo, self.matrix, self.size, borderValue=cv2.mean(photo)), np.uint8)


def recoloured(chance: Chance, photo: Pixels) -> Pixels:
    """The same photo from another camera, so that none is learnt by heart."""
    values = np.arange(256)[:, None] / 255
    gains = [chance.spread(0.88, 1.14) for _ in range(3)]
    haze = chance.choice([0, 0, chance.uniform(0, 0.3)])
    curve = haze + (1 - haze) * values ** chance.spread(0.75, 1.35) * gains * chance.spread(0.7, 1.15)
    photo = np.asarray(cv2.LUT(photo, (curve * 255).clip(0, 255).round().astype(np.uint8)[None]), np.uint8)
    return np.ascontiguousarray(photo[..., chance.sample(range(3), 3)]) if chance.odds(0.15) else photo


def inputs(view: Pixels, radius: int) -> Light:
    """The colours, and how far each stands out from its surroundings, in units of the contrast there."""
    window = (2 * radius + 1,) * 2
    colours = view.astype(np.float32)
    logs = cv2.log(colours + BLACK)
    relief = logs - cv2.blur(logs, window, borderType=cv2.BORDER_REPLICATE)
    roughness = cv2.transform(np.abs(relief), np.full((1, 3), 1 / 3, np.float32))
    contrast = cv2.blur(roughness, window, borderType=cv2.BORDER_REPLICATE) + LEAST_CONTRAST
    return np.asarray(np.concatenate([colours / 64 - 2, relief / contrast[..., None]], axis=2), np.float32)
