#!/usr/bin/env python3
"""Prints the accuracy tables of docs/performance.md, from folders of recordings, ABC books and speech."""

import argparse
import csv
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from measure import PROGRAM

Note = tuple[float, int]
# Start, end and MIDI notes. The times are null where only the order is known.
Label = tuple[Any, Any, list[int]]
# Seconds. A label that is shorter is a step of a glide, which may be heard or not.
BRIEF = 0.1


def reedout(*words: object) -> list[dict[str, Any]]:
    printed = subprocess.run([PROGRAM, *map(str, words), "--json"], capture_output=True, text=True, check=False).stdout
    return [json.loads(line) for line in printed.splitlines()]


def ours(take: Path) -> list[Note]:
    return [(note["start"], note["midi"]) for note in reedout("listen", take)[0]["notes"]]


def aubio(take: Path) -> list[Note]:
    printed = subprocess.run(["aubionotes", "-i", take], capture_output=True, text=True, check=True).stdout
    rows = [line.split() for line in printed.splitlines()]
    return [(float(row[1]), round(float(row[0]))) for row in rows if len(row) == 3]


def matches(played: list[Note], heard: list[Note], within: float) -> int:
    """Each heard note answers for one played note at most."""
    taken: set[int] = set()
    for onset, pitch in played:
        near = [index for index, (start, midi) in enumerate(heard) if midi == pitch and abs(start - onset) <= within]
        taken.update([index for index in near if index not in taken][:1])
    return len(taken)


def listening(folder: Path) -> None:
    """Takes are KIND_NAME.wav, each with a CSV that has the columns onset_s and midi."""
    kinds: dict[str, list[tuple[Path, list[Note]]]] = defaultdict(list)
    for take in sorted(folder.rglob("*.wav")):
        rows = csv.DictReader(take.with_suffix(".csv").read_text().splitlines())
        kinds[take.name.partition("_")[0]].append((take, [(float(row["onset_s"]), int(row["midi"])) for row in rows]))
    print("| Takes | Notes | reedout | aubionotes |\n|---|---|---|---|")
    for kind, takes in kinds.items():
        cells = []
        for hear in (ours, aubio):
            pairs = [(played, hear(take)) for take, played in takes]
            total = sum(len(played) + len(heard) for played, heard in pairs)
            scores = [2 * sum(matches(*pair, within) for pair in pairs) / total for within in (0.05, 0.1)]
            cells.append(" / ".join(f"{score:.3f}" for score in scores))
        print(f"| {kind} | {sum(len(played) for _, played in takes)} | {' | '.join(cells)} |")


def errors(labels: list[Label], heard: list[dict[str, Any]]) -> tuple[int, int, int]:
    """How many notes are right, missed and false. Any note of a chord will do."""
    if labels[0][0] is None:
        # The longest run of notes that both have in the same order.
        longest = [0] * (len(heard) + 1)
        for _, _, pitches in labels:
            before = longest.copy()
            for index, note in enumerate(heard, 1):
                paired = before[index - 1] + (note["midi"] in pitches)
                longest[index] = max(paired, before[index], longest[index - 1])
        return longest[-1], len(labels) - longest[-1], len(heard) - longest[-1]
    left = list(heard)
    found = []
    for start, end, pitches in sorted(labels, key=lambda label: label[1] - label[0] < BRIEF):
        over = [note for note in left if note["midi"] in pitches and note["start"] < end and note["end"] > start]
        if over:
            nearest = min(over, key=lambda note: abs(note["start"] - start))
            left = [note for note in left if note not in over or abs(note["start"] - nearest["start"]) >= BRIEF]
        if end - start >= BRIEF:
            found.append(bool(over))
    return sum(found), len(found) - sum(found), len(left)


def players(folder: Path) -> None:
    """Each subfolder has an answers.json, which maps a recording's name to a list of [start, end, [MIDI notes]]."""
    print("| Recordings | Notes | Missed | False | F1 |\n|---|---|---|---|---|")
    for answers in sorted(folder.glob("*/answers.json")):
        takes = json.loads(answers.read_text()).items()
        counts = [errors(labels, reedout("listen", answers.parent / name)[0]["notes"]) for name, labels in takes]
        right, missed, false = (sum(column) for column in zip(*counts, strict=True))
        score = 2 * right / (2 * right + missed + false)
        print(f"| {answers.parent.name} | {right + missed} | {missed} | {false} | {score:.3f} |")


def speech(folder: Path) -> None:
    takes = sorted(folder.rglob("*.wav"))
    counts = [sum(len(hear(take)) for take in takes) for hear in (ours, aubio)]
    print(f"{len(takes)} recordings with no harmonica: {counts[0]} notes, and {counts[1]} from aubionotes")


def abc(folder: Path) -> None:
    """How many tunes have, with their repeats played out, the pitches that abc2midi gives them."""
    same = total = 0
    for book in sorted(folder.rglob("*.abc")):
        with tempfile.TemporaryDirectory() as scratch:
            text = book.read_bytes().replace(b"\r", b"")
            for song, tune in zip(reedout("tab", book), (b"\n" + text).split(b"\nX:")[1:], strict=False):
                Path(scratch, "tune.abc").write_bytes(b"X:" + tune)
                convert = ["abc2midi", "tune.abc", "-NGUI", "-NGRA", "-silent", "-o", "tune.mid"]
                subprocess.run(convert, cwd=scratch, capture_output=True, check=False)
                theirs = reedout("tab", Path(scratch, "tune.mid"))[0]
                pitches = [[note["written"] for note in each.get("notes", [])] for each in (song, theirs)]
                same, total = same + (pitches[0] == pitches[1]), total + 1
    print(f"{same} of {total} ABC tunes have the same pitches as with abc2midi")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {"players": players, "takes": listening, "speech": speech, "abc": abc}
    for name in parts:
        parser.add_argument(f"--{name}", type=Path, metavar="FOLDER")
    folders = {name: folder for name, folder in vars(parser.parse_args()).items() if folder}
    if not folders:
        parser.error("name at least one folder")
    for name, folder in folders.items():
        parts[name](folder)


if __name__ == "__main__":
    main()
