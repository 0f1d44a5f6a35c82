"""A display in its housing: LEDs behind a filter, or a liquid crystal."""

from dataclasses import dataclass

import cv2
import numpy as np

from chance import Chance
from glyphs import SANS, Face, Pixels
from photos.clutter import LAMP_COLOURS
from photos.digits import Row, Style
from photos.surface import (
    WORDS,
    Light,
    Pose,
    any_colour,
    any_words,
    blurred,
    box,
    clouds,
    coarse,
    disc,
    standing_out,
)

# Linear light. A camera sees some of each LED in its other channels, which is why a bright one has a pale core.
LED_COLOURS = {(1, 0, 0): 10, (0, 1, 0): 3, (1, 0.4, 0): 1.5, (0.9, 1, 0): 1, (0, 0.15, 1): 1.5, (0, 1, 0.8): 1}
# The least difference, of 255, between lit segments and their surroundings.
FAINTEST = 5
WHITE = (0.9, 0.95, 1)
BACKLIGHTS = [(0, 1, 0.02), (0, 1, 0.2), (0.3, 1, 0), (1, 0.35, 0), (1, 0.8, 0), (0.05, 0.3, 1), (0.5, 0.65, 1)]
GLASSES = [(1, 1, 1), (0.85, 1, 0.8), (0.9, 1, 0.7), (0.8, 0.95, 1), (1, 0.9, 0.75)]


@dataclass
class Placed:
    row: Row
    pose: Pose


def share(fine: Pixels) -> Light:
    return np.asarray(coarse(fine)[..., None] * np.float32(1 / 255), np.float32)


def tint(chance: Chance, colour: tuple[float, ...], spread: float) -> Light:
    return np.array([value * chance.spread(1 / spread, spread) for value in colour], np.float32)


