"""Rebuild the expert's weights: `python -m bluffhouse.solver.training FILE`."""

import argparse
import sys
import time
from pathlib import Path

from bluffhouse.solver.training.learner import Learner

STEPS = 14_000


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bluffhouse.solver.training",
        description="Train the Liar's Dice expert from nothing.",
    )
    parser.add_argument("file", type=Path, help="where to write the weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=STEPS, help="rounds at each table")
    given = parser.parse_args(arguments)
    if given.steps < 1 or given.seed < 0:
        parser.error("--steps must be at least 1, and --seed at least 0")
    if given.file.is_dir() or not given.file.parent.is_dir():
        parser.error(f"{given.file} is not a file in an existing folder")

    learner = Learner(given.seed)
    for step in range(1, given.steps + 1):
        learner.step(step / given.steps)
        if step % 200 == 0 or step == given.steps:
            minutes = time.process_time() / 60
            done = f"{step}/{given.steps} steps, {learner.decisions:,} decisions"
            print(f"{done}, {minutes:.1f} CPU-minutes", file=sys.stderr)
    learner.brain.save(given.file)


if __name__ == "__main__":
    main()
