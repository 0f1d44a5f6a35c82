"""A house style: all that stays the same over one page. Lengths are in heights of a digit."""

from chance import Chance
from glyphs import ACCIDENTAL_FONTS, CHINESE, HANDS, ITALIC, PEN, SANS, SERIF, Face


def digit_face(chance: Chance, scale: int, is_crisp: bool) -> Face:
    stretch = chance.choice([1.0, 1.0, 1.0, 0.7, 0.8, 0.9, 1.1, 1.2])
    if chance.odds(0.22):
        return Face(PEN, stretch, nib=chance.uniform(0.07, 0.21), seed=chance.randrange(10_000))
    font = chance.choice(SANS + SERIF)
    may_smear = "old" not in font and (scale > 9 or not is_crisp)
    return Face(font, stretch, smear=int(may_smear and chance.odds(0.3)))


class Style:
    def __init__(self, chance: Chance) -> None:
        self.is_handwritten = chance.odds(0.025)
        self.is_crisp = not self.is_handwritten and chance.odds(0.27)
        self.scale = round(chance.spread(8, 16)) if self.is_crisp else chance.choice([12, 14, 17, 20, 20, 24])
        self.choose_type(chance)
        self.choose_notes(chance)
        self.choose_lines(chance)
        self.choose_company(chance)

    def choose_type(self, chance: Chance) -> None:
        self.digits = digit_face(chance, self.scale, self.is_crisp)
        if self.is_handwritten:
            self.digits = Face(chance.choice([*HANDS, PEN, PEN, PEN, PEN]), nib=chance.uniform(0.06, 0.13), shake=0.07)
        self.latin = Face(chance.choice(SANS + SERIF))
        self.italic = Face(chance.choice(ITALIC))
        self.chinese = Face(chance.choice(CHINESE))
        self.accidentals = Face(chance.choice(ACCIDENTAL_FONTS), smear=int(self.scale > 15 and chance.odds(0.4)))
        self.types_accidentals = chance.odds(0.2)
        self.engraves_sharps = chance.odds(0.35)

    def choose_notes(self, chance: Chance) -> None:
        pixel = 1 / self.scale
        self.dot = chance.uniform(0.17, 0.36)
        self.high_gap = self.dot / 2 + chance.spread(0.08, 0.68)
        self.low_gap = self.dot / 2 + chance.spread(0.05, 0.36)
        self.dot_step = self.dot + max(pixel, chance.uniform(0.07, 0.2))
        self.low_dots = chance.weighted({"under the lines": 7, "fixed": 2, "on the lines": 0.6, "over the lines": 0.4})
        self.dot_shift = chance.gauss(0, 0.05)
        self.lengthener = self.dot * chance.uniform(0.9, 1.2)
        self.lengthener_y = chance.weighted({0.0: 5, 0.12: 2, 0.25: 1, 0.38: 1.5})
        self.lengthener_gap = chance.spread(0.1, 0.9)
        self.accidental_size = chance.uniform(0.6, 1.1)
        self.accidental_y = -chance.uniform(0.1, 0.8)
        if chance.odds(0.3):
            self.accidental_size = chance.uniform(0.9, 1.45)
            self.accidental_y = chance.uniform(-0.15, 0.2)
        self.accidental_is_above = self.accidental_size < 0.9 and chance.odds(0.15)
        self.gap = chance.spread(0.1, 1.4)
        self.beat_gap = chance.spread(0.05, 1.3)
        self.bar_gap = chance.spread(0.25, 1.3)
        self.airiness = chance.weighted({1.0: 8, 1.5: 1.5, 2.3: 0.7})
        self.unevenness = chance.choice([0.0, 0.0, 0.3, 0.9])

    def choose_lines(self, chance: Chance) -> None:
        pixel = 1 / self.scale
        self.weight = max(pixel, chance.spread(0.045, 0.14))
        self.line_tone = 1.0 if self.is_crisp or chance.odds(0.7) else chance.uniform(0.5, 1)
        self.underline_gap = self.weight / 2 + chance.spread(0.06, 0.42)
        self.underline_step = self.weight + max(pixel, chance.uniform(0.09, 0.22))
        if self.is_crisp:
            self.underline_step = (round(self.weight / pixel) + chance.choice([1, 1, 2])) * pixel
        self.overhang = chance.weighted({-0.04: 1, 0.02: 3, 0.1: 3, 0.2: 1, 0.4: 0.5})
        self.beams = chance.weighted({"by beat": 7, "singly": 1.2, "by half bar": 1.8})
        # LilyPond turns stems downwards, so that the longest beam is the lowest.
        self.beams_rise = chance.odds(0.16)
        self.dash_length = chance.spread(0.35, 1.15) if chance.odds(0.95) else 1.6
        self.dash_weight = chance.spread(0.06, 0.19)
        self.dash_y = chance.uniform(-0.05, 0.15)
        self.bar_top = -chance.uniform(0.65, 1.45)
        self.bar_bottom = chance.uniform(0.65, 1.35)
        self.bar_weight = chance.spread(0.045, 0.17)
        self.opens_with_bar = chance.odds(0.12)
        self.closes_with_bar = chance.odds(0.85)
        self.arc_gap = chance.uniform(0.12, 0.6)
        self.arc_rise = chance.uniform(0.28, 0.65)
        self.arc_swell = chance.choice([0.0, 0.06, 0.12])
        self.arc_inset = chance.uniform(-0.1, 0.25)
        self.arcs_are_round = chance.odds(0.35)
        self.arcs_clear_dots = chance.odds(0.8)
        self.ties_leave_dashes = chance.odds(0.3)
        self.arcs_are_flat = chance.odds(0.4)
        self.triplets_are_square = chance.odds(0.35)
        self.ending_y = -chance.uniform(1.75, 2.55)

    def choose_company(self, chance: Chance) -> None:
        self.verses = chance.weighted({0: 3, 1: 5, 2: 2, 4: 0.7})
        self.sings_chinese = chance.odds(0.75)
        self.lyric_size = chance.uniform(0.8, 1.45)
        self.lyric_gap = chance.spread(0.12, 1.4)
        self.has_chords = chance.odds(0.25)
        self.holes = chance.choice(["5B", "↑5", "-5", "(5)", "吹5", "5"]) if chance.odds(0.2) else ""
        self.side_tone = 1.0 if chance.odds(0.5) else chance.uniform(0.45, 0.9)
        self.ornaments = chance.weighted({0.0: 3, 0.04: 4, 0.2: 1.5})
        self.voices = chance.weighted({1: 22, 2: 2, 3: 0.5})
        self.has_staff = chance.odds(0.07)
        self.row_gap = chance.spread(0.2, 3.0)
