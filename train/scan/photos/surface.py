"""Flat things seen by a camera, and drawing on them. On a surface the unit of length is the height of a digit."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from chance import Chance
from glyphs import CHINESE, SANS, SERIF, Face, Pixels, glyph

Points = NDArray[np.float64]
Light = NDArray[np.float32]
Colour = tuple[float, float, float]

# Shapes are drawn this many times finer than the photo, which smooths their edges.
FINE = 2
# OpenCV takes a corner's fraction of a pixel as this many bits.
FRACTION_BITS = 4
LETTERING_HEIGHT = 28
UNITS = ["kWh", "kW", "kW.h", "V", "A", "Hz", "°C", "%", "kg", "g", "L", "mA", "bar", "rpm"]
WORDS = [*UNITS, "LITRES", "CUM", "MAX", "MIN", "SET", "AM", "PM", "ON", "OFF", "DC", "AC", "TOTAL", "PRICE", "T1"]
HANZI = "电压流输入出正常故障均充浮功率温度时间设定运行报警开关机合格证日目口品回国田中山王工"


def box(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])


def disc(x: float, y: float, radius: float, corners: int = 10) -> Points:
    turns = np.linspace(0, 2 * math.pi, corners, endpoint=False)
    return np.stack([x + radius * np.cos(turns), y + radius * np.sin(turns)], axis=1)


def any_colour(chance: Chance) -> Colour:
    """Most made things are nearly grey."""
    grey = chance.uniform(5, 250)
    tint = chance.choice([4, 4, 12, 30, 110])
    red, green, blue = (min(255.0, max(0.0, chance.gauss(grey, tint))) for _ in range(3))
    return red, green, blue


def standing_out(chance: Chance, ground: Colour) -> Colour:
    while True:
        colour = any_colour(chance)
        if abs(sum(colour) - sum(ground)) > 150:
            return colour


def any_words(chance: Chance) -> tuple[Face, str]:
    kind = chance.weighted({"word": 3, "number": 4, "code": 3, "hanzi": 2})
    if kind == "hanzi":
        return Face(chance.choice(CHINESE)), "".join(chance.choices(HANZI, k=chance.randint(1, 6)))
    face = Face(chance.choice(SANS + SANS + SERIF))
    if kind == "word":
        return face, chance.choice(WORDS)
    characters = "00112345678899.-" if kind == "number" else "ABCDEEFGHIIKLLMNOPRSTUVWXZabcdehilnoru0123456789-/ "
    return face, "".join(chance.choices(characters, k=chance.randint(2, 9)))


@dataclass
class Pose:
    """Where a surface lies in the photo."""

    matrix: Points

    @classmethod
    def any(cls, chance: Chance, x: float, y: float, height: float, half_width: float) -> "Pose":
        """With the surface's origin at that pixel, and a unit `height` pixels high there."""
        angle = max(-0.6, min(0.6, chance.gauss(0, chance.choice([0.02, 0.06, 0.2]))))
        # A picture may have been squeezed to a fixed size, which also shears whatever is tilted in it.
        stretch = chance.spread(1.1, 2.7) if chance.odds(0.3) else chance.spread(0.7, 1.15)
        cos, sin = math.cos(angle), math.sin(angle)
        turned = np.array([[height * cos, -height * sin, x], [height * sin, height * cos, y], [0, 0, 1]])
        receding = chance.gauss(0, 0.06) / max(half_width, 1.5)
        skewed = np.array([[stretch, chance.gauss(-0.01, 0.08) * stretch, 0], [0, 1, 0], [receding, 0, 1]])
        return cls(turned @ skewed)

    def pixels(self, points: Points) -> Points:
        seen = points @ self.matrix[:, :2].T + self.matrix[:, 2]
        return np.asarray(seen[:, :2] / np.maximum(seen[:, 2:], 0.3))

    def fill(self, fine: Pixels, shape: Points, colour: Colour | float) -> None:
        corners = ((self.pixels(shape) + 0.5) * FINE - 0.5) * (1 << FRACTION_BITS)
        cv2.fillPoly(fine, [corners.round().astype(np.int32)], colour, cv2.LINE_8, FRACTION_BITS)

    def write(
        self, fine: Pixels, words: tuple[Face, str], place: tuple[float, float, float], colour: Colour | float
    ) -> float:
        """`place` is the left, the top and the height of the words. Returns their width."""
        left, top, height = place
        face, text = words
        ink = lettering(face, text)
        width = height * ink.shape[1] / ink.shape[0]
        corners = self.pixels(box(left, top, left + width, top + height)) * FINE
        low = np.maximum(corners.min(axis=0).astype(int), 0)
        high = np.minimum(corners.max(axis=0).astype(int) + 2, fine.shape[1::-1])
        if (high > low).all():
            source = box(0, 0, ink.shape[1], ink.shape[0]).astype(np.float32)
            warp = cv2.getPerspectiveTransform(source, (corners - low).astype(np.float32))
            inked = cv2.warpPerspective(ink, warp, tuple(high - low)) > 110
            fine[low[1] : high[1], low[0] : high[0]][inked] = colour
        return float(width)


def lettering(face: Face, text: str) -> Pixels:
    """Letters are set one by one, since those can be cached."""
    line = np.zeros((2 * LETTERING_HEIGHT, 2 * LETTERING_HEIGHT * len(text)), np.uint8)
    x = 0
    for character in text:
        letter = glyph(face, character, LETTERING_HEIGHT, False)
        if character != " ":
            top = max(0, letter.top + 3 * LETTERING_HEIGHT // 2)
            ink = letter.ink[: len(line) - top, : line.shape[1] - x]
            line[top : top + ink.shape[0], x : x + ink.shape[1]] = ink
        x += max(letter.ink.shape[1], 5) + 4
    left, top, width, height = cv2.boundingRect(line)
    # Signs alone must not be blown up to the height of letters.
    if height < LETTERING_HEIGHT // 2:
        return line[LETTERING_HEIGHT // 2 : 3 * LETTERING_HEIGHT // 2, :x]
    return line[top : top + height, left : left + width]


def coarse(fine: Pixels) -> Pixels:
    return np.asarray(cv2.resize(fine, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA), np.uint8)


def blurred(light: Light, sigma: float) -> Light:
    """A wide blur is done on a smaller copy."""
    if sigma < 3:
        return np.asarray(cv2.GaussianBlur(light, (0, 0), sigma), np.float32)
    height, width = light.shape[:2]
    step = sigma / 1.5
    small = cv2.resize(light, (max(2, int(width / step)), max(2, int(height / step))), interpolation=cv2.INTER_AREA)
    return np.asarray(cv2.resize(cv2.GaussianBlur(small, (0, 0), 1.5), (width, height)), np.float32)


def clouds(chance: Chance, shape: tuple[int, ...], grain: float, channels: int = 1) -> Light:
    """Smooth noise with a deviation of about 1, whose blobs are `grain` pixels across."""
    height, width = shape[:2]
    squeeze = chance.spread(0.6, 1.7)
    size = (int(height / grain * squeeze) + 2, int(width / grain / squeeze) + 2, channels)
    seeds = np.random.default_rng(chance.getrandbits(32)).standard_normal(size, np.float32)
    noise = cv2.resize(seeds, (width, height), interpolation=cv2.INTER_CUBIC)
    return np.asarray(noise.reshape(height, width, channels), np.float32)
