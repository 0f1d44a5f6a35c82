"""What a display shows, and the shapes of its segments. A row of digits runs from -0.5 to 0.5 in height."""

from dataclasses import dataclass, field

import numpy as np

from chance import Chance
from photos.surface import Points, box, disc

# Bits are gfedcba.
NUMERALS = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F]
LETTERS = [0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71] * 2 + [0x76, 0x38, 0x73, 0x3E, 0x54, 0x5C, 0x50, 0x78, 0x63, 0x6E, 0x40]
MINUS = 0x40
NO_MARK, POINT, COLON = range(3)


@dataclass
class Digit:
    segments: int
    mark: int = NO_MARK
    # Its middle, and its height as a share of the row's. A small one stands on the baseline.
    x: float = 0
    size: float = 1


def any_digits(chance: Chance) -> list[Digit]:
    count = chance.weighted({1: 1, 2: 3, 3: 5, 4: 7, 5: 4, 6: 5, 7: 2, 8: 2})
    kind = chance.weighted({"number": 16, "time": 2.5, "letters": 2, "scrambled": 2})
    numerals = NUMERALS.copy()
    numerals[7] = 0x27 if chance.odds(0.25) else 0x07
    numerals[9] = 0x67 if chance.odds(0.15) else 0x6F
    choices = numerals + numerals[:2] + (LETTERS if kind == "letters" else [])
    digits = [Digit(chance.randint(1, 127) if kind == "scrambled" else chance.choice(choices)) for _ in range(count)]
    if kind == "time" and count >= 4:
        for digit in digits[1:-2:2]:
            digit.mark = COLON
        if count == 8 and chance.odds(0.7):
            digits = [Digit(MINUS if place in (2, 5) else digit.segments) for place, digit in enumerate(digits)]
        return digits
    if kind == "scrambled":
        for digit in digits:
            digit.mark = POINT if chance.odds(0.3) else NO_MARK
        return digits
    leading = chance.randrange(count // 2 + 1) if chance.odds(0.45) else 0
    filler = chance.choice([0, 0, NUMERALS[0]])
    for digit in digits[:leading]:
        digit.segments = filler
    if count - leading > 1 and chance.odds(0.1):
        digits[leading].segments = MINUS
    if count > 4 and chance.odds(0.06):
        digits[chance.randint(1, count - 2)].segments = chance.choice([0, MINUS])
    pointed = digits[chance.randint(leading, count - 1) if chance.odds(0.2) else max(0, count - chance.randint(2, 3))]
    if pointed.segments and chance.odds(0.6):
        pointed.mark = POINT
    if all(digit.segments in (0, MINUS) for digit in digits):
        digits[-1].segments = chance.choice(numerals)
    return digits


def bar(corners: list[tuple[float, float]], gap: float, axis: int) -> Points:
    """A segment, drawn back from its neighbours at both ends."""
    points = np.array(corners)
    along = points[:, axis]
    along -= np.sign(along - along.mean()) * gap
    return points


def mitred(chance: Chance, width: float, stroke: float, gap: float) -> list[Points]:
    """Segments that meet at slanting cuts, from hexagons to trapezia."""
    tip = stroke * chance.choice([0, 0.25, 0.35, 0.5, 0.5])
    chamfer = min(width / 2 - gap - 0.02, max(2 * tip, tip * chance.uniform(1.5, 3.2)))
    waist = stroke * chance.choice([0, 0.25, 0.5, 0.5])
    half = stroke / 2
    end = [(stroke, stroke), (tip, tip), (chamfer, 0.0)]
    top = bar(end + [(width - x, y) for x, y in reversed(end)], gap, 0)
    upper = bar([(y, x) for x, y in end] + [(0, 0.5 - waist), (waist, 0.5), (stroke, 0.5 - half)], gap, 1)
    end = [(stroke, 0.5 + half), (waist, 0.5), (stroke, 0.5 - half)]
    return mirrored(top, upper, bar(end + [(width - x, y) for x, y in reversed(end)], gap, 0), width)


def blocks(chance: Chance, width: float, stroke: float, gap: float) -> list[Points]:
    """Oblong segments, of which the upright ones, the level ones or none reach into the corners."""
    level_inset, upright_inset = chance.choice([(stroke + gap, 0), (0, stroke + gap), (stroke, stroke)])
    top = box(level_inset, 0, width - level_inset, stroke)
    upper = box(0, upright_inset, stroke, 0.5 - max(gap, upright_inset * chance.choice([0, 0.5])))
    return mirrored(top, upper, box(stroke + gap, 0.5 - stroke / 2, width - stroke - gap, 0.5 + stroke / 2), width)


def mirrored(top: Points, upper_left: Points, middle: Points, width: float) -> list[Points]:
    def across(shape: Points) -> Points:
        return np.asarray(shape * [-1, 1] + [width, 0])

    def down(shape: Points) -> Points:
        return np.asarray(shape * [1, -1] + [0, 1])

    return [top, across(upper_left), down(across(upper_left)), down(top), down(upper_left), upper_left, middle]


def dotted(chance: Chance, width: float, stroke: float) -> list[list[Points]]:
    """Segments that are rows of lamps."""
    rows = chance.choice([1, 1, 2, 3]) if stroke > 0.11 else 1
    step = chance.uniform(0.07, 0.12) if rows == 1 else stroke / rows
    radius = step * chance.uniform(0.28, 0.46)
    segments = []
    for shape in blocks(chance, width, stroke, 0.01):
        low, high = shape.min(axis=0), shape.max(axis=0)
        counts = np.maximum(1, ((high - low) / step).round().astype(int))
        counts[counts.argmin()] = rows
        xs, ys = (low[axis] + (np.arange(counts[axis]) + 0.5) * (high - low)[axis] / counts[axis] for axis in (0, 1))
        segments.append([disc(x, y, radius, 6) for x in xs for y in ys])
    return segments


@dataclass
class Row:
    digits: list[Digit]
    pitch: float
    half_width: float = 0
    # The shapes of each digit that are lit, and all the others.
    lit: list[list[Points]] = field(default_factory=list)
    unlit: list[Points] = field(default_factory=list)


class Style:
    def __init__(self, chance: Chance, is_led: bool) -> None:
        self.width = chance.uniform(0.42, 0.66)
        self.stroke = min(chance.spread(0.055, 0.19), self.width * 0.32)
        self.slant = 0 if chance.odds(0.25) else chance.uniform(0.04, 0.21)
        self.space = chance.spread(0.1, 0.42)
        gap = 0 if chance.odds(0.12) else chance.spread(0.012, 0.05)
        if is_led and chance.odds(0.14):
            self.segments = dotted(chance, self.width, self.stroke)
        else:
            shapes = (blocks if chance.odds(0.18) else mitred)(chance, self.width, self.stroke, gap)
            self.segments = [[shape] for shape in shapes]
        self.dot = max(0.04, self.stroke * chance.uniform(0.45, 0.8))
        self.dot_corners = chance.choice([4, 10, 10])
        # From the digit's side to the middle of its point, as a share of the space, and how far that hangs down.
        self.dot_across = chance.uniform(0.35, 0.65)
        self.dot_drop = chance.choice([0, 0, chance.uniform(0, 0.13)])
        self.point_room = max(0.0, 2.4 * self.dot - self.space) * chance.uniform(0.3, 1.2)
        self.colon_room = chance.choice([self.point_room, chance.uniform(0.1, 0.5)])
        self.colon_height = chance.uniform(0.13, 0.26)

    def marks(self, mark: int, x: float) -> list[Points]:
        heights = [-self.colon_height, self.colon_height] if mark == COLON else [0.5 - self.dot + self.dot_drop]
        if self.dot_corners == 4:
            return [box(x - self.dot, y - self.dot, x + self.dot, y + self.dot) for y in heights]
        return [disc(x, y, self.dot * 1.1) for y in heights]

    def row(self, chance: Chance, is_led: bool, is_off: bool = False) -> Row:
        """With its middle at the origin."""
        digits = [Digit(0) if is_off else digit for digit in any_digits(chance)]
        if len(digits) > 2 and chance.odds(0.04 if is_led else 0.27):
            size = chance.uniform(0.4, 0.75)
            for digit in digits[-chance.choice([1, 1, 1, 1, 2]) :]:
                digit.size = size
        row = Row(digits, self.width + self.space)
        x = 0.0
        for digit in digits:
            width = self.width * digit.size
            digit.x = x + width / 2
            lit: list[Points] = []
            for bit, shapes in enumerate(self.segments):
                placed = [shape * digit.size + [x, 0.5 - digit.size] for shape in shapes]
                (lit if digit.segments >> bit & 1 else row.unlit).extend(placed)
            space = self.space + [0, self.point_room, self.colon_room][digit.mark]
            marks = self.marks(digit.mark, x + width + space * (0.5 if digit.mark == COLON else self.dot_across))
            (lit if digit.mark else row.unlit).extend(marks)
            row.lit.append(lit)
            x += width + space
        row.half_width = (x - self.space) / 2
        for digit in digits:
            digit.x -= row.half_width
        for shape in [*row.unlit, *(shape for lit in row.lit for shape in lit)]:
            shape[:, 0] -= row.half_width + self.slant * shape[:, 1]
        return row
