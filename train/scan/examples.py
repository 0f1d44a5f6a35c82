"""Cuts rendered pages into what each network is shown, with the right answers."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from chance import Chance
from damage import Grey, Picture, damaged, grey, resized
from glyphs import Pixels
from labels import QUESTIONS, Line, Role
from page import Page

# These sizes, and `ink` below, are those of the reader in Rust.
STRIP_HEIGHT = 64
STRIP_MIDDLE = 37
DIGIT_HEIGHT = 14
SLOT = 2
CELL_HEIGHT = 4
CELL_WIDTH = 8
TILE = 32
PAPER_RANK = 0.7
DARKEST_RANK = 0.995
FAINTEST_INK = 0.3

PATCH_HEIGHT = 128
PATCH_WIDTH = 320
PAGES_IN_SHARD = 200
NO_ANSWER = -1


@dataclass
class Strip:
    """For each slot: whether a symbol is there, whether a dot is, and the answers about that symbol."""

    ink: Pixels
    presence: NDArray[np.float16]
    answers: NDArray[np.int8]


def ink(image: Grey) -> Pixels:
    """How much darker than the paper round it each pixel is, packed into a byte."""
    rows = max(1, round(image.shape[0] / TILE))
    columns = max(1, round(image.shape[1] / TILE))
    sample = cv2.resize(image, (columns * 11, rows * 11), interpolation=cv2.INTER_NEAREST)
    tiles = sample.reshape(rows, 11, columns, 11).transpose(0, 2, 1, 3).reshape(rows, columns, -1)
    paper = np.sort(tiles)[:, :, int(PAPER_RANK * 121)]
    darkness = 1 - image / np.maximum(cv2.resize(paper, image.shape[::-1]), 0.1)
    darkness /= max(FAINTEST_INK, float(np.quantile(darkness[::2, ::3], DARKEST_RANK)))
    return np.asarray(np.clip(darkness * 170 + 43.5, 0, 255), np.uint8)


def strip(picture: Picture, line: Line, chance: Chance) -> Strip:
    """A line, straightened about as well as the finder will manage."""
    start = picture.point(line.left - chance.uniform(1.5, 4), line.y)
    end = picture.point(line.right + chance.uniform(1.5, 4), line.y)
    middle = (line.left + line.right) / 2
    size = math.dist(picture.point(middle, line.y), picture.point(middle, line.y + line.size))
    step = size / DIGIT_HEIGHT * math.exp(chance.gauss(0, 0.07 if line.role == Role.NOTES else 0.12))
    along = (end - start) / math.dist(start, end)
    slots = max(4, int(math.dist(start, end) / step / SLOT))
    columns = np.arange(slots * SLOT) + 0.5
    wander = chance.gauss(0, 0.7) + chance.gauss(0, 0.8) * np.sin(
        columns / chance.uniform(40, 200) + chance.random() * 6
    )
    x = grey(columns * step)[None, :]
    y = grey((np.arange(STRIP_HEIGHT)[:, None] + 0.5 - STRIP_MIDDLE + wander) * step)
    across = grey(start[0] - 0.5 + x * along[0] - y * along[1])
    down = grey(start[1] - 0.5 + x * along[1] + y * along[0])
    image = grey(cv2.remap(picture.grey, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))

    presence = np.zeros((slots, 2), np.float16)
    answers = np.full((slots, len(QUESTIONS)), NO_ANSWER, np.int8)

    def mark(page_x: float, channel: int) -> slice:
        """Presence has a flat top, so that one slot is sure of a symbol wherever between slots it stands."""
        place = float((picture.point(page_x, line.y) - start) @ along) / step / SLOT - 0.5
        for slot in range(max(0, math.floor(place) - 1), min(slots, math.floor(place) + 3)):
            presence[slot, channel] = max(presence[slot, channel], min(1.0, 1.8 - abs(slot - place)))
        return slice(max(0, math.ceil(place - 1.2)), max(0, math.floor(place + 1.2) + 1))

    for symbol in line.symbols:
        answers[mark(symbol.x, 0)] = [symbol.answers.get(question, NO_ANSWER) for question in QUESTIONS]
    for dot in line.dots:
        mark(dot, 1)
    return Strip(ink(image), presence, answers)


def patch(picture: Picture, lines: list[Line], chance: Chance) -> tuple[Pixels, NDArray[np.float16]]:
    """A piece of a page, and for each cell: how near each role's line is, where it runs, and its size."""
    factor = min(1.3, chance.spread(4.3, 16) / picture.digit_height)
    image = ink(resized(picture.grey, factor, cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR))
    image = np.pad(image, [(0, PATCH_HEIGHT), (0, PATCH_WIDTH)], constant_values=43)
    top = chance.randint(0, max(0, image.shape[0] - 2 * PATCH_HEIGHT)) * chance.odds(0.75)
    left = chance.randint(0, max(0, image.shape[1] - 2 * PATCH_WIDTH)) * chance.odds(0.6)
    x = left + (np.arange(PATCH_WIDTH // CELL_WIDTH) + 0.5) * CELL_WIDTH
    y = top + (np.arange(PATCH_HEIGHT // CELL_HEIGHT)[:, None] + 0.5) * CELL_HEIGHT
    maps = np.zeros((5, len(y), len(x)), np.float16)
    for line in (line for line in lines if line.role <= Role.STAFF):
        start = picture.point(line.left, line.y) * factor
        end = picture.point(line.right, line.y) * factor
        size = math.dist(start, picture.point(line.left, line.y + line.size) * factor)
        offset = start[1] + (x - start[0]) * (end[1] - start[1]) / (end[0] - start[0]) - y
        inside = np.clip(np.minimum(x - start[0], end[0] - x) / CELL_WIDTH + 1, 0, 1)
        nearness = np.clip(1.6 - np.abs(offset) / max(3.0, 0.36 * size), 0, 1) * inside
        is_nearest = nearness > maps[:3].max(axis=0)
        maps[3][is_nearest] = offset[is_nearest] / CELL_HEIGHT
        maps[4][is_nearest] = math.log(size / CELL_WIDTH)
        maps[line.role] = np.maximum(maps[line.role], nearness)
    return image[top : top + PATCH_HEIGHT, left : left + PATCH_WIDTH], maps


def write_shard(file: Path) -> None:
    """Renders the pages that the file's name seeds. Their strips are joined end to end."""
    cv2.setNumThreads(1)
    strips = []
    patches = []
    for number in range(PAGES_IN_SHARD):
        chance = Chance(f"{file.stem} {number}")
        page = Page(chance)
        picture = damaged(page, chance)
        lines = [line for line in page.lines if line.y < page.canvas.ink.shape[0] / page.canvas.scale - 1]
        for line in lines:
            # Headings are short and few, so each is shown twice.
            count = {Role.NOTES: 1, Role.HEADING: 2, Role.NUMBERS: 0}.get(line.role, chance.odds(0.06))
            if line.right < page.width + 1:
                strips += [strip(picture, line, chance) for _ in range(count)]
        patches += [patch(picture, lines, chance) for _ in range(3)]
    unfinished = file.with_suffix(".part.npz")
    np.savez(
        unfinished,
        ink=np.hstack([each.ink for each in strips]),
        presence=np.vstack([each.presence for each in strips]),
        answers=np.vstack([each.answers for each in strips]),
        patches=np.stack([image for image, _ in patches]),
        maps=np.stack([maps for _, maps in patches]),
    )
    unfinished.rename(file)
