"""What stands round the notes and has to be passed over: words, chords, hole numbers and staves."""

from dataclasses import replace

from canvas import Canvas
from chance import Chance
from glyphs import MUSIC, Face
from labels import LETTERS, Line, Role
from music import Item
from style import Style

# A sample of the common characters, and often those that look like dashes, bar lines and digits.
CHARACTERS = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF, 6)]
CHARACTERS += list("一一一二三十了口人上下小川八之个不卜丁乙儿主之文方家高心京应永") * 3
SYLLABLES = [
    "a",
    "I",
    "O",
    "the",
    "and",
    "of",
    "to",
    "in",
    "is",
    "it",
    "love",
    "my",
    "you",
    "Lord",
    "sing",
    "ing",
    "night",
    "all",
    "so",
    "be",
    "Oh",
    "lit",
    "tle",
    "star",
    "ly",
    "er",
    "let",
    "ill",
    "grace",
    "how",
    "day",
    "will",
    "go",
    "on",
    "we",
    "Je",
    "sus",
    "ri",
    "ver",
    "Si",
    "lo",
    "'tis",
]


def chinese(chance: Chance, length: int) -> str:
    return "".join(chance.choices(CHARACTERS, k=length))


def phrase(chance: Chance) -> str:
    """A title, a credit or a remark, often with digits in it."""
    number = "".join(chance.choices("0123456712345689", k=chance.randint(1, 10)))
    words = " ".join(chance.choices(SYLLABLES, k=chance.randint(1, 9)))
    return chance.choice(
        [
            chinese(chance, chance.randint(2, 22)),
            f"{chinese(chance, 3)} 词曲",
            f"{number[:4]} {chinese(chance, 5)}",
            f"{chance.choice(['QQ', '微信：', 'No. ', 'www.', '第', '(', 'Page '])}{number}",
            f"{chance.randint(1950, 2030)}-{chance.randint(1, 12)}-{chance.randint(1, 28)}",
            f"{chance.choice(LETTERS)}调{chance.choice(['口琴', '竹笛', '布鲁斯口琴', '陶笛'])}{chinese(chance, 2)}",
            chance.choice(["8 7 8 7", "10 10 10 10 副", "8.6.8.6.", "- 12 -", "6 6 4 6 6 6 4 (英 12)"]),
            f"{chance.randint(1, 6)}. {words}",
            words.title(),
            number[:3],
        ]
    )


def remark(canvas: Canvas, style: Style, chance: Chance, x: float, y: float, size: float) -> Line:
    text = phrase(chance)
    face = style.latin if text.isascii() else style.chinese
    if size > 1.5 and chance.odds(0.4):
        face = replace(face, is_hollow=True)
    right = canvas.write(face, text, x, y, size, style.side_tone)
    return Line(
        Role.NUMBERS if any(map(str.isdigit, text)) else Role.WORDS, x, right, y, min(size, chance.spread(1, 3))
    )


def lyrics(canvas: Canvas, style: Style, chance: Chance, items: list[Item], y: float) -> Line:
    size = style.lyric_size
    face = style.chinese if style.sings_chinese else style.latin
    free = items[0].x - 2
    if chance.odds(0.2):
        label = chance.choice(["1.", "2.", "3.", "01)", "(1)", "一)", "二、"])
        canvas.text(style.chinese, label, free, y, size * 0.9)
    for item in items:
        text = chance.choice(CHARACTERS if style.sings_chinese else SYLLABLES)
        half = canvas.width(face, text, size) / 2
        if not item.is_note or item.x - half < free or chance.odds(0.12):
            continue
        canvas.text(face, text, item.x, y, size)
        free = item.x + half + 0.15
        if chance.odds(0.18):
            mark = chance.choice("，。！、；—" if style.sings_chinese else ",.--_!")
            free = canvas.write(face, mark, free + 0.1, y, size)
    if chance.odds(0.06):
        canvas.box(items[0].x - 1, y - size * 0.8, items[-1].x - items[0].x + 2, size * 1.6, chance.uniform(0.08, 0.2))
    return Line(Role.WORDS, items[0].x, items[-1].x, y, size)


def chords(canvas: Canvas, style: Style, chance: Chance, items: list[Item], y: float) -> Line:
    size = chance.uniform(0.7, 1.15)
    free = 0.0
    for item in items:
        if item.x > free and item.is_note and chance.odds(0.3):
            free = canvas.write(style.latin, chance.choice(LETTERS), item.x - 0.4, y, size, style.side_tone)
            suffix = chance.choice(["", "", "m", "7", "7", "m7", "b", "6", "#m", "/B", "sus4"])
            if suffix:
                small = size * chance.choice([0.65, 1.0])
                free = canvas.write(style.latin, suffix, free + 0.06, y + (size - small) / 2, small, style.side_tone)
            free += 1
    return Line(Role.WORDS, items[0].x, items[-1].x, y, size)


def holes(canvas: Canvas, style: Style, chance: Chance, items: list[Item], y: float) -> Line:
    size = chance.uniform(0.55, 0.9)
    face = style.latin if style.holes.isascii() else style.chinese
    highest = 24 if style.holes == "5" or chance.odds(0.4) else 10
    for item in items:
        number = str(chance.randint(1, highest))
        is_drawn = chance.odds(0.5)
        other = {"5B": "5D", "↑5": "↓5", "吹5": "吸5"}.get(style.holes, "5")
        text = (other if is_drawn else style.holes).replace("5", number)
        if item.is_note and item.kind:
            canvas.text(face, text, item.x, y, size, style.side_tone)
            if is_drawn and style.holes == "↑5" and style.verses != 1:
                canvas.box(item.x - size, y - 0.7 * size, 2 * size, 1.4 * size, 0.15)
    return Line(Role.NUMBERS if style.holes in ("-5", "(5)", "5") else Role.WORDS, items[0].x, items[-1].x, y, size)


def staff(canvas: Canvas, style: Style, chance: Chance, items: list[Item], y: float) -> Line:
    """Five lines with notes on them, or a guitar's six with its frets."""
    is_guitar = chance.odds(0.25)
    step = chance.uniform(0.55, 0.8)
    count = 6 if is_guitar else 5
    top = y - step * (count - 1) / 2
    left = items[0].x - 2.5
    for place in range(count):
        canvas.rule(left, items[-1].x, top + place * step, style.weight * 0.7, style.line_tone)
    if not is_guitar:
        canvas.sign(Face(MUSIC), chance.choice("𝄞𝄞𝄢"), left + 0.9, y, step * 5.5)
    for item in items:
        head = top + step * chance.randint(-1, 9) / 2
        if item.is_bar:
            canvas.post(item.x, top, top + step * (count - 1), style.bar_weight)
        elif item.is_note and is_guitar:
            canvas.text(style.latin, chance.choice("01235x"), item.x, top + step * chance.randrange(6), step * 0.9)
        elif item.is_note:
            canvas.dot(item.x, head, step * 1.15)
            end = head + (3 if head < y else -3) * step
            stem = item.x + step * (-0.5 if head < y else 0.5)
            canvas.post(stem, min(head, end), max(head, end), 0.07)
            if item.underlines:
                canvas.path([(stem, end), (stem + 1.2, end + chance.uniform(-0.3, 0.3))], step / 2)
    return Line(Role.WORDS if is_guitar else Role.STAFF, left, items[-1].x, y)
