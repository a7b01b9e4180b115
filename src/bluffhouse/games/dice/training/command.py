"""Rebuild the expert's weights: `python -m bluffhouse.solver.training FOLDER`."""

import argparse
import sys
import time
from pathlib import Path

from bluffhouse.games.dice.bots.expert_network import ExpertNetworks
from bluffhouse.games.dice.training.courses import COURSES
from bluffhouse.games.dice.training.learner import Learner


def train(name: str, folder: Path, seed: int, steps: int | None) -> None:
    course = COURSES[name]
    start = ExpertNetworks.load(folder / f"{course.follows}.npz") if course.follows else None
    learner, steps = Learner(course, seed, start), steps or course.steps
    for step in range(1, steps + 1):
        learner.step(step / steps)
        if step % 200 == 0 or step == steps:
            minutes = time.process_time() / 60
            done = f"{name}: {step}/{steps} steps, {learner.decisions:,} decisions"
            print(f"{done}, {minutes:.1f} CPU-minutes", file=sys.stderr)
    learner.result().save(folder / f"{name}.npz")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bluffhouse.solver.training",
        description="Train the Liar's Dice expert from nothing.",
    )
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="rounds at each table, for a trial run")
    parser.add_argument("--only", choices=COURSES, help="train just this network")
    given = parser.parse_args(arguments)
    if given.seed < 0 or (given.steps is not None and given.steps < 1):
        parser.error("--steps must be at least 1, and --seed at least 0")
    if not given.folder.is_dir():
        parser.error(f"{given.folder} is not a folder")
    first = given.only and COURSES[given.only].follows
    if first and not (given.folder / f"{first}.npz").is_file():
        parser.error(f"{given.only} starts from {first}.npz, which is not in {given.folder}")
    for name in [given.only] if given.only else COURSES:
        train(name, given.folder, given.seed, given.steps)
