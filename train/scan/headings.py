"""The key and the metre, in the many ways that they are printed."""

from canvas import Canvas
from chance import Chance
from glyphs import MUSIC, PEN, Face
from labels import ACCIDENTALS, BEATS, LETTERS, UNITS, Kind, Line, Role, Symbol
from style import Style

METRES = {(4, 4): 6, (2, 4): 5, (3, 4): 5, (6, 8): 3, (3, 8): 2, (2, 2): 1.5, (9, 8): 1, (12, 8): 1, (6, 4): 1}
METRES |= {(1, 4): 0.6, (5, 4): 0.7, (3, 2): 0.6, (7, 8): 0.5, (8, 8): 0.3, (4, 8): 0.4, (5, 8): 0.3, (4, 2): 0.3}


def accidental(canvas: Canvas, style: Style, number: int, x: float, y: float, size: float) -> None:
    if style.types_accidentals and ACCIDENTALS[number] != "♮":
        canvas.sign(style.latin, "#" if ACCIDENTALS[number] == "♯" else "b", x, y, size * 0.85)
    elif style.engraves_sharps and ACCIDENTALS[number] == "♯":
        for side in (-1, 1):
            top = y - size * (0.47 + 0.03 * side)
            canvas.post(x + side * 0.1 * size, top, top + 0.94 * size, 0.06 * size)
            middle = y + side * 0.17 * size
            canvas.path([(x - 0.2 * size, middle + 0.05 * size), (x + 0.2 * size, middle - 0.05 * size)], 0.13 * size)
    else:
        canvas.sign(style.accidentals, ACCIDENTALS[number], x, y, size)


def metre(
    canvas: Canvas, style: Style, chance: Chance, x: float, y: float, size: float, may_slant: bool
) -> dict[str, int]:
    beats, unit = chance.weighted(METRES)
    face = chance.choice([style.digits, style.latin])
    if may_slant and chance.odds(0.45):
        slash = chance.choice(["/", "/", "/", " / "])
        canvas.text(style.latin if face.font == PEN else face, f"{beats}{slash}{unit}", x, y, size)
    else:
        has_rule = chance.odds(0.7)
        size *= chance.uniform(0.7, 1.1 if has_rule else 1.4)
        apart = size * (chance.uniform(0.65, 0.9) if has_rule else 0.53)
        canvas.text(face, str(beats), x, y - apart, size)
        canvas.text(face, str(unit), x, y + apart, size)
        if has_rule:
            half = size * chance.uniform(0.35, 0.65)
            canvas.rule(x - half, x + half, y, style.weight)
    return {"kind": Kind.METRE, "beats": BEATS.index(beats), "unit": UNITS.index(unit)}


def key(canvas: Canvas, style: Style, chance: Chance, line: Line, form: str) -> None:
    """Adds a key to the end of a line."""
    size = line.size
    face = style.latin if chance.odds(0.6) or style.digits.font == PEN else style.digits
    gap = size * chance.spread(0.1, 0.6)
    sign = chance.weighted({0: 5, 1: 1.5, 2: 3.5})
    sign_is_first = chance.odds(0.7 if form == "1=" else 0.3)
    lift = size * chance.uniform(0.1, 0.65)
    x = line.right
    if form == "1=":
        x = canvas.write(face, "1", x, line.y, size) + gap
        half = size * chance.uniform(0.3, 0.55)
        for offset in (-0.15, 0.18):
            canvas.rule(x, x + 2 * half, line.y + offset * size, style.weight)
        x += 2 * half + gap
    elif form in ("Key of", "Key:", "Do ="):
        x = canvas.write(face, form, x, line.y, size) + 0.5 * size
    if sign and sign_is_first and form == "调":
        x = canvas.write(style.chinese, "升" if sign == 1 else "降", x, line.y, size) + gap
    elif sign and sign_is_first:
        accidental(canvas, style, sign, x + 0.25 * size, line.y - lift, size * chance.uniform(0.7, 1.1))
        x += 0.6 * size
    letter = chance.randrange(len(LETTERS))
    end = canvas.write(face, LETTERS[letter], x, line.y, size)
    kind = Kind.BARE_KEY if form in ("", "调") else Kind.KEY
    line.symbols.append(Symbol((x + end) / 2, {"kind": kind, "letter": letter, "accidental": sign}))
    if sign and not sign_is_first:
        accidental(canvas, style, sign, end + 0.3 * size, line.y - lift, size * chance.uniform(0.65, 1.0))
        end += 0.6 * size
    if form == "调":
        end = canvas.write(style.chinese, chance.choice(["调", "調", "大调", "大調"]), end + gap, line.y, size)
    line.right = end


def heading(canvas: Canvas, style: Style, chance: Chance, x: float, y: float) -> Line:
    line = Line(Role.HEADING, x, x, y, chance.uniform(0.75, 1.4))
    form = chance.weighted({"1=": 10, "": 4, "调": 3, "Key of": 0.5, "Key:": 0.3, "Do =": 0.5, "metre": 2})
    if form != "metre":
        key(canvas, style, chance, line, form)
        line.right += line.size * chance.spread(0.3, 2.2)
    if form in ("", "metre") or chance.odds(0.75):
        middle = line.right + 1.1 * line.size
        line.symbols.append(Symbol(middle, metre(canvas, style, chance, middle, y, line.size, may_slant=True)))
        line.right = middle + line.size
    x = line.right + chance.uniform(1, 3)
    if chance.odds(0.3):
        canvas.sign(Face(MUSIC), "𝅘𝅥", x, y - 0.2, 1.6)
        canvas.write(style.latin, f"= {chance.randint(50, 140)}", x + 0.6, y, line.size)
    elif chance.odds(0.3):
        canvas.write(style.chinese, chance.choice(["中速", "稍快 欢乐地", "深情地", "慢"]), x, y, line.size)
    return line
