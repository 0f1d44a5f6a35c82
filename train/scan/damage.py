"""What happens to a page on its way to us: paper, watermarks, scanners, cameras and JPEG."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from chance import Chance
from company import phrase
from glyphs import CHINESE, Face, Pixels, glyph
from page import Page

Grey = NDArray[np.float32]
Matrix = NDArray[np.float64]


@dataclass
class Picture:
    """`place` takes a point of the page to the picture, where the first pixel's middle is at (0.5, 0.5)."""

    grey: Grey
    place: Matrix
    digit_height: float

    def point(self, x: float, y: float) -> Matrix:
        moved = self.place @ [x, y, 1]
        return np.asarray(moved[:2] / moved[2])


def grey(values: object) -> Grey:
    return np.asarray(values, np.float32)


def shares(pixels: Pixels) -> Grey:
    return grey(grey(pixels) / 255)


def resized(image: Grey, factor: float, how: int = cv2.INTER_AREA) -> Grey:
    return grey(cv2.resize(image, None, fx=factor, fy=factor, interpolation=how))


def clouds(chance: Chance, like: Grey, size: float) -> Grey:
    """Noise of unit strength, in blots of about that many pixels."""
    height, width = like.shape
    coarse = (math.ceil(height / size) + 1, math.ceil(width / size) + 1)
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(coarse, np.float32)
    return grey(cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC if size > 2 else cv2.INTER_NEAREST))


def artwork(chance: Chance, like: Grey, digit_height: float) -> Grey:
    """Large pale words, curves and blots, to lie behind the notes."""
    height, width = like.shape
    art = np.zeros(like.shape, np.uint8)
    for _ in range(chance.randint(1, 4)):
        size = round(digit_height * chance.spread(1, 4) / 4) * 4 + 4
        ink = glyph(Face(chance.choice(CHINESE)), phrase(chance)[:8], size, False).ink
        turn = chance.choice([0, chance.uniform(-0.6, 0.6)])
        move = [[math.cos(turn), -math.sin(turn), chance.uniform(0, width * 0.7)]]
        move.append([math.sin(turn), math.cos(turn), chance.uniform(0, height)])
        np.maximum(art, cv2.warpAffine(ink, np.array(move), (width, height)), out=art)
    for _ in range(chance.choice([0, 0, 6, 25])):
        middle = (chance.randrange(width), chance.randrange(height))
        axes = (round(chance.spread(3, 150)), round(chance.spread(3, 150)))
        pen = chance.choice([-1, 1, 2, 3, 6])
        cv2.ellipse(art, middle, axes, chance.uniform(0, 180), 0, chance.uniform(90, 360), (255,), pen, cv2.LINE_AA)
    return shares(art)


def printed(page: Page, chance: Chance) -> Picture:
    """The page on its paper, at the resolution that it was saved in."""
    scale = page.canvas.scale
    ink = shares(page.canvas.ink)
    if scale >= 17 and chance.odds(0.25):
        # Ink that spread, or type that wore.
        rough = cv2.GaussianBlur(ink, (0, 0), scale * 0.035) + clouds(chance, ink, 3) * chance.uniform(0, 0.07)
        ink = grey(np.clip((rough - chance.uniform(0.25, 0.45)) * 4 + 0.5, 0, 1) * (ink + rough > 0.15))
    height = min(scale, chance.spread(7, 19))
    if page.canvas.is_crisp:
        height = scale if chance.odds(0.65) else max(7.5, scale * chance.uniform(0.7, 1.2))
    if height != scale:
        how = cv2.INTER_AREA if height < 0.65 * scale else chance.choice([cv2.INTER_AREA, cv2.INTER_LINEAR])
        ink = resized(ink, height / scale, how)
    ink = grey(np.clip(ink, 0, 1) ** chance.spread(0.65, 1.5))
    paper = np.full(ink.shape, 1.0 if chance.odds(0.6) else chance.uniform(0.5, 1), np.float32)
    if chance.odds(0.22):
        # On grey paper it may be lighter too.
        strength = chance.choice([-1, -1, 2 if paper[0, 0] < 0.8 else -1]) * chance.uniform(0.08, 0.42)
        paper *= 1 + artwork(chance, ink, height) * strength
    if chance.odds(0.2):
        for size in (1.5, 4, 15, 60):
            paper *= 1 + clouds(chance, ink, size) * chance.uniform(0, 0.045)
    if chance.odds(0.06):
        # The other side of the leaf shows through.
        paper *= 1 - cv2.GaussianBlur(np.roll(ink[:, ::-1], 17, 0), (0, 0), 1.2) * chance.uniform(0.1, 0.3)
    if chance.odds(0.08):
        ink = np.maximum(ink, grey(np.clip(clouds(chance, ink, 2.1) * 2 - 6.3, 0, 0.8)))
    if chance.odds(0.12):
        ink *= np.clip(0.85 + 0.15 * clouds(chance, ink, chance.spread(4, 60)), 0.4, 1)
    darkness = 1.0 if chance.odds(0.6) else chance.uniform(0.6, 1)
    return Picture(grey(np.clip(paper, 0, 1) * (1 - ink * darkness)), np.diag([height, height, 1.0]), height)


def photographed(picture: Picture, chance: Chance) -> Picture:
    zoom = max(1.0, chance.uniform(9, 17) / picture.digit_height)
    height, width = picture.grey.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    turn = chance.gauss(0, 0.07)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    strays = [[chance.gauss(0, 0.022) * width, chance.gauss(0, 0.018) * height] for _ in corners]
    moved = (corners + strays) @ rotation * zoom
    moved += 12 - moved.min(axis=0)
    warp = np.asarray(cv2.getPerspectiveTransform(corners, grey(moved)), np.float64)
    size = (int(moved[:, 0].max()) + 12, int(moved[:, 1].max()) + 12)
    image = grey(cv2.warpPerspective(picture.grey, warp, size, borderValue=(chance.uniform(0.1, 0.9),)))
    image = grey(cv2.GaussianBlur(image, (0, 0), picture.digit_height * zoom * chance.spread(0.025, 0.075)))
    shadow = np.clip(clouds(chance, image, 300) * chance.spread(0.5, 8), -1, 1)
    image *= 0.72 + shadow * chance.uniform(0.03, 0.25)
    image += clouds(chance, image, 1) * chance.spread(0.003, 0.03)
    half = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    return Picture(image, half @ warp @ np.linalg.inv(half) @ picture.place, picture.digit_height * zoom)


def damaged(page: Page, chance: Chance) -> Picture:
    picture = printed(page, chance)
    if chance.odds(0.12 if page.canvas.is_crisp else 0.35):
        picture = photographed(picture, chance)
    if chance.odds(0.1):
        picture.grey = grey(1.8 * picture.grey - 0.8 * cv2.GaussianBlur(picture.grey, (0, 0), 1.2))
    pixels = np.clip(picture.grey * 255 + 0.5, 0, 255).astype(np.uint8)
    if chance.odds(0.55):
        _, file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(28, 92)])
        pixels = np.asarray(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE), np.uint8)
    picture.grey = shares(pixels)
    return picture
