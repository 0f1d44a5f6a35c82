#!/usr/bin/env python3
"""Prints how well photos of displays are read: python3 bench/photos.py FOLDER...

Each folder has photos and an `answers.json`, which gives each file a list of what its displays show. A number in the
place of a text is the whole part of a reading with two decimals. ssocr is measured too, if it is installed.
"""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from measure import PROGRAM

Answer = list[str | int]
# ssocr has to be told the polarity, a threshold and a shear. The best of these for a whole folder counts.
SSOCR_SETTINGS = [
    ["-d", "-1", "-f", foreground, *threshold, "remove_isolated", "shear", shear]
    for foreground in ("white", "black")
    for threshold in (["-T"], ["-t", "30"], ["-t", "50"], ["-t", "70"])
    for shear in ("0", "6")
]


def bare(text: str) -> str:
    return re.sub(r"[.: ]", "", text)


def is_right(texts: list[str], answer: Answer) -> bool:
    """Every display, and no other. Points are counted apart, since not all answers have them."""
    digits = sorted(map(bare, texts))
    if isinstance(answer[0], str):
        return digits == sorted(bare(str(text)) for text in answer)
    return len(digits) == 1 and digits[0].isdigit() and abs(int(digits[0]) / 100 - answer[0]) < 1


def printed(command: list[str | Path]) -> str:
    return subprocess.run(command, capture_output=True, check=False, text=True, errors="replace").stdout


def ssocr(answers: dict[Path, Answer]) -> str:
    def right_with(setting: list[str]) -> int:
        return sum(is_right(printed(["ssocr", *setting, photo]).split(), answer) for photo, answer in answers.items())

    return f"{max(map(right_with, SSOCR_SETTINGS)) / len(answers):.0%}" if shutil.which("ssocr") else "not installed"


def figures(answers: dict[Path, Answer]) -> list[str]:
    count: Counter[str] = Counter()
    for photo, answer in answers.items():
        displays = json.loads(printed([PROGRAM, "seg", "read", "--json", photo]))["displays"]
        texts = [display["text"].replace(" ", "") for display in displays]
        right = is_right(texts, answer)
        sure = bool(displays) and all(display["sure"] for display in displays)
        exact = sorted(texts) == sorted(map(str, answer))
        count.update(right=right, sure=sure, right_and_sure=right and sure, exact=exact)
    right_share = f"{count['right'] / len(answers):.0%}"
    return [str(len(answers)), right_share, str(count["exact"]), f"{count['right_and_sure']} of {count['sure']}"]


def main() -> None:
    print("| Photos | Number | Right | Right with their points | Right of those that it is sure of | ssocr |")
    print("|---|---|---|---|---|---|")
    for folder in map(Path, sys.argv[1:]):
        answers = {folder / name: answer for name, answer in json.loads((folder / "answers.json").read_text()).items()}
        print("|", " | ".join([folder.name, *figures(answers), ssocr(answers)]), "|", flush=True)


if __name__ == "__main__":
    main()
