"""Seeded inputs for the benchmarks, so that they need no downloads."""

from random import Random

RHYTHMS = ["xxxx xxxx", "x2xx x2xx", "x>x x2 x2x2", "x3x x4", "(3xxx x2 x2x2", "x2x2 x2x2"]
SCALE = "DEFGABcdefg"


def abc_book(tunes: int, seed: int = 1) -> str:
    """Folk-like tunes: two repeated parts of eight bars, moving mostly by step."""
    random, step = Random(seed), 4

    def note() -> str:
        nonlocal step
        step = min(max(step + random.choice([-2, -1, -1, 1, 1, 2]), 0), len(SCALE) - 1)
        return SCALE[step]

    def line() -> str:
        bars = ("".join(note() if mark == "x" else mark for mark in random.choice(RHYTHMS)) for _ in range(4))
        return " | ".join(bars)

    def tune(number: int) -> str:
        parts = "".join(f"|: {line()} |\n{line()} :|\n" for _ in range(2))
        return f"X:{number}\nT:Tune {number}\nM:4/4\nL:1/8\nK:{random.choice('GD')}\n{parts}\n"

    return "".join(tune(number) for number in range(1, tunes + 1))


def jianpu_ly_page() -> str:
    """Thirty-two bars with Chinese lyrics."""
    bars = "1 q2 q3 5 5 | q6 q1' q6 q5 5 - | 3 q2 q1 2 q3 q2 | 1 - - - |\n"
    return "title=春晓\n1=F\n4/4\n4=80\n" + bars * 8 + "H: " + "春眠不觉晓处处闻啼鸟夜来风雨声花落" * 8 + "\n"


def plain_song(notes: int) -> str:
    random = Random(2)
    bars = (" ".join(random.choices("1234567", k=4)) for _ in range(notes // 4))
    return "1=C 4/4\n" + "".join(bar + (" |\n" if index % 4 == 3 else " | ") for index, bar in enumerate(bars))


def lcd_bits(digits: int) -> str:
    codes = bytes.fromhex("77 24 5D 6D 2E 6B 7B 25 7F 6F")
    return "".join(f"{code:07b}" for code in Random(3).choices(codes, k=digits))


def counter_vcd(path: str, readings: int) -> None:
    """One digit that counts in hex, a reading every 10 µs. Written in pieces, since it may be a gigabyte."""
    glyphs = bytes.fromhex("3F 06 5B 4F 66 6D 7D 07 7F 6F 77 7C 39 5E 79 71")

    def changes(glyph: int, changed: int) -> str:
        return "".join(f"{glyph >> bit & 1}{'ABCDEFG'[bit]}\n" for bit in range(7) if changed >> bit & 1)

    steps = [changes(glyph, glyph ^ glyphs[index - 1]) for index, glyph in enumerate(glyphs)]
    with open(path, "w") as file:
        names = "".join(f"$var wire 1 {name.upper()} {name} $end\n" for name in "abcdefg")
        file.write(f"$timescale 1 us $end\n{names}$enddefinitions $end\n#0\n{changes(glyphs[0], 0x7F)}")
        file.writelines(f"#{10 * step}\n{steps[step % 16]}" for step in range(1, readings))
