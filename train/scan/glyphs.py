"""The shapes of characters: from open fonts, and digits drawn with a pen for shapes that no open font has."""

import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from chance import Chance

Pixels = NDArray[np.uint8]

SANS = [
    "LiberationSans-Regular",
    "LiberationSans-Bold",
    "NimbusSans-Bold",
    "NimbusSans-Regular",
    "NimbusSansNarrow-Bold",
    "NimbusSansNarrow-Regular",
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSansCondensed-Bold",
    "DejaVuSansMono",
    "Carlito-Regular",
    "Carlito-Bold",
    "NotoSans-Bold",
    "NotoSans-Regular",
    "OpenSans-CondBold",
    "OpenSans-Semibold",
    "Roboto-Medium",
    "RobotoCondensed-Bold",
    "RobotoCondensed-Regular",
    "Lato-Bold",
    "URWGothic-Demi",
    "cmunsx",
    "cmunssdc",
    "Inconsolata",
    "LiberationMono-Bold",
    "wqy-zenhei",
    "NotoSansCJK-Bold",
    "NotoSansCJK-Regular",
    "FreeSansBold",
    "LiberationSans-BoldItalic",
]
SERIF = [
    "LiberationSerif-Regular",
    "LiberationSerif-Bold",
    "NimbusRoman-Bold",
    "NimbusRoman-Regular",
    "C059-Bold",
    "C059-Bold",
    "C059-Bold",
    "C059-Roman",
    "P052-Bold",
    "P052-Roman",
    "URWBookman-Demi",
    "DejaVuSerif-Bold",
    "DejaVuSerifCondensed",
    "Caladea-Bold",
    "Caladea-Regular",
    "CharisSIL-Bold",
    "OldStandard-Bold",
    "OldStandard-Regular",
    "cmunbx",
    "cmunrm",
    "cmuntb",
    "LinLibertine_RB",
    "NimbusMonoPS-Bold",
    "NimbusMonoPS-Regular",
    "NotoSerif-Bold",
    "NotoSerifCJK-Regular",
    "NotoSerifCJK-Bold",
    "uming",
    "uming",
    "ukai",
    "LiberationSerif-BoldItalic",
]
ITALIC = ["LiberationSerif-BoldItalic", "LiberationSerif-Italic", "C059-BdIta", "C059-Italic", "P052-BoldItalic"]
CHINESE = [
    "NotoSansCJK-Regular",
    "NotoSansCJK-Bold",
    "NotoSerifCJK-Regular",
    "NotoSerifCJK-Bold",
    "uming",
    "uming",
    "ukai",
    "wqy-zenhei",
]
HANDS = ["dkg", "dkgIt", "Breip", "Humor-Sans"]
MUSIC = "NotoMusic-Regular"
ACCIDENTAL_FONTS = [MUSIC, "DejaVuSans", "FreeSerif", "NotoSansCJK-Regular"]
PEN = "pen"

# Each digit's ways of being written, as strokes through points of a unit square. A stroke of more than two points
# is a curve.
STROKES = {
    "0": ["5,0 1,2 0,5 1,8 5,10 9,8 10,5 9,2 5,0"],
    "1": ["5,0 5,10", "6,0 6,10|6,0 2,2.5", "6,0 6,10|6,0 3,1.5", "5,0 5,10|5,0 2,1|2,10 8,10"],
    "2": ["0,2.5 2,.4 5,0 9,1.5 8.5,4.5 4,7.3 0,10|0,10 10,10"],
    "3": ["0,2 2,.3 5,0 9,2 7.5,4.2 4,4.7|4,4.7 8,5.3 10,7.4 5,10 2,9.6 0,7.8", "1,0 9,0|9,0 4,4|4,4 10,6.5 5,10 0,8"],
    "4": ["7.5,0 7.5,10|7.5,0 0,7|0,7 10,7", "7,2 7,10|4,0 0,7|0,7 10,7"],
    "5": ["9,0 2,0|2,0 .7,5|.7,5 5,3.6 9,4.8 10,7 5,10 2,9.6 0,8"],
    "6": ["9,1.5 5.5,0 1.5,2 0,6 1.5,9 5,10 10,7 5.5,4 .3,6", "7,0 1,5.5|5,4 0,7 5,10 10,7 5,4"],
    "7": ["0,0 10,0|10,0 3.5,10", "0,0 10,0|10,0 6,4.5 4,10"],
    "8": ["5,4.6 1,2.3 5,0 9,2.3 5,4.6 0,7.3 5,10 10,7.3 5,4.6"],
    "9": ["1,8.5 4.5,10 8.5,8 10,4 8.5,1 5,0 0,3 4.5,6 9.7,4"],
}


