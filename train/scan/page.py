"""Lays out a page of a random house style."""

import company
from canvas import Canvas
from chance import Chance
from engraver import Engraver
from headings import heading
from labels import JOINED_ABOVE, JOINED_BELOW, Kind, Line, Symbol
from music import Item
from style import Style

HEIGHT = 46


class Page:
    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.style = Style(chance)
        self.width = chance.uniform(42, 62)
        self.canvas = Canvas(self.width, HEIGHT, self.style.scale, self.style.is_crisp)
        self.engraver = Engraver(self.canvas, self.style, chance)
        self.lines: list[Line] = []
        self.left = chance.uniform(0.8, 5)
        self.y = chance.uniform(1, 3)
        content = chance.weighted({"jianpu": 30, "words": 1, "staves": 1})
        if chance.odds(0.5):
            self.words(chance.uniform(0.9, 2.2))
        while self.y < HEIGHT - 5 * self.style.voices:
            if chance.odds(0.2) or not self.lines:
                self.heading()
            if chance.odds(0.04):
                self.y += chance.uniform(1, 8)
                self.words(chance.uniform(1.5, 3))
            elif content == "words" or chance.odds(0.08):
                self.words(chance.uniform(0.7, 1.4))
            else:
                self.system(has_notes=content == "jianpu")

    def words(self, size: float) -> None:
        x = self.chance.uniform(1, self.width * 0.6)
        self.lines.append(company.remark(self.canvas, self.style, self.chance, x, self.y + size * 0.7, size))
        self.y += size * self.chance.uniform(1.6, 2.4)

    def heading(self) -> None:
        x = self.left if self.chance.odds(0.7) else self.chance.uniform(2, self.width - 24)
        line = heading(self.canvas, self.style, self.chance, x, self.y + 1.4)
        self.lines.append(line)
        if self.chance.odds(0.4):
            x = line.right + self.chance.uniform(11, 25)
            self.lines.append(company.remark(self.canvas, self.style, self.chance, x, line.y, line.size))
        self.y += self.chance.uniform(2.2, 3.6)

    def system(self, has_notes: bool) -> None:
        style = self.style
        chance = self.chance
        left = self.left + 2 * (style.voices > 1 or style.has_staff or not has_notes)
        right = self.width - chance.uniform(0.7, 3) if chance.odds(0.85) else left + chance.uniform(7, 25)
        items = self.engraver.compose(left, right)
        if style.has_chords:
            self.lines.append(company.chords(self.canvas, style, chance, items, self.y + 0.6))
            self.y += chance.uniform(0.6, 1.5)
        if style.has_staff or not has_notes:
            self.lines.append(company.staff(self.canvas, style, chance, items, self.y + 2.5))
            self.y += 5.2
        if has_notes:
            self.voices(items, left, right)
        if style.holes and has_notes:
            self.y += chance.uniform(0.4, 1.0)
            self.lines.append(company.holes(self.canvas, style, chance, items, self.y))
            self.y += 0.5
        self.y += style.lyric_gap * bool(style.verses)
        for _ in range(style.verses):
            self.lines.append(company.lyrics(self.canvas, style, chance, items, self.y + style.lyric_size * 0.65))
            self.y += style.lyric_size * 1.7
        self.y += style.row_gap

    def voices(self, items: list[Item], left: float, right: float) -> None:
        self.y += 1.8
        line = self.engraver.draw(items, self.y)
        rows = [line]
        for _ in range(self.style.voices - 1):
            self.y += self.chance.uniform(3.2, 5)
            rows.append(self.engraver.draw(self.engraver.compose(left, right), self.y))
        if len(rows) > 1:
            self.brace(rows, left - self.chance.uniform(0.7, 1.6))
        self.lines += rows
        self.y += max(0.9, *map(self.engraver.depth, items))

    def brace(self, rows: list[Line], x: float) -> None:
        top = rows[0].y - 1.2
        bottom = rows[-1].y + 1.2
        weight = self.chance.uniform(0.08, 0.3)
        self.canvas.post(x, top, bottom, weight)
        if self.chance.odds(0.6):
            self.canvas.post(x + 0.35, top, bottom, 0.07)
        if self.chance.odds(0.8):
            self.canvas.path([(x, top), (x + 0.4, top - 0.1), (x + 0.7, top - 0.4)], 0.1)
            self.canvas.path([(x, bottom), (x + 0.4, bottom + 0.1), (x + 0.7, bottom + 0.4)], 0.1)
        bars_run_through = self.chance.odds(0.3)
        for row in rows:
            joined = JOINED_BELOW if row is rows[0] else JOINED_ABOVE
            for symbol in row.symbols:
                if bars_run_through and "joined" in symbol.answers:
                    symbol.answers["joined"] = joined
                    reach = (row.y - 2.8 * (row is not rows[0]), row.y + 2.0 * (row is not rows[-1]))
                    self.canvas.post(symbol.x, *reach, self.style.bar_weight)
            row.symbols.insert(0, Symbol(x, {"kind": Kind.BRACE, "joined": joined}))
