"""A sheet to draw on. Everything is measured in heights of a note's digit, and y grows downwards."""

import math

import cv2
import numpy as np

from glyphs import Face, Glyph, glyph

Point = tuple[float, float]
# OpenCV takes fractions of a pixel as this many binary places.
PLACES = 4


class Canvas:
    def __init__(self, width: float, height: float, scale: int, is_crisp: bool) -> None:
        self.ink = np.zeros((round(height * scale), round(width * scale)), np.uint8)
        self.scale = scale
        self.is_crisp = is_crisp

    def shape(self, face: Face, text: str, size: float) -> Glyph:
        return glyph(face, text, max(4, round(size * self.scale)), self.is_crisp)

    def width(self, face: Face, text: str, size: float = 1.0) -> float:
        return float(self.shape(face, text, size).ink.shape[1]) / self.scale

    def text(self, face: Face, text: str, x: float, y: float, size: float = 1.0, tone: float = 1.0) -> None:
        """Centres `text` on x, with the middle of a digit at y."""
        shape = self.shape(face, text, size)
        self.stamp(shape, x, round((y + size / 2) * self.scale) + shape.top, tone)

    def write(self, face: Face, text: str, x: float, y: float, size: float = 1.0, tone: float = 1.0) -> float:
        """Starts `text` at x, and returns where it ends."""
        width = self.width(face, text, size)
        self.text(face, text, x + width / 2, y, size, tone)
        return x + width

    def sign(self, face: Face, text: str, x: float, y: float, height: float) -> None:
        """Centres the ink of `text` on a point, at about that height."""
        natural = glyph(face, text, 40, False).ink.shape[0] / 40
        shape = self.shape(face, text, height / natural)
        self.stamp(shape, x, round(y * self.scale - shape.ink.shape[0] / 2), 1.0)

    def stamp(self, shape: Glyph, x: float, top: int, tone: float) -> None:
        tall, wide = shape.ink.shape
        left = round(x * self.scale - wide / 2)
        area = self.ink[max(0, top) : max(0, top + tall), max(0, left) : max(0, left + wide)]
        ink = shape.ink[max(0, -top) :, max(0, -left) :][: area.shape[0], : area.shape[1]]
        np.maximum(area, ink if tone == 1 else (ink * tone).astype(np.uint8), out=area)

    def box(self, left: float, top: float, width: float, height: float, tone: float = 1.0) -> None:
        x = max(0, round(left * self.scale))
        y = max(0, round(top * self.scale))
        area = self.ink[y : y + max(1, round(height * self.scale)), x : x + max(1, round(width * self.scale))]
        np.maximum(area, round(255 * tone), out=area)

    def rule(self, left: float, right: float, y: float, weight: float, tone: float = 1.0) -> None:
        self.box(left, y - weight / 2, right - left, weight, tone)

    def post(self, x: float, top: float, bottom: float, weight: float, tone: float = 1.0) -> None:
        self.box(x - weight / 2, top, weight, bottom - top, tone)

    def dot(self, x: float, y: float, diameter: float) -> None:
        if self.is_crisp and diameter * self.scale < 3.5:
            diameter = max(diameter, 1.6 / self.scale)
            self.box(x - diameter / 2, y - diameter / 2, diameter, diameter)
            return
        turns = [step * math.tau / 10 for step in range(10)]
        radius = max(0.5, diameter * self.scale / 2 - 0.5) / self.scale
        self.fill([(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns])

    def path(self, points: list[Point], weight: float) -> None:
        thickness = max(1, round(weight * self.scale - 0.5))
        cv2.polylines(self.ink, [self.pixels(points)], False, (255,), thickness, self.edge(), PLACES)

    def fill(self, points: list[Point]) -> None:
        cv2.fillPoly(self.ink, [self.pixels(points)], (255,), self.edge(), PLACES)

    def edge(self) -> int:
        return int(cv2.LINE_8 if self.is_crisp else cv2.LINE_AA)

    def pixels(self, points: list[Point]) -> np.typing.NDArray[np.int32]:
        return np.asarray(((np.array(points) * self.scale - 0.5) * (1 << PLACES)).round(), np.int32)
