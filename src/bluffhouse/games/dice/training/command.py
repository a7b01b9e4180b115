"""Train a dice game's expert: `python -m bluffhouse.solver.training FOLDER`."""

import argparse
import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from bluffhouse.core.registry import GAMES, load_game
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.training.duel_learner import DuelHyperparameters, DuelLearner
from bluffhouse.games.dice.training.duel_rounds import Rounds, duel_rule_sets
from bluffhouse.games.dice.training.house_rules import house_rules, option_values
from bluffhouse.games.dice.training.table_learner import FURTHER, TableHyperparameters, TableLearner
from bluffhouse.games.dice.training.tables import Tables

NETWORKS = ("table", "duel")
RULE_SETS = 48  # that the table network meets
CHECKPOINT_STEPS = 100

Learner = TableLearner | DuelLearner


def table_learner(game: DiceGame, seed: int, start: TableNetworks | None) -> TableLearner:
    rng, settings = np.random.default_rng(seed), FURTHER if start else TableHyperparameters()
    tables = Tables(settings.tables, house_rules(game, RULE_SETS, rng), rng)
    return TableLearner(tables, Scope(game.name, option_values(game.rule_set)), settings, start)


def duel_learner(game: DiceGame, seed: int, rate: float) -> DuelLearner:
    rounds = Rounds(duel_rule_sets(game, np.random.default_rng(seed)))
    scope = Scope(game.name, option_values(game.rule_set))
    return DuelLearner(rounds, scope, DuelHyperparameters(rate=rate), seed)


def _resumed(checkpoint: Path) -> Learner:
    try:
        learner: Learner = pickle.loads(checkpoint.read_bytes())
    except (pickle.UnpicklingError, EOFError, AttributeError, ImportError):
        sys.exit(f"{checkpoint} is damaged, or from another release. Delete it to start anew.")
    return learner


def train(new: Callable[[], Learner], weights: Path, checkpoint: Path, steps: int | None) -> None:
    """Goes on from the checkpoint, if there is one, and deletes it at the end."""
    learner = _resumed(checkpoint) if checkpoint.exists() else new()
    steps = steps or learner.settings.steps
    if learner.steps > steps:
        sys.exit(f"{checkpoint} is at step {learner.steps}, past --steps. Delete it to start anew.")
    print(f"{weights.stem}: training from step {learner.steps} to {steps}", file=sys.stderr)
    while learner.steps < steps:
        learner.step(learner.steps / steps)
        if learner.steps % CHECKPOINT_STEPS == 0 or learner.steps == steps:
            unfinished = checkpoint.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps(learner))
            unfinished.replace(checkpoint)
            done = f"{weights.stem}: {learner.steps}/{steps} steps, {learner.decisions:,} decisions"
            print(f"{done}, {time.process_time() / 60:.1f} CPU-minutes", file=sys.stderr)
    learner.result().save(weights)
    checkpoint.unlink()


def main(default_game: str, arguments: list[str] | None = None) -> None:
    games = {name: game for name in GAMES if isinstance(game := load_game(name), DiceGame)}
    parser = argparse.ArgumentParser(
        prog="python -m bluffhouse.solver.training",
        description="Train a dice game's expert. Run it again to go on after an interruption.",
    )
    parser.add_argument("folder", type=Path, help="where to write the weights")
    parser.add_argument("--game", choices=games, default=default_game)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="for each network, in place of the usual number")
    usual = DuelHyperparameters().rate
    parser.add_argument("--rate", type=float, default=usual, help="the duel's learning rate")
    parser.add_argument("--only", choices=NETWORKS, help="train just this network")
    parser.add_argument("--start", type=Path, help="any dice game's table.npz, to train further")
    given = parser.parse_args(arguments)
    if given.seed < 0 or (given.steps is not None and given.steps < 1):
        parser.error("--steps must be at least 1, and --seed at least 0")
    if not 0 < given.rate < 1:
        parser.error("--rate must be between 0 and 1")
    if given.start and given.only == "duel":
        parser.error("--start is for the table network only")
    if given.start and not given.start.is_file():
        parser.error(f"there is no file {given.start}")
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        parser.error(f"{given.folder} is not a folder")
    try:
        start = TableNetworks.load(given.start) if given.start else None
    except (OSError, ValueError, KeyError, EOFError, TypeError, BadZipFile):
        parser.error(f"{given.start} does not hold a table network")
    learners: dict[str, Callable[[], Learner]] = {
        "table": lambda: table_learner(games[given.game], given.seed, start),
        "duel": lambda: duel_learner(games[given.game], given.seed, given.rate),
    }
    try:
        for name in [given.only] if given.only else NETWORKS:
            checkpoint = given.folder / f"{given.game}-{name}-{given.seed}.checkpoint"
            train(learners[name], given.folder / f"{name}.npz", checkpoint, given.steps)
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from any checkpoint.\n")