@dataclass(frozen=True)
class Face:
    font: str
    stretch: float = 1.0
    # Pixels by which strokes are thickened sideways, as a program does that has no bold font.
    smear: int = 0
    is_hollow: bool = False
    # A pen's width in digit heights, the seed of its shapes, and how far its points stray.
    nib: float = 0.12
    seed: int = 0
    shake: float = 0.015


@dataclass(frozen=True)
class Glyph:
    """Ink, cut close. `top` is measured from the baseline."""

    ink: Pixels
    top: int


@cache
def font_files() -> dict[str, str]:
    listed = subprocess.run(["fc-list", "-f", "%{file}\n"], capture_output=True, text=True, check=True).stdout
    return {Path(file).stem: file for file in sorted(listed.splitlines()) if file.endswith(("ttf", "otf", "ttc"))}


@lru_cache(maxsize=600)
def sized(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_files()[name], size, layout_engine=ImageFont.Layout.BASIC)


@cache
def digit_share(name: str) -> float:
    """The height of a digit in ems. The music font has none."""
    if name == MUSIC:
        return 0.7
    _, top, _, bottom = sized(name, 200).getbbox("3")
    return float(bottom - top) / 200


def curve(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """A Catmull-Rom spline through the points."""
    ends = np.vstack([points[0], points, points[-1]])
    t = np.linspace(0, 1, 7)[:, None]
    pieces = []
    for a, b, c, d in zip(ends, ends[1:], ends[2:], ends[3:], strict=False):
        pieces.append(b + t * (c - a) / 2 + t**2 * (a - 2.5 * b + 2 * c - d / 2) + t**3 * (3 * (b - c) + d - a) / 2)
    return np.vstack(pieces)


def penned(face: Face, digit: str, height: int) -> Pixels:
    chance = Chance(f"{face.seed} {digit}")
    fine = 4 * height
    nib = max(4, round(face.nib * fine))
    ink = np.zeros((2 * fine, 2 * fine), np.uint8)
    for stroke in chance.choice(STROKES[digit]).split("|"):
        points = np.array([[float(n) / 10 for n in point.split(",")] for point in stroke.split()])
        points += [[chance.gauss(0, face.shake), chance.gauss(0, face.shake / 2)] for _ in points]
        path = curve(points) * [0.62 * fine - nib * 0.8, fine - nib] + 4 * (height // 2) + nib / 2
        cv2.polylines(ink, [path.round().astype(np.int32)], False, (255,), nib)
    return np.asarray(cv2.resize(ink, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), np.uint8)


@lru_cache(maxsize=60_000)
def glyph(face: Face, text: str, height: int, is_crisp: bool) -> Glyph:
    """`text` at a size whose digits are `height` pixels high. Crisp ink is black or white, as on an old screen."""
    if face.font == PEN and text in STROKES:
        ink = penned(face, text, height)
        ink = np.where(ink > 110, 255, 0).astype(np.uint8) if is_crisp else ink
        baseline = height // 2 + height
    else:
        name = SANS[0] if face.font == PEN else face.font
        font = sized(name, max(5, round(height / digit_share(name))))
        baseline = 3 * height
        sheet = Image.new("L", (int(font.getlength(text)) + 2 * height + 4, 5 * height))
        draw = ImageDraw.Draw(sheet)
        draw.fontmode = "1" if is_crisp else "L"
        draw.text((height, baseline), text, font=font, fill=255, anchor="ls")
        ink = np.asarray(sheet)
    if face.smear:
        ink = np.asarray(cv2.dilate(ink, np.ones((1 + face.smear // 2, 1 + face.smear), np.uint8)), np.uint8)
    if face.is_hollow:
        outer = cv2.dilate(ink, np.ones((3 + height // 16,) * 2, np.uint8))
        inner = cv2.dilate(ink, np.ones((1 + height // 16,) * 2, np.uint8))
        ink = np.asarray(outer - inner, np.uint8)
    left, top, width, tall = cv2.boundingRect(ink)
    ink = ink[top : top + max(1, tall), left : left + max(1, width)].copy()
    if face.stretch != 1 and not is_crisp:
        size = (max(1, round(ink.shape[1] * face.stretch)), ink.shape[0])
        ink = np.asarray(cv2.resize(ink, size, interpolation=cv2.INTER_AREA), np.uint8)
    return Glyph(ink, top - baseline)
