#!/usr/bin/env python3
"""Prints the table of docs/performance.md: python3 bench/speed.py [PART...]"""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import inputs
from measure import Cost, cost

Row = tuple[str, Cost, str]
# A general reader of text in pictures, on one core as `scan` is.
OCR = """import sys, rapidocr
read = rapidocr.RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.use_cls": False})
list(map(read, sys.argv[1:]))
"""


def beside(ours: Cost, peer: str, command: str, runs: int = 5) -> str:
    """The peer's cost for the same work, and how many times ours that is."""
    if not shutil.which(peer.split()[-1]):
        return f"{peer} is not installed"
    theirs = cost(command, runs)
    return f"{peer}: {theirs} ({theirs.seconds / ours.seconds:.1f} times)"


def beside_ocr(ours: Cost, picture: str) -> str:
    if not shutil.which("rapidocr"):
        return "rapidocr is not installed"
    Path("ocr.py").write_text(OCR)
    whole = cost(f"python3 ocr.py {picture}", runs=1)
    theirs = replace(whole, seconds=whole.seconds - cost("python3 ocr.py", runs=1).seconds)
    return f"RapidOCR, less its start-up: {theirs} ({theirs.seconds / ours.seconds:.1f} times)"


def tab() -> Iterator[Row]:
    for number in range(100):
        Path(f"book{number:02}.abc").write_text(inputs.abc_book(100, number))
    ours = cost("reedout tab book0?.abc")
    convert = "for book in book0?.abc; do abc2midi $book -NGUI -silent; done"
    yield "`tab`, 1,000 ABC tunes in 10 files", ours, beside(ours, "abc2midi", convert)
    yield "`tab`, 10,000 tunes in 100 files", cost("reedout tab book??.abc"), ""
    for notes in (100, 1_000_000):
        Path("song.txt").write_text(inputs.plain_song(notes))
        yield f"`tab`, one song of {notes:,} notes", cost("reedout tab song.txt"), ""


def lcd() -> Iterator[Row]:
    Path("bits").write_text("3 " + inputs.lcd_bits(1_000_000))
    Path("digits").write_text("0123456789" * 20_000)
    ours, peer = cost("reedout lcd bits"), "figlet is not installed"
    if shutil.which("figlet"):
        theirs = cost("figlet -f banner <digits")
        ratio = theirs.seconds / theirs.printed / (ours.seconds / ours.printed)
        peer = f"figlet takes {ratio:.0f} times as long for each byte that it prints"
    yield "`lcd`, a million digits at scale 3", ours, peer


def sheet() -> Iterator[Row]:
    Path("song.jp").write_text(inputs.jianpu_ly_page())
    ours = cost("reedout export song.jp -o song.pdf")
    engrave = "jianpu-ly <song.jp >song.ly; lilypond -s song.ly"
    yield "`export`, a PDF page with Chinese lyrics", ours, beside(ours, "jianpu-ly with lilypond", engrave, runs=1)
    Path("book.abc").write_text(inputs.abc_book(1000))
    yield "`export`, a PDF book of 1,000 tunes", cost("reedout export book.abc -o book.pdf", runs=3), ""


def solve() -> Iterator[Row]:
    # Digits that are all alike leave the most wirings open, which is the slowest case.
    for text, sent in [("01234567", "3F065B4F666D7D07"), ("8.8.8.8.8.8.8.8.", "FF" * 8)]:
        yield f"`seg solve`, eight digits showing {text}", cost(f"reedout seg solve {text}={sent}"), ""


def capture() -> Iterator[Row]:
    inputs.counter_vcd("count.vcd", 150_000)
    ours = cost("reedout seg capture count.vcd")
    decode = "sigrok-cli -I vcd -i count.vcd -P seven_segment:" + ":".join(f"{pin}={pin}" for pin in "abcdefg")
    yield "`seg capture`, 150,000 readings", ours, beside(ours, "sigrok-cli", decode, runs=1)
    for readings in (5_500_000, 55_000_000):
        inputs.counter_vcd("count.vcd", readings)
        size = Path("count.vcd").stat().st_size / 1e6
        yield f"`seg capture`, a VCD of {size:,.0f} MB", cost("reedout seg capture count.vcd", runs=1), ""


def listen() -> Iterator[Row]:
    for name, notes in [("minute", 120), ("hour", 7200)]:
        Path("song.txt").write_text(inputs.plain_song(notes))
        cost(f"reedout export song.txt --tempo 120 -o {name}.wav", runs=1)
    ours = cost("reedout listen minute.wav")
    yield "`listen`, a minute", ours, beside(ours, "aubionotes", "aubionotes -i minute.wav")
    yield "`listen --song`, an hour", cost("reedout listen hour.wav --song song.txt", runs=1), ""


def scan() -> Iterator[Row]:
    from PIL import Image

    Path("song.jp").write_text(inputs.jianpu_ly_page())
    cost("reedout export song.jp --no-holes -o page.png", runs=1)
    Image.open("page.png").convert("RGB").rotate(3, fillcolor="grey").resize((3000, 4000)).save("photo.jpg")
    for work, picture in [("a page of 2 megapixels", "page.png"), ("a photo of 12 megapixels", "photo.jpg")]:
        ours = cost(f"reedout scan {picture}")
        yield f"`scan`, {work}", ours, beside_ocr(ours, picture)
    yield "`scan`, the same photo to a PDF with holes", cost("reedout scan photo.jpg -o holes.pdf"), ""


def read() -> Iterator[Row]:
    from PIL import Image

    cost("reedout seg show 230.7 --scale 2 -o display.png", runs=1)
    photo = Image.new("RGB", (1600, 1200), "grey")
    photo.paste(Image.open("display.png"), (400, 500))
    photo.rotate(4, fillcolor="grey").save("photo.jpg")
    ours = cost("reedout seg read photo.jpg")
    yield "`seg read`, a photo of 2 megapixels", ours, beside_ocr(ours, "photo.jpg")


PARTS: list[Callable[[], Iterator[Row]]] = [tab, lcd, sheet, solve, capture, listen, scan, read]


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    if not set(sys.argv[1:]) <= parts.keys():
        raise SystemExit(f"the parts are: {' '.join(parts)}")
    print("| Work | reedout | Peer |\n|---|---|---|")
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for work, ours, peer in parts[name]():
                print(f"| {work} | {ours} | {peer} |", flush=True)


if __name__ == "__main__":
    main()
