"""Renders photos of displays and trains both networks of `reedout seg read`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networks
from course import Course, train
from photos.lessons import Finding, Reading
from photos.scenes import write_shard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=60, help="how many lots of 1,700 photos to render")
    parser.add_argument("--finder", type=int, default=9_000, metavar="STEPS", help="0 leaves the finder as it is")
    parser.add_argument("--reader", type=int, default=24_000, metavar="STEPS", help="0 leaves the reader as it is")
    parser.add_argument("--work", type=Path, default=Path("target/train/displays"), help="for photos and checkpoints")
    parser.add_argument("--weights", type=Path, default=Path("crates/scan/weights"))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    shards = [options.work / f"photos-{number}.pickle" for number in range(options.shards)]
    places = (shards, options.work, options.weights)
    courses = [
        Course("display-finder", networks.display_finder, Finding, options.finder, *places),
        Course("display-reader", networks.display_reader, Reading, options.reader, *places),
    ]
    with ProcessPoolExecutor() as pool:
        list(pool.map(write_shard, [shard for shard in shards if not shard.exists()]))
        list(pool.map(train, [course for course in courses if course.steps]))


if __name__ == "__main__":
    main()
