"""What the networks are taught to say. The reader in Rust lists the same things in the same order."""

from dataclasses import dataclass, field
from enum import IntEnum


class Kind(IntEnum):
    """What stands on a row. The values 0 to 7 are those digits."""

    DASH = 8
    BAR = 9
    DOUBLE_BAR = 10
    REPEAT_START = 11
    REPEAT_END = 12
    REPEAT_BOTH = 13
    OPEN = 14
    CLOSE = 15
    KEY = 16
    BARE_KEY = 17
    METRE = 18
    BRACE = 19


ACCIDENTALS = ["", "♯", "♭", "♮"]
LETTERS = "CDEFGAB"
BEATS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12]
UNITS = [2, 4, 8]
SIGNS = ["", "Fine", "D.C.", "D.S.", "𝄋", "𝄌"]
ALONE, JOINED_BELOW, JOINED_ABOVE = range(3)

# The questions that are asked about each symbol, and how many answers each has.
QUESTIONS = {
    "kind": 20,
    "octave": 5,
    "underlines": 4,
    "accidental": len(ACCIDENTALS),
    "arc_start": 2,
    "arc_end": 2,
    "triplet": 2,
    "ending": 4,
    "handwritten": 2,
    "sign": len(SIGNS),
    "joined": 3,
    "letter": len(LETTERS),
    "beats": len(BEATS),
    "unit": len(UNITS),
}


class Role(IntEnum):
    """What a line of the page is. The finder has a map for each of the first three."""

    NOTES = 0
    HEADING = 1
    STAFF = 2
    WORDS = 3
    # Words with digits in them. Only the finder sees enough round them to know that they are not notes.
    NUMBERS = 4


@dataclass
class Symbol:
    x: float
    answers: dict[str, int]


@dataclass
class Line:
    """A line of the page, measured in heights of a note's digit. `y` is its middle, and `size` its own height."""

    role: Role
    left: float
    right: float
    y: float
    size: float = 1.0
    symbols: list[Symbol] = field(default_factory=list)
    dots: list[float] = field(default_factory=list)
