"""Renders pages and trains both networks of `reedout scan`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networks
from course import Course, train
from examples import write_shard
from lessons import Finding, Reading


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=48, help="how many lots of 200 pages to render")
    parser.add_argument("--finder", type=int, default=12_000, metavar="STEPS", help="0 leaves the finder as it is")
    parser.add_argument("--reader", type=int, default=18_000, metavar="STEPS", help="0 leaves the reader as it is")
    parser.add_argument("--work", type=Path, default=Path("target/train/scan"), help="for pages and checkpoints")
    parser.add_argument("--weights", type=Path, default=Path("crates/scan/weights"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    shards = [options.work / f"pages-{number}.npz" for number in range(options.shards)]
    courses = [
        Course("finder", networks.finder, Finding, options.finder, shards, options.work, options.weights),
        Course("reader", networks.reader, Reading, options.reader, shards, options.work, options.weights),
    ]
    with ProcessPoolExecutor() as pool:
        list(pool.map(write_shard, [shard for shard in shards if not shard.exists()]))
        list(pool.map(train, [course for course in courses if course.steps]))


if __name__ == "__main__":
    main()
