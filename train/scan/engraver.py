"""Draws one row of notes, and says what stands where."""

import math
from dataclasses import replace
from itertools import groupby, takewhile

from canvas import Canvas
from chance import Chance
from glyphs import MUSIC, Face
from headings import accidental, metre
from labels import ALONE, SIGNS, Kind, Line, Role, Symbol
from music import Composer, Item
from style import Style

WIDTHS = {Kind.BAR: 0.1, Kind.DOUBLE_BAR: 0.5, Kind.REPEAT_START: 0.9, Kind.REPEAT_END: 0.9, Kind.REPEAT_BOTH: 1.4}


class Engraver:
    def __init__(self, canvas: Canvas, style: Style, chance: Chance) -> None:
        self.canvas = canvas
        self.style = style
        self.chance = chance
        self.composer = Composer(chance, style.ornaments)
        self.y = 0.0

    def compose(self, left: float, right: float) -> list[Item]:
        """Bars that fill the space, each item with its place."""
        style = self.style
        opening = self.chance.weighted({0: 20, Kind.REPEAT_START: 2, Kind.METRE: 1})
        opening = opening or (Kind.BAR if style.opens_with_bar else 0)
        items = [Item(opening)] if opening else []
        while True:
            bar = self.composer.bar()
            if self.space(items + bar, 0) * style.airiness > right - left and len(items) > 1:
                break
            items += bar
        end = self.space(items, left)
        if style.airiness > 1 or self.chance.odds(0.6):
            for item in items:
                item.x = left + (item.x - left) * min(1.35 * style.airiness, max(1.0, (right - left) / (end - left)))
        items = [item for item in items if item.x < right + 0.5]
        return items if style.closes_with_bar or len(items) < 3 else items[:-1]

    def space(self, items: list[Item], x: float) -> float:
        style = self.style
        for before, item in zip([None, *items], items, strict=False):
            item.width = self.width(item)
            if before:
                gap = style.gap * (0.7 if before.underlines > 1 else 1)
                gap += style.beat_gap * (before.beat != item.beat or not before.underlines)
                gap = style.bar_gap if before.is_bar or item.is_bar else gap
                gap = min(gap, 0.35) if before.kind == Kind.OPEN or item.kind == Kind.CLOSE else gap
                x += gap + style.unevenness * self.chance.random() ** 2
                x += before.dots * (style.lengthener_gap + style.lengthener) + 0.5 * item.graces * (style.gap < 0.6)
            x += 0.55 * style.accidental_size * bool(item.accidental and not style.accidental_is_above)
            item.x = x + item.width / 2
            x += item.width
        return x

    def width(self, item: Item) -> float:
        if item.is_note:
            return max(0.5, self.canvas.width(self.style.digits, "5"))
        if item.is_bar:
            return WIDTHS[Kind(item.kind)]
        return {Kind.DASH: self.style.dash_length, Kind.METRE: 1.3}.get(Kind(item.kind), 0.4)

    def draw(self, items: list[Item], y: float, joined: int = ALONE) -> Line:
        self.y = y
        line = Line(Role.NOTES, items[0].x - 0.5, items[-1].x + 0.5, y)
        self.underlines(items)
        self.arcs(items)
        self.triplets(items)
        self.ending(items)
        for item in items:
            answers = {"kind": int(item.kind)}
            if item.is_note:
                answers |= self.note(item, line)
            elif item.is_bar:
                answers |= {"sign": self.bar(item), "joined": joined}
            elif item.kind == Kind.METRE:
                answers |= metre(self.canvas, self.style, self.chance, item.x, y, 1.0, may_slant=False)
            else:
                self.plain(item)
                answers |= {"arc_start": int(item.arc_start)} if item.kind == Kind.DASH else {}
            line.symbols.append(Symbol(item.x, answers))
        return line

    def shake(self) -> float:
        return self.chance.gauss(0, 0.09) if self.style.is_handwritten else 0.0

    def rule(self, left: float, right: float, y: float, weight: float, tone: float) -> None:
        if self.style.is_handwritten:
            self.canvas.path([(x + self.shake(), y + self.shake()) for x in (left, (left + right) / 2, right)], weight)
        else:
            self.canvas.rule(left, right, y, weight, tone)

    def plain(self, item: Item) -> None:
        style = self.style
        if item.kind == Kind.DASH:
            half = style.dash_length / 2
            self.rule(item.x - half, item.x + half, self.y + style.dash_y, style.dash_weight, 1.0)
        else:
            bracket = "(" if item.kind == Kind.OPEN else ")"
            self.canvas.sign(style.latin, bracket, item.x, self.y, self.chance.uniform(1.1, 1.9))

    def note(self, item: Item, line: Line) -> dict[str, int]:
        style = self.style
        face = replace(style.digits, seed=self.chance.randrange(40)) if style.is_handwritten else style.digits
        self.canvas.text(face, str(item.kind), item.x, self.y + self.shake(), item.size + self.shake())
        for count in range(abs(item.octave)):
            first = -0.5 - style.high_gap if item.octave > 0 else self.low_dot(item)
            y = first + math.copysign(count * style.dot_step, -item.octave)
            self.canvas.dot(item.x + style.dot_shift + self.shake(), self.y + y, style.dot)
        for count in range(item.dots):
            x = item.x + item.width / 2 + (count + 1) * (style.lengthener_gap + style.lengthener) - style.lengthener / 2
            self.canvas.dot(x, self.y + style.lengthener_y, style.lengthener)
            line.dots.append(x)
        if item.accidental:
            size = style.accidental_size
            x = item.x - (0.1 if style.accidental_is_above else item.width / 2 + 0.28 * size)
            y = -0.65 - size / 2 - 0.5 * (item.octave > 0) if style.accidental_is_above else style.accidental_y
            accidental(self.canvas, style, item.accidental, x, self.y + y, size)
        if item.graces:
            self.graces(item)
        if self.chance.odds(style.ornaments):
            self.ornament(item)
        return {
            "octave": item.octave + 2,
            "underlines": item.underlines,
            "accidental": item.accidental,
            "arc_start": int(item.arc_start),
            "arc_end": int(item.arc_end),
            "triplet": int(item.triplet > 0),
            "ending": item.ending,
            "handwritten": int(style.is_handwritten),
        }

    def underline_y(self, level: int, deepest: int) -> float:
        style = self.style
        place = deepest - level if style.beams_rise else level - 1
        raised = style.dot + 0.12 if style.low_dots == "over the lines" else 0.0
        return 0.5 + style.underline_gap + raised + place * style.underline_step

    def low_dot(self, item: Item) -> float:
        style = self.style
        if style.low_dots == "over the lines":
            return 0.56 + style.dot / 2
        if style.low_dots == "on the lines" and item.underlines:
            return self.underline_y(1, 1) + (item.underlines - 1) * style.underline_step + style.dot * 0.45
        lines = max(item.underlines, 1 if style.low_dots == "fixed" else 0)
        lines = max(lines, 2) if style.beams_rise and item.underlines and self.chance.odds(0.3) else lines
        if not lines:
            return 0.5 + style.low_gap
        return self.underline_y(1, 1) + (lines - 1) * style.underline_step + style.weight / 2 + style.low_gap

    def depth(self, item: Item) -> float:
        """How far under the row's middle a note's ink ends."""
        if item.octave < 0:
            return self.low_dot(item) + self.style.dot / 2 - (item.octave + 1) * self.style.dot_step
        return self.underline_y(1, 1) + (item.underlines - 1) * self.style.underline_step + 0.1

    def underlines(self, items: list[Item]) -> None:
        style = self.style
        span = {"by beat": 1, "by half bar": 2}.get(style.beams)

        def beam(item: Item) -> float:
            return -1 if not item.underlines else item.beat // span if span else item.x

        for _, members in groupby(items, beam):
            group = list(members)
            deepest = max(item.underlines for item in group)
            for level in range(1, deepest + 1):
                for is_under, run in groupby(group, lambda item: item.underlines >= level):  # noqa: B023
                    notes = list(run)
                    reach = notes[0].width / 2 + style.overhang
                    over_dot = notes[-1].dots * style.lengthener_gap * (style.overhang > 0.05)
                    over_sign = 0.55 * style.accidental_size * bool(notes[0].accidental and style.accidental_y > -0.15)
                    y = self.y + self.underline_y(level, deepest)
                    if is_under:
                        self.rule(
                            notes[0].x - reach - over_sign,
                            notes[-1].x + reach + over_dot,
                            y,
                            style.weight,
                            style.line_tone,
                        )

    def top(self, items: list[Item]) -> float:
        """Just above these notes and their dots."""
        style = self.style
        dots = max([0, *(item.octave for item in items)])
        clearance = style.high_gap + style.dot / 2 + (dots - 1) * style.dot_step if dots else 0
        return self.y - 0.5 - max(style.arc_gap, clearance + style.arc_gap / 3)

    def arc(self, left: float, right: float, y: float) -> None:
        style = self.style
        width = max(0.4, right - left)
        rise = min(style.arc_rise * (1 if style.arcs_are_flat else 0.7 + width / 8), width * 0.4, 1.1)
        shoulder = min(width / 2, 0.9) if style.arcs_are_flat else width / 2
        steps = [step / 7 for step in range(8)]
        half = [(shoulder * step, 1 - (1 - step) ** 2) for step in steps]
        if style.arcs_are_round:
            half = [(shoulder * (1 - math.cos(step * math.pi / 2)), math.sin(step * math.pi / 2)) for step in steps]
        outline = [(left + x, lift) for x, lift in half] + [(left + width - x, lift) for x, lift in reversed(half)]
        upper = [(x, y - rise * lift) for x, lift in outline]
        self.canvas.path(upper, style.weight * 0.7)
        if style.arc_swell:
            self.canvas.fill(upper + [(x, y - (rise - style.arc_swell) * lift) for x, lift in reversed(outline)])

    def arcs(self, items: list[Item]) -> None:
        chance = self.chance
        notes = [item for item in items if item.is_note and item.kind and not item.triplet]
        inset = self.style.arc_inset
        rate = chance.choice([0.03, 0.12, 0.25])
        if notes and chance.odds(0.08):
            notes[0].arc_end = True
            self.arc(notes[0].x - chance.uniform(0.9, 1.8), notes[0].x, self.top(notes[:1]))
        at = 0
        while at < len(notes):
            if not chance.odds(rate):
                at += 1
                continue
            last = at + chance.weighted({1: 7, 2: 2, 3: 1, 5: 0.4})
            under = notes[at : last + 1]
            first = under[0]
            later = items[next(place for place, item in enumerate(items) if item is first) + 1 :]
            if self.style.ties_leave_dashes:
                first = [first, *takewhile(lambda item: item.kind == Kind.DASH, later)][-1]
            first.arc_start = True
            right = items[-1].x + 1.0
            if last < len(notes):
                under[-1].arc_end = True
                right = under[-1].x - inset
            self.arc(first.x + inset, right, self.top(under if self.style.arcs_clear_dots else []))
            at = last + chance.odds(0.8)

    def triplets(self, items: list[Item]) -> None:
        for at, first in enumerate(items):
            group = items[at : at + 3]
            if first.triplet != 1:
                continue
            left = first.x
            right = group[-1].x
            y = self.top(group)
            if self.style.triplets_are_square:
                corners = [(left - 0.2, y), (left - 0.2, y - 0.35), (right + 0.2, y - 0.35), (right + 0.2, y)]
                self.canvas.path(corners, self.style.weight)
            else:
                self.arc(left, right, y)
            size = self.chance.uniform(0.55, 0.8)
            middle = y - self.chance.choice([0.4, 0.4, 0.4, 0.1, 0.85])
            scale = self.canvas.scale
            x = (left + right) / 2
            gap = slice(round((x - 0.4) * scale), round((x + 0.4) * scale))
            self.canvas.ink[round((middle - size / 2) * scale) : round((middle + size / 2) * scale), gap] = 0
            self.canvas.text(self.chance.choice([self.style.italic, self.style.latin]), "3", x, middle, size)

    def ending(self, items: list[Item]) -> None:
        chance = self.chance
        starts = [at for at, item in enumerate(items) if item.is_note and (at == 0 or items[at - 1].is_bar)]
        y = self.y + self.style.ending_y
        hook = chance.uniform(0.5, 1.0)
        weight = self.style.weight
        if chance.odds(0.03):
            self.canvas.rule(items[0].x - 0.5, chance.choice(items).x, y, weight)
        if not starts or not chance.odds(0.2):
            return
        at = chance.choice(starts)
        for number in range(chance.weighted({1: 5, 2: 3, 3: 1}), 4):
            bars = [later for later in range(at + 1, len(items)) if items[later].is_bar] or [len(items) - 1]
            end = chance.choice(bars[:2])
            left = items[at - 1].x + chance.uniform(0, 0.3) if at else items[0].x - 0.7
            items[at].ending = number
            self.canvas.path([(left, y + hook), (left, y), (items[end].x - 0.1, y)], weight)
            if chance.odds(0.6):
                self.canvas.post(items[end].x - 0.1, y, y + hook, weight)
            size = chance.uniform(0.5, 0.8)
            label = str(number) + chance.choice([".", ".", ""])
            self.canvas.write(self.style.latin, label, left + chance.uniform(0.15, 0.5), y + 0.17 + size / 2, size)
            at = end + 1
            if at >= len(items) or not items[at].is_note or chance.odds(0.4):
                return

    def bar(self, item: Item) -> int:
        """Draws a bar line, and returns the number of the sign that stands at it."""
        style = self.style
        chance = self.chance
        step = chance.uniform(0.24, 0.36)
        parts = {
            Kind.BAR: "|",
            Kind.DOUBLE_BAR: chance.choice(["||", "|I", "|I"]),
            Kind.REPEAT_START: chance.choice(["I|:", "I|:", "||:"]),
            Kind.REPEAT_END: chance.choice([":|I", ":|I", ":||"]),
            Kind.REPEAT_BOTH: chance.choice([":|I|:", ":||:", ":II:"]),
        }[Kind(item.kind)]
        apart = chance.uniform(0.22, 0.42)
        top = self.y + style.bar_top
        bottom = self.y + style.bar_bottom
        for place, part in enumerate(parts):
            x = item.x + (place - (len(parts) - 1) / 2) * step
            weight = step * 0.8 if part == "I" else min(style.bar_weight, 0.17 if parts == "|" else 0.1)
            if part == ":":
                self.canvas.dot(x, self.y - apart, style.dot * 0.85)
                self.canvas.dot(x, self.y + apart, style.dot * 0.85)
            elif style.is_handwritten:
                self.canvas.path([(x + self.shake(), top + self.shake()), (x + self.shake(), bottom)], weight)
            else:
                self.canvas.post(x, top, bottom, weight, style.line_tone)
        if chance.odds(0.02 if parts == "|" else 0.22):
            return self.sign(item.x)
        if chance.odds(0.06):
            self.canvas.text(style.latin, str(chance.randrange(2, 60)), item.x - chance.random() / 2, top - 0.55, 0.7)
        return 0

    def sign(self, x: float) -> int:
        chance = self.chance
        number = chance.randrange(1, len(SIGNS))
        if len(SIGNS[number]) == 1:
            self.canvas.sign(Face(MUSIC), SIGNS[number], x + chance.uniform(-0.4, 0.8), self.y - 2.0, 1.35)
            return number
        face = chance.choice([self.style.italic, self.style.latin])
        size = chance.uniform(0.65, 1.0)
        y = self.y + chance.choice([-chance.uniform(1.5, 2.1), chance.uniform(1.35, 1.6)])
        self.canvas.text(face, SIGNS[number], x - chance.uniform(0, 1.4), y, size)
        return number

    def graces(self, item: Item) -> None:
        chance = self.chance
        size = chance.uniform(0.48, 0.68)
        side = 1 if chance.odds(0.2) else -1
        middle = item.x + side * (item.width / 2 + size * 0.36 * item.graces + 0.1 + 0.4 * bool(item.accidental))
        y = self.y - chance.uniform(0.65, 1.5)
        half = size * 0.36 * item.graces
        for place in range(item.graces):
            x = middle - half + size * 0.72 * (place + 0.5)
            self.canvas.text(self.style.digits, str(chance.randint(1, 7)), x, y, size)
            if chance.odds(0.25):
                self.canvas.dot(x, y - size * 0.8, self.style.dot * 0.7)
        y += size / 2
        for _ in range(chance.choice([1, 2, 2])):
            y += max(0.14, 2 / self.canvas.scale)
            self.canvas.rule(middle - half, middle + half, y, 0.05)
        hook = [(middle, y), (middle, y + 0.25), (middle - side * 0.12, y + 0.4), (middle - side * 0.35, y + 0.42)]
        self.canvas.path(hook, 0.05)

    def ornament(self, item: Item) -> None:
        """Marks that look like dots, dashes and digits, and are not."""
        chance = self.chance
        canvas = self.canvas
        x = item.x
        y = self.top([item]) - 0.35
        mark = chance.choice([0, *range(8)])
        if mark == 0:
            canvas.sign(Face(MUSIC), "𝄐", x, y - 0.1, chance.uniform(0.42, 0.85))
        elif mark == 1:
            canvas.path([(x - 0.45 + 0.18 * step, y + 0.14 * (-1) ** step) for step in range(6)], 0.11)
        elif mark == 2:
            canvas.fill([(x - 0.18, y - 0.2), (x + 0.18, y - 0.2), (x, y + 0.25)])
        elif mark == 3:
            canvas.path([(x - 0.35, y - 0.2), (x + 0.35, y), (x - 0.35, y + 0.2)], 0.06)
        elif mark == 4:
            canvas.path([(x + 0.45, y), (x + 0.65, y + 0.55), (x + 0.85, y)], 0.06)
        elif mark == 5:
            word = chance.choice(["tr", "mf", "p", "f", "mp", "rit.", "T", "K", "o", "+", "1", "2", "3", "4", "cresc."])
            canvas.text(self.style.italic, word, x, y - 0.2, chance.uniform(0.6, 1.0))
        elif mark == 6:
            canvas.text(self.style.italic, chance.choice(["mf", "mp", "f", "p"]), x, self.y + chance.uniform(1.6, 2), 1)
        else:
            y = self.y + chance.choice([-2.0, 1.9])
            far = x + chance.uniform(-6, 6)
            canvas.path([(x, y - 0.3), (far, y), (x, y + 0.3)], 0.05)
