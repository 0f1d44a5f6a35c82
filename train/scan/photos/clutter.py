"""What stands round a display and must be left alone: print, lamps, vents, buttons and the room."""

import math

import numpy as np

from chance import Chance
from glyphs import Pixels
from photos.surface import Colour, Pose, any_colour, any_words, box, disc, standing_out

LAMP_COLOURS: list[Colour] = [(255, 30, 30), (255, 60, 20), (40, 255, 60), (255, 190, 20), (60, 110, 255), (255,) * 3]


def print_at(chance: Chance, fine: Pixels, pose: Pose, left: float, ground: Colour) -> None:
    """A line of print in the very place and size of a row of digits."""
    colour = chance.choice(LAMP_COLOURS) if chance.odds(0.25) else standing_out(chance, ground)
    while left < 2:
        left += pose.write(fine, any_words(chance), (left, -0.5, 1), colour) + chance.uniform(0.3, 2)


def repeated(chance: Chance, fine: Pixels, pose: Pose, left: float, ground: Colour) -> None:
    """Slots, bars, lamps, keys or window panes, in rows."""
    kind = chance.weighted({"slots": 4, "barcode": 1, "lamps": 3, "frames": 3, "louvres": 1})
    colour = standing_out(chance, ground)
    rows = chance.choice([1, 1, 2, 2, 3, 5])
    height = chance.choice([1, 0.5, chance.spread(0.3, 2)])
    step = chance.spread(0.25, 1.0) if kind in ("slots", "barcode") else height * chance.uniform(0.6, 1.8)
    fill = chance.uniform(0.2, 0.6) if kind == "slots" else chance.uniform(0.6, 0.92)
    row_step = height * chance.uniform(1.05, 1.5)
    line = chance.spread(0.03, 0.14)
    # One or two bars alone may well be ones.
    for column in range(chance.randint(6, 16) if kind in ("slots", "barcode") else chance.randint(2, 9)):
        for row in range(rows):
            x = left + column * step
            y = row * row_step - min(0.5, height / 2)
            if kind == "lamps":
                radius = min(step * fill, height) / 2
                pose.fill(fine, disc(x, y + height / 2, radius, 14), chance.choice([colour, *LAMP_COLOURS[:4]]))
                pose.fill(fine, disc(x, y + height / 2, radius * fill * 0.8), chance.choice([(255, 240, 90), colour]))
            elif kind == "louvres":
                pose.fill(fine, box(x, y, x + step * 1.01, y + height * 0.3), colour)
            else:
                width = step * (chance.uniform(0.1, 0.8) if kind == "barcode" else fill)
                pose.fill(fine, box(x, y, x + width, y + height), colour)
                if kind == "frames" and column + row:
                    pose.fill(fine, box(x + line, y + line, x + width - line, y + height - line), any_colour(chance))


def leaves(chance: Chance, fine: Pixels, pose: Pose, left: float, ground: Colour) -> None:
    """Shapes and wires of every size, which is what a room comes to."""
    for _ in range(chance.randint(3, 30)):
        size = chance.spread(0.1, 3)
        shape = chance.choice([box(-1, -1, 1, 1), disc(0, 0, 1, chance.choice([3, 5, 14]))])
        shape = shape * [size, chance.choice([size * chance.spread(0.3, 2), chance.spread(0.02, 0.1)])]
        angle = chance.choice([0, math.pi / 2, chance.uniform(0, math.pi)])
        turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        colour = chance.choice([any_colour(chance), any_colour(chance), ground])
        pose.fill(fine, shape @ turn + [chance.uniform(left, -left), chance.gauss(0, 1.2)], colour)


def decoy(chance: Chance, fine: Pixels, pose: Pose, ground: Colour) -> None:
    """Something round the surface's origin that is no display."""
    left = -chance.uniform(1, 4)
    if chance.odds(0.45):
        ground = any_colour(chance)
        margin = chance.spread(0.1, 0.9)
        pose.fill(fine, box(left - margin, -0.5 - margin, chance.uniform(2, 6), 0.5 + margin), ground)
    chance.weighted({print_at: 5, repeated: 3, leaves: 2})(chance, fine, pose, left, ground)
