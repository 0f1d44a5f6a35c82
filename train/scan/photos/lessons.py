"""What each network of `seg read` is shown in one step, and how wrong its answers are."""

import math
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from chance import Chance
from glyphs import Pixels
from photos.digits import COLON, POINT
from photos.scenes import Photo, Truth, read_shards
from photos.surface import Light, Points
from photos.views import View, inputs, recoloured

# Pixels in a cell of the finder and in a slot of the reader.
STRIDE = 4

PATCH = (128, 64)
PATCHES_IN_BATCH = 20
FINDER_RADIUS = 4
# The finder looks for digits of about this height. The photo is shown to it at every second size.
FINDER_HEIGHT = 15
FOUND_HEIGHTS = (9, 24)

STRIP = (160, 40)
STRIPS_IN_BATCH = 24
READER_RADIUS = 7
READER_HEIGHT = 26


def answers(network: nn.Sequential, views: list[Light]) -> Tensor:
    return network(torch.from_numpy(np.stack(views)).permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


def surprise(scores: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(scores, truth, reduction="none")


def miss(given: Tensor, truth: Tensor) -> Tensor:
    return functional.smooth_l1_loss(given, truth, beta=0.05)


def anywhere(chance: Chance, pixels: Pixels) -> Points:
    return np.array([chance.uniform(0.2, 0.8) * pixels.shape[1], chance.random() * pixels.shape[0]])


class Finding:
    def __init__(self, shards: list[Path]) -> None:
        cv2.setNumThreads(1)
        self.close_ups, self.scenes = read_shards(shards)
        columns, rows = (np.arange(length // STRIDE) * STRIDE + (STRIDE - 1) / 2 for length in PATCH)
        self.cells = np.stack(np.meshgrid(columns, rows), axis=-1)

    def example(self, chance: Chance) -> tuple[Light, Light]:
        """The truth has, for each cell, the four answers and how much the first counts."""
        is_close = chance.odds(0.5)
        photo = chance.choice(self.close_ups if is_close else self.scenes)
        pixels = recoloured(chance, photo.pixels())
        middle = anywhere(chance, pixels)
        zoom = chance.spread(0.4, 2.2) if is_close else chance.spread(0.75, 1.3)
        if photo.rows and photo.rows[0].heights[0] < 2 * FOUND_HEIGHTS[1] and chance.odds(0.85 if is_close else 0.3):
            row = photo.rows[0]
            zoom = min(1.3, chance.spread(*FOUND_HEIGHTS) / row.heights.mean())
            middle = row.middles.mean(axis=0) + np.array([chance.gauss(0, 16), chance.gauss(0, 7)]) / zoom
        view = View.at(middle, 0, (zoom, zoom), PATCH)
        truth = np.zeros((*self.cells.shape[:2], 5), np.float32)
        truth[..., 4] = 1
        for row in photo.rows:
            self.mark(truth, row, view, pixels.shape)
        return inputs(view.of(pixels), FINDER_RADIUS), truth

    def mark(self, truth: Light, row: Truth, view: View, shape: tuple[int, ...]) -> None:
        zoom = view.matrix[0, 0]
        middles = view.places(row.middles)
        offsets = self.cells - middles[0]
        along = offsets @ row.direction
        across = offsets @ [-row.direction[1], row.direction[0]]
        places = (middles - middles[0]) @ row.direction
        height = np.interp(along, places, row.heights * zoom)
        beyond = np.maximum(-along, along - places[-1]) / (row.pitch * zoom)
        truth[(abs(across) < 0.42 * height + 1) & (beyond < 0.9) & (height < 1.5 * FOUND_HEIGHTS[1]), 4] = 0
        is_on = (abs(across) < np.maximum(0.22 * height, 2.3)) & (beyond < 0.4)
        is_on &= (height > FOUND_HEIGHTS[0] - 1) & (height < FOUND_HEIGHTS[1] + 2)
        # A row that is mostly beyond the photo's edge cannot be found there.
        first, last = view.places(np.array([[0, 0], [shape[1], shape[0]]]))
        line = self.cells[..., 1] - across
        is_on &= (self.cells[..., 0] > first[0]) & (self.cells[..., 0] < last[0])
        is_on &= (line > first[1] + 0.3 * height) & (line < last[1] - 0.3 * height)
        slope = np.full_like(height, math.atan2(row.direction[1], row.direction[0]))
        ones = np.ones_like(height)
        truth[is_on] = np.stack([ones, -across / height, np.log(height / FINDER_HEIGHT), slope, ones], axis=-1)[is_on]

    def losses(self, network: nn.Sequential, random: np.random.Generator) -> dict[str, Tensor]:
        chance = Chance(int(random.integers(1 << 62)))
        examples = [self.example(chance) for _ in range(PATCHES_IN_BATCH)]
        given = answers(network, [view for view, _ in examples])
        truth = torch.from_numpy(np.stack([truth for _, truth in examples]))
        is_on = truth[..., 0] > 0
        presence = surprise(given[..., 0], truth[..., 0]) * truth[..., 4] * (1 + truth[..., 0])
        return {"presence": 10 * presence.mean(), "place": 3 * miss(given[is_on][:, 1:], truth[is_on][:, 1:4])}


def stray_view(chance: Chance, photo: Photo, pixels: Pixels) -> View:
    """One that the finder might take by mistake: it misses every row, or is far too close for its digits."""
    middle = anywhere(chance, pixels)
    height = chance.spread(6, 50)
    for row in photo.rows:
        across = abs((middle - row.middles[0]) @ [-row.direction[1], row.direction[0]])
        if across < 0.4 * row.heights.mean() + 0.7 * height:
            height = min(height, row.heights.mean() * chance.uniform(0.2, 0.45))
    zoom = READER_HEIGHT / height
    slope = math.atan2(photo.rows[0].direction[1], photo.rows[0].direction[0]) if photo.rows else 0
    return View.at(middle, slope + chance.gauss(0, 0.03), (zoom * chance.spread(0.5, 1.2), zoom), STRIP)


class Reading:
    def __init__(self, shards: list[Path]) -> None:
        cv2.setNumThreads(1)
        self.close_ups, self.scenes = read_shards(shards)
        self.slots = np.arange(STRIP[0] // STRIDE) * STRIDE + (STRIDE - 1) / 2

    def view(self, chance: Chance, photo: Photo) -> View:
        """As the finder would place it, or as a second look would, which is more exact."""
        error = chance.choice([0.4, 0.4, 1])
        if not photo.rows:
            x, y, height, angle = photo.subject or (0, 0, READER_HEIGHT, 0)
            zoom = READER_HEIGHT / height * chance.spread(0.7, 1.3)
            return View.at(np.array([x, y]), angle, (zoom * chance.spread(0.7, 1.2), zoom), STRIP)
        row = photo.rows[0]
        height = row.heights.mean()
        zoom = READER_HEIGHT / height * math.exp(chance.gauss(0, 0.14 * error))
        pitch = READER_HEIGHT * chance.spread(0.62, 0.95)
        zoom_across = zoom if chance.odds(0.3) else min(max(pitch / row.pitch, zoom / 2.6), zoom * 1.3)
        spare = abs(STRIP[0] / zoom_across - np.linalg.norm(row.middles[-1] - row.middles[0]) - 2 * row.pitch)
        middle = (row.middles[0] + row.middles[-1]) / 2 + row.direction * chance.uniform(-0.5, 0.5) * spare
        middle[1] += chance.gauss(0, 0.11 * error) * height
        angle = math.atan2(row.direction[1], row.direction[0]) + chance.gauss(0, 0.04 * error)
        return View.at(middle, angle, (zoom_across, zoom), STRIP)

    def example(self, chance: Chance) -> tuple[Light, Light]:
        """The truth has, for each slot, the fourteen answers and how much the first counts."""
        photo = chance.choice(self.close_ups)
        is_astray = chance.odds(0.14)
        if is_astray and chance.odds(0.5):
            photo = chance.choice(self.scenes)
        pixels = recoloured(chance, photo.pixels())
        view = stray_view(chance, photo, pixels) if is_astray else self.view(chance, photo)
        truth = np.zeros((len(self.slots), 15), np.float32)
        truth[:, 14] = 1
        for row in [] if is_astray else photo.rows[:1]:
            self.mark(truth, row, view)
        return inputs(view.of(pixels), READER_RADIUS), truth

    def mark(self, truth: Light, row: Truth, view: View) -> None:
        zoom_across, zoom = np.linalg.norm(view.matrix[:, :2], axis=1)
        for index, (x, y) in enumerate(view.places(row.middles)):
            size = row.sizes[index]
            pitch = row.pitch * zoom_across * size
            distance = abs(self.slots - x)
            is_cut = not 0.55 * pitch < x < STRIP[0] - 0.55 * pitch
            truth[distance < (0.7 if is_cut else 0.33) * pitch, 14] = 0
            if is_cut:
                continue
            is_on = distance <= max(STRIDE / 2, 0.18 * pitch)
            down = (y - (STRIP[1] - 1) / 2) / READER_HEIGHT
            place = [down, math.log(row.heights[index] * zoom / READER_HEIGHT), math.log(size)]
            segments = [row.segments[index] >> bit & 1 for bit in range(7)]
            truth[is_on] = [1, 0, *place, *segments, row.marks[index] == POINT, row.marks[index] == COLON, 1]
            truth[is_on, 1] = (x - self.slots[is_on]) / READER_HEIGHT

    def losses(self, network: nn.Sequential, random: np.random.Generator) -> dict[str, Tensor]:
        chance = Chance(int(random.integers(1 << 62)))
        examples = [self.example(chance) for _ in range(STRIPS_IN_BATCH)]
        given = answers(network, [view for view, _ in examples])[:, 0]
        truth = torch.from_numpy(np.stack([truth for _, truth in examples]))
        presence = surprise(given[..., 0], truth[..., 0]) * truth[..., 14]
        is_on = truth[..., 0] > 0
        given, truth = given[is_on], truth[is_on]
        return {
            "presence": 5 * presence.mean(),
            "place": 3 * miss(given[:, 1:5], truth[:, 1:5]),
            "segments": 4 * surprise(given[:, 5:12], truth[:, 5:12]).mean(),
            "marks": 5 * surprise(given[:, 12:14], truth[:, 12:14]).mean(),
        }
