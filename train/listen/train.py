#!/usr/bin/env python3
"""Remakes the weights of the listener's network, from synthesised sound alone. Run it from the project's root."""

import argparse
import os
import subprocess
from functools import partial
from multiprocessing import Pool
from pathlib import Path

# The matrices are too small for threads to help, and one thread always adds in the same order.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from examples import LOW_TAKES, USUAL_TAKES, Examples, make_examples
from network import train

WORK = Path("target/train")
TOOL = WORK / "release/reedout-evidence"
WEIGHTS = Path("crates/harmonica/src/listen/network/weights.bin")


def kept_examples(seed: int, font: Path) -> Examples:
    """Those of one take, which are made only once."""
    path = WORK / f"takes/{seed}.npz"
    if not path.exists():
        examples = make_examples(seed, font, TOOL)
        unfinished = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(unfinished, evidence=examples.evidence, answers=examples.answers)
        unfinished.rename(path)
    return Examples(**np.load(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, required=True, help="TimGM6mb.sf2, for accompaniments")
    parser.add_argument("--epochs", type=int, default=20)
    options = parser.parse_args()

    build = ["build", "--release", "--manifest-path", "train/listen/tool/Cargo.toml", "--target-dir", str(WORK)]
    subprocess.run(["cargo", *build], check=True)
    (WORK / "takes").mkdir(exist_ok=True)
    with Pool() as pool:
        takes = pool.map(partial(kept_examples, font=options.font), range(USUAL_TAKES + LOW_TAKES), chunksize=8)
    evidence = np.concatenate([take.evidence for take in takes])
    answers = np.concatenate([take.answers for take in takes])
    del takes
    WEIGHTS.write_bytes(train(Examples(evidence, answers), options.epochs, np.random.default_rng(0)).to_bytes())


if __name__ == "__main__":
    main()
