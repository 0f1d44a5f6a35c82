#!/usr/bin/env python3
"""Prints how well pictures of scores are read: python3 bench/pages.py FOLDER...

Each folder has pictures and an `answers.json`, which gives each file its `digits`, as `scan --json` spells them and with
spaces between, and a list of their `beats` or null.
"""

import json
import subprocess
import sys
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path

from measure import PROGRAM


@dataclass(frozen=True)
class Note:
    jianpu: str
    beats: float | None
    is_doubtful: bool = field(default=False, compare=False)


@dataclass
class Tally:
    pages: int = 0
    exact_pages: int = 0
    notes: int = 0
    errors: int = 0
    misread: list[Note] = field(default_factory=list)
    right: list[Note] = field(default_factory=list)


def with_rests_joined(notes: list[Note]) -> list[Note]:
    """`0 -` and `0 0` mean the same."""
    joined: list[Note] = []
    for note in notes:
        beats = note.beats
        if joined and note.jianpu == joined[-1].jianpu == "0":
            earlier = joined.pop().beats
            beats = beats and earlier and beats + earlier
        joined.append(Note(note.jianpu, beats and round(beats, 2), note.is_doubtful))
    return joined


def scanned(picture: Path, is_timed: bool) -> list[Note]:
    printed = subprocess.run([PROGRAM, "scan", "--json", picture], capture_output=True, check=False).stdout
    notes = json.loads(printed).get("notes", [])
    return [Note(note["jianpu"], note["beats"] if is_timed else None, note["doubtful"]) for note in notes]


def tally(folder: Path) -> Tally:
    total = Tally()
    for name, answer in json.loads((folder / "answers.json").read_text()).items():
        digits = answer["digits"].split()
        wanted = with_rests_joined(list(map(Note, digits, answer["beats"] or [None] * len(digits))))
        read = with_rests_joined(scanned(folder / name, is_timed=bool(answer["beats"])))
        errors = 0
        for change, start, end, read_start, read_end in SequenceMatcher(None, wanted, read, False).get_opcodes():
            (total.right if change == "equal" else total.misread).extend(read[read_start:read_end])
            errors += 0 if change == "equal" else max(end - start, read_end - read_start)
        total.pages += 1
        total.exact_pages += errors == 0
        total.notes += len(wanted)
        total.errors += min(errors, len(wanted))
    return total


def doubted(notes: list[Note]) -> str:
    return f"{sum(note.is_doubtful for note in notes)} of {len(notes):,}"


def main() -> None:
    print("| Pictures | Notes | Right | Pages with no error | Wrong notes doubted | Right notes doubted |")
    print("|---|---|---|---|---|---|")
    for folder in map(Path, sys.argv[1:]):
        total = tally(folder)
        figures = [f"{total.notes:,}", f"{1 - total.errors / total.notes:.1%}", f"{total.exact_pages} of {total.pages}"]
        print("|", " | ".join([folder.name, *figures, doubted(total.misread), doubted(total.right)]), "|")


if __name__ == "__main__":
    main()