class Device:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.is_led = chance.odds(0.42)
        self.style = Style(chance, self.is_led)
        self.is_off = chance.odds(0.06)
        self.row = self.style.row(chance, self.is_led, self.is_off)
        self.rows: list[Placed] = []

    def draw(self, paint: Pixels, pose: Pose, height: float) -> None:
        """Paints the housing, and keeps the window and the segments for `shine`. `height` is a digit's, in pixels."""
        chance = self.chance
        self.height = height
        self.rows = [Placed(self.row, pose)]
        self.window, self.lit, self.unlit = (np.zeros(paint.shape[:2], np.uint8) for _ in range(3))
        half = self.row.half_width
        left, right = (half + chance.spread(0.1, 2.5) for _ in range(2))
        above, below = (0.5 + chance.spread(0.07, 0.9) for _ in range(2))
        if chance.odds(0.12) and not self.is_off:
            below = self.add_row(pose, half)
        else:
            self.add_legends(pose, half, right, above, below)
        self.draw_housing(paint, pose, (-left, -above, right, below))
        pose.fill(self.window, box(-left, -above, right, below), 255)
        unevenness = chance.choice([0, 0, 0.15, 0.5 if self.is_led else 0.3])
        for placed in self.rows:
            for shape in placed.row.unlit:
                placed.pose.fill(self.unlit, shape, 255)
            for shapes in placed.row.lit:
                strength = 255 * (1 - unevenness * chance.random())
                for shape in shapes:
                    placed.pose.fill(self.lit, shape, strength * (1 - unevenness * chance.random() / 3))

    def add_row(self, pose: Pose, half: float) -> float:
        """A second row of digits under the first. Returns where the window then ends."""
        row = self.style.row(self.chance, self.is_led)
        size = min(self.chance.uniform(0.5, 1.1), (half + 0.05) / row.half_width)
        y = 0.5 + self.chance.uniform(0.2, 0.7) + size / 2
        moved = np.array([[size, 0, half - size * row.half_width], [0, size, y], [0, 0, 1]])
        self.rows.append(Placed(row, Pose(pose.matrix @ moved)))
        return y + size / 2 + self.chance.spread(0.1, 0.5)

    def add_legends(self, pose: Pose, half: float, right: float, above: float, below: float) -> None:
        """Units, words and lamps that are lit as the digits are."""
        chance = self.chance
        face = Face(chance.choice(SANS))
        odds = 0.2 if self.is_led else 0.6
        if right - half > 0.4 and chance.odds(odds):
            size = chance.uniform(0.25, 0.6)
            place = (half + chance.uniform(0.12, 0.4), chance.uniform(-0.6, 0.6 - size), size)
            pose.write(self.lit, (face, chance.choice(WORDS[:3] * 4 + WORDS)), place, 255)
        last = self.row.digits[-1]
        if last.size < 0.65 and chance.odds(0.45):
            place = (last.x - 0.25, chance.uniform(-0.6, -0.48), (0.9 - last.size) * chance.uniform(0.6, 0.95))
            pose.write(self.lit, (face, chance.choice(WORDS[:3] * 4 + WORDS)), place, 255)
        for room, side in ((above, -1), (below, 1)):
            if room > 0.75 and chance.odds(odds):
                size = chance.uniform(0.15, min(0.45, room - 0.55))
                y = side * (0.5 + chance.uniform(0.08, 0.2) + size / 2) - size / 2
                for _ in range(chance.randint(1, 3)):
                    pose.write(self.lit, any_words(chance), (chance.uniform(-half - 1, half), y, size), 255)
        if chance.odds(odds / 3):
            x = -half - chance.uniform(0.45, 0.8)
            for y in chance.sample([-0.5, -0.12, 0.26], chance.randint(1, 3)):
                if chance.odds(0.6):
                    is_boxed = chance.odds(0.4)
                    if is_boxed:
                        pose.fill(self.lit, box(x - 0.1, y - 0.03, x + 0.3, y + 0.31), 255)
                    pose.write(self.lit, (face, chance.choice("RYBLTPI123")), (x, y, 0.28), 0 if is_boxed else 255)
                else:
                    pose.fill(self.lit, disc(x + 0.1, y + 0.1, chance.uniform(0.06, 0.14), chance.choice([3, 10])), 255)

    def draw_housing(self, paint: Pixels, pose: Pose, window: tuple[float, float, float, float]) -> None:
        chance = self.chance
        left, top, right, bottom = window
        colour = any_colour(chance)
        margin = chance.spread(0.3, 4)
        pose.fill(paint, box(left - margin, top - margin, right + margin, bottom + margin), colour)
        for _ in range(chance.randint(0, 4)):
            size = chance.spread(0.2, 0.9)
            y = chance.choice([top - size - chance.spread(0.1, 0.7), bottom + chance.spread(0.1, 0.7)])
            x = chance.uniform(left - 1, right)
            if chance.odds(0.75):
                pose.write(paint, any_words(chance), (x, y, size), standing_out(chance, colour))
            else:
                pose.fill(paint, disc(x, y + size / 2, size / 2), chance.choice(LAMP_COLOURS))
        for rim in sorted((chance.spread(0.03, 0.3) for _ in range(chance.randint(0, 2))), reverse=True):
            pose.fill(paint, box(left - rim, top - rim, right + rim, bottom + rim), any_colour(chance))
        # The edge of the glass may show as a line inside the window, which is easily taken for a 1.
        if not self.is_led and right - self.row.half_width > 0.3 and chance.odds(0.2):
            x = chance.uniform(self.row.half_width + 0.2, right)
            pose.fill(self.lit, box(x, top, x + chance.spread(0.03, 0.15), bottom), 255)

    def is_visible(self, photo: Pixels) -> bool:
        """Whether its lit segments can be seen at all. If those that cannot were taught, any smudge would be read."""
        lit = coarse(self.lit)
        if self.is_off or not lit.any():
            return self.is_off
        near = cv2.dilate(lit, np.ones((5, 5), np.uint8)) > 0
        inside, around = photo[lit > lit.max() // 2], photo[near & (lit == 0)]
        return len(around) > 0 and abs(inside.mean(axis=0) - around.mean(axis=0)).max() > FAINTEST

    def shine(self, scene: Light) -> Light:
        """The scene in linear light, with the display in it."""
        window = share(self.window)
        lit = share(self.lit) * window
        unlit = share(self.unlit)
        if self.is_led:
            return self.as_leds(scene, window, lit, unlit)
        return np.asarray(scene + window * (self.as_crystal(window, lit, unlit) - scene), np.float32)

    def as_leds(self, scene: Light, window: Light, lit: Light, unlit: Light) -> Light:
        chance = self.chance
        pure = WHITE if chance.odds(0.08) else chance.weighted(LED_COLOURS)
        leak = chance.spread(0.01, 0.15)
        colour = tint(chance, pure, 1.2) + tint(chance, (leak,) * 3, 2.5)
        power = chance.spread(0.25, 2.5) if chance.odds(0.6) else chance.spread(2, 20)
        seen = min(power, 1.0)
        filtered = chance.choice([0, 0.5, 0.95])
        ground = (filtered * colour + (1 - filtered) * tint(chance, (1, 1, 1), 1.3)) * seen * chance.spread(0.004, 0.2)
        is_plain_white = pure == WHITE or chance.odds(0.4)
        ghost = (colour if is_plain_white else tint(chance, (1, 1, 1), 1.2)) * seen
        ghost *= 0 if chance.odds(0.2) else chance.spread(0.01, 0.14 if is_plain_white else 0.33)
        # Where the lit segments are far past white, even a faint glow is as red as can be.
        ghost += colour * power * chance.choice([0, 0, chance.spread(0.005, 0.06)])
        face = ground + unlit * ghost + self.reflections(window.shape, seen * chance.spread(0.003, 0.12))
        if chance.odds(0.3):
            face *= 1 - lit
        emitted = lit[..., 0]
        glow = emitted.copy()
        if chance.odds(0.85):
            glow += blurred(emitted, self.height * chance.spread(0.02, 0.07)) * chance.spread(0.1, 0.8)
            glow += blurred(emitted, self.height * chance.spread(0.1, 0.6)) * chance.spread(0.02, 0.6)
        return np.asarray(scene + window * (face - scene) + glow[..., None] * (colour * power), np.float32)

    def as_crystal(self, window: Light, lit: Light, unlit: Light) -> Light:
        chance = self.chance
        if chance.odds(0.45):
            ground = tint(chance, chance.choice(BACKLIGHTS), 1.3) + chance.spread(0.003, 0.3)
            ground *= chance.spread(0.1, 1.3)
        else:
            ground = tint(chance, chance.choice(GLASSES), 1.12) * chance.spread(0.012, 0.8)
        contrast = chance.uniform(0.5, 0.98) if chance.odds(0.62) else chance.spread(0.13, 0.55)
        dark = lit * (1 + 0.18 * clouds(chance, lit.shape, self.height * 2)).clip(0.5, 1.02)
        if chance.odds(0.35):
            dark += unlit * chance.spread(0.04, 0.3)
        if chance.odds(0.3):
            # The segments cast a shadow on the reflector behind them.
            shift = (round(chance.gauss(0, 0.04) * self.height), round(chance.uniform(0, 0.08) * self.height))
            shadow = np.roll(blurred(lit[..., 0], 0.03 * self.height), shift, (1, 0))[..., None]
            dark = np.maximum(dark, shadow * chance.uniform(0.1, 0.5))
        ink = ground * (1 - contrast)
        if chance.odds(0.4):
            # What little comes from a segment is the room's light, which has not the backlight's colour.
            ink = ink + tint(chance, (1, 0.9, 1), 1.4) * ground.max() * contrast * chance.uniform(0.03, 0.5)
        if chance.odds(0.08):
            ground, ink = ink, ground + chance.random() * ground.max()
        face = ground + dark * (ink - ground)
        face *= np.exp(clouds(chance, lit.shape, self.height * chance.spread(1.5, 6)) * chance.uniform(0, 0.4))
        if chance.odds(0.5):
            offset = np.array([[1, 0, chance.gauss(0, 0.15)], [0, 1, chance.gauss(0.08, 0.15)]])
            offset[:, 2] *= self.height
            moved = cv2.warpAffine(window, offset, window.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            sunlit = np.asarray(moved, np.float32)
            face *= (
                1 - chance.uniform(0.2, 0.8) * (1 - blurred(sunlit, self.height * chance.spread(0.02, 0.3)))[..., None]
            )
        strength = float(abs(ink - ground).max()) * chance.spread(0.03, 1.0)
        return np.asarray(face + self.reflections(lit.shape, strength), np.float32)

    def reflections(self, shape: tuple[int, ...], strength: float) -> Light:
        """The room, as the glass mirrors it: soft colours, and the hard edges of windows and people."""
        chance = self.chance
        mirrored = np.zeros((*shape[:2], 3), np.float32)
        for _ in range(chance.randint(0, 3)):
            field = clouds(chance, shape, self.height * chance.spread(0.35, 4)) - chance.uniform(0, 1.3)
            patches = (field * chance.spread(0.5, 12)).clip(0, 1)
            patches *= (clouds(chance, shape, self.height * 3) + 0.5).clip(0, 1.3)
            mirrored += patches * tint(chance, (strength,) * 3, chance.choice([1.1, 1.8]))
        return mirrored
