"""Whole photos with their answers: close-ups of one display, and wider scenes with a few or none."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from chance import Chance
from glyphs import Pixels
from photos.camera import LINEAR, photograph, saved
from photos.clutter import decoy
from photos.device import Device, Placed
from photos.surface import FINE, Points, Pose, any_colour, box, coarse

CLOSE_UPS_IN_SHARD = 1500
SCENES_IN_SHARD = 200
SCENE_SIZE = (256, 192)
LARGEST_FOUND = 34


@dataclass
class Truth:
    """One row of digits, with an entry for each that is lit. Lengths are in pixels."""

    middles: Points
    heights: Points
    segments: list[int]
    marks: list[int]
    # The digits' heights as shares of the row's.
    sizes: Points
    pitch: float
    # Of length 1, along the row.
    direction: Points


@dataclass
class Photo:
    jpeg: bytes
    rows: list[Truth]
    # Where a close-up has its digits, or what stands in their place: x, y, height and angle.
    subject: tuple[float, float, float, float] | None = None

    def pixels(self) -> Pixels:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB), np.uint8)


def truth(placed: Placed) -> Truth:
    digits = [digit for digit in placed.row.digits if digit.segments]
    flat = np.array([[digit.x, 0] for digit in digits])
    middles = placed.pose.pixels(flat)
    along = (placed.pose.pixels(flat + [placed.row.pitch, 0]) - middles).mean(axis=0)
    pitch = float(np.linalg.norm(along))
    direction = along / pitch
    upright = placed.pose.pixels(flat + [0, 0.5]) - placed.pose.pixels(flat - [0, 0.5])
    heights = upright @ [-direction[1], direction[0]]
    segments = [digit.segments for digit in digits]
    marks = [digit.mark for digit in digits]
    return Truth(middles, heights, segments, marks, np.array([each.size for each in digits]), pitch, direction)


def truths(devices: list[Device]) -> list[Truth]:
    return [truth(placed) for device in devices if not device.is_off for placed in device.rows]


def blank(chance: Chance, width: int, height: int) -> Pixels:
    paint = np.empty((height * FINE, width * FINE, 3), np.uint8)
    cv2.rectangle(paint, (0, 0), (width * FINE, height * FINE), any_colour(chance), -1)
    return paint


def taken(chance: Chance, paint: Pixels, devices: list[Device], height: float) -> bytes | None:
    """Nothing if a display cannot be seen in it."""
    light = np.asarray(cv2.LUT(coarse(paint), LINEAR), np.float32)
    for device in devices:
        light = device.shine(light)
    photo = photograph(chance, light, min(height, LARGEST_FOUND))
    return saved(chance, photo) if all(device.is_visible(photo) for device in devices) else None


def close_up(chance: Chance) -> Photo:
    """It may be cropped right to the digits, as the pictures that people have cut out for another program are."""
    device = Device(chance)
    height = chance.spread(15, 34)
    half = device.row.half_width
    pose = Pose.any(chance, 0, 0, height, half)
    is_cropped = chance.odds(0.45)
    sides = [chance.spread(0.04, 1.2) if is_cropped else 1.6 for _ in range(2)]
    ends = [chance.spread(0.08, 0.55) - 0.1 if is_cropped else 0.55 for _ in range(2)]
    corners = pose.pixels(box(-half - sides[0], -0.5 - ends[0], half + sides[1], 0.5 + ends[1]))
    corner = corners.min(axis=0)
    pose = Pose(np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]]) @ pose.matrix)
    width, tall = np.maximum(corners.max(axis=0) - corner, 12).astype(int)
    paint = blank(chance, width, tall)
    angle = float(np.arctan2(pose.matrix[1, 0], pose.matrix[0, 0]))
    if chance.odds(0.11):
        decoy(chance, paint, pose, tuple(paint[0, 0].tolist()))
        devices = []
    else:
        device.draw(paint, pose, height)
        devices = [device]
    jpeg = taken(chance, paint, devices, height)
    return Photo(jpeg, truths(devices), (-corner[0], -corner[1], height, angle)) if jpeg else close_up(chance)


def scene(chance: Chance) -> Photo:
    width, tall = SCENE_SIZE
    paint = blank(chance, width, tall)
    ground = tuple(paint[0, 0].tolist())
    for _ in range(chance.randint(3, 14)):
        size = chance.spread(6, 45)
        decoy(chance, paint, Pose.any(chance, chance.uniform(0, width), chance.uniform(0, tall), size, 3), ground)
    devices = []
    # The finder sees each display at sizes that are far too large as well, and must find nothing in its parts.
    height = chance.spread(9, 25) if chance.odds(0.75) else chance.spread(40, 150)
    # Two displays keep to their own halves, and are small enough not to cover each other.
    for y in chance.choice([[], [0.5], [0.5], [0.5]] + [[0.2, 0.8]] * 3 * (height < 15)):
        device = Device(chance)
        pose = Pose.any(chance, width * chance.uniform(0.35, 0.65), tall * y, height, device.row.half_width)
        device.draw(paint, pose, height)
        devices.append(device)
    jpeg = taken(chance, paint, devices, height)
    return Photo(jpeg, truths(devices)) if jpeg else scene(chance)


def write_shard(file: Path) -> None:
    cv2.setNumThreads(1)
    chance = Chance(file.name)
    close_ups = [close_up(chance) for _ in range(CLOSE_UPS_IN_SHARD)]
    scenes = [scene(chance) for _ in range(SCENES_IN_SHARD)]
    file.write_bytes(pickle.dumps((close_ups, scenes)))


def read_shards(files: list[Path]) -> tuple[list[Photo], list[Photo]]:
    """The close-ups and the scenes."""
    shards = [pickle.loads(file.read_bytes()) for file in files]
    return [photo for close_ups, _ in shards for photo in close_ups], [
        photo for _, scenes in shards for photo in scenes
    ]
