"""Rebuild the solved strategies that a game's expert plays.

    python -m bluffhouse.games.dice.duel.solver.build_tables GAME [--dice N]

Nothing here is random. With the fewest dice it has each player expect rare mistakes, unlike
`solve`, so that the strategies also answer bids that no equilibrium makes, and answer them well.
With more, such tables would be too large, and `solved.strategies` says how those bids are answered.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import asdict

from bluffhouse.core.options import Choice, Flag
from bluffhouse.core.registry import GAMES, load_spec
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.duel.rounds import WON, Duel, Floats, Position, duel_of, spell_position
from bluffhouse.games.dice.duel.solver.equilibrium import converge
from bluffhouse.games.dice.duel.solver.positions import groups
from bluffhouse.games.dice.duel.solver.strategy import decisions
from bluffhouse.games.dice.duel.solver.tree import Tree
from bluffhouse.games.dice.engine.game import dice_game, rule_set
from bluffhouse.games.dice.rules.rule_set import RuleSet


class Quality(NamedTuple):
    target: float
    patience: float  # with 0, every history that the strategy can meet is stored
    tremble: float
    rare: float

    def at(self, position: Position) -> "Quality":
        """Finer if it is lopsided. Each die of the lead leaves about a third as much at stake."""
        scale = min(EVEN_TARGET / 3 ** abs(position[0] - position[1]) / self.target, 1)
        return self._replace(target=self.target * scale, patience=self.patience * scale)


# Divided by 3 for each die of the lead, this caps the target. It matters from a lead of three.
EVEN_TARGET = 0.15

# By the number of dice: on default rules, and on all others.
FINE = {
    2: Quality(target=1e-4, patience=0, tremble=1e-5, rare=1e-5),
    3: Quality(target=5e-4, patience=0, tremble=3e-5, rare=2e-4),
    4: Quality(target=2e-3, patience=1e-4, tremble=1e-4, rare=1e-3),
    5: Quality(target=4e-3, patience=2e-5, tremble=0, rare=1e-3),
    6: Quality(target=1e-2, patience=5e-5, tremble=0, rare=2e-3),
}
COARSE = {
    2: FINE[2],
    3: Quality(target=1e-3, patience=2e-5, tremble=1e-4, rare=5e-4),
    4: Quality(target=6e-3, patience=5e-5, tremble=0, rare=2e-3),
    5: Quality(target=1e-2, patience=5e-5, tremble=0, rare=3e-3),
}

Task = tuple[RuleSet, dict[int, Quality]]


def tasks(game: str, dice: int) -> Iterator[Task]:
    """The default rules, and then each combination of the flags and choices up to so many dice."""
    yield rule_set(game), FINE
    ways = {
        option.name: option.values if isinstance(option, Choice) else (False, True)
        for option in dice_game(game).schema(2)
        if isinstance(option, Choice | Flag)
    }
    for values in product(*ways.values()):
        rules = rule_set(game, dict(zip(ways, values, strict=True)))
        if not rules.reveals:
            yield rules, {size: quality for size, quality in COARSE.items() if size <= dice}


def pack(tree: Tree, rare: float) -> dict[str, Any]:
    """A tree's average strategy as the arrays of one table."""
    round, parts = tree.duel.round, []
    for line, own, moves, chances in decisions(tree, rare, merged=False):
        turns = round.turns_after(line)
        legal = round.moves[turns[-1] if turns else 0]
        if len(legal) > 1:
            numbers = np.array([*map(legal.index, moves)])
            kept = chances * (own > 0)
            if turns:  # a rare cup has not learnt even what its own dice settle
                proved, wins = _settled(tree.duel, turns)
                kept[numbers == 0] *= ~proved
                kept[:, wins & (own > 0)] = (numbers == 0)[:, None]
            shares = _in_thousandths(kept / kept.sum(axis=0).clip(1e-30))
            cups, made = np.nonzero(shares.T)
            key = np.full(len(cups), solved.line_key(turns))
            parts.append([key, cups, numbers[made], shares[made, cups]])
    rows = np.concatenate(parts, axis=1)
    keys, cups, moves, shares = rows[:, rows[0].argsort(kind="stable")]
    lines, lengths = np.unique(keys, return_counts=True)
    return {
        "steps": np.diff(lines, prepend=0),  # they compress better than the lines
        "lengths": lengths.astype(np.uint16),
        "cups": cups.astype(np.uint8),
        "moves": moves.astype(np.uint8),
        "shares": shares.astype(np.uint16),
    }


def _settled(duel: Duel, turns: list[int]) -> tuple[Any, Any]:
    """The cups that prove the standing bid, and those whose challenge must win the game."""
    round, me = duel.round, len(turns) % 2
    challenge = round.ends[turns[-1]][0]
    mine, theirs = (duel.cups[it].counts[round.target_of[challenge]] for it in (me, 1 - me))
    won = np.array([after == (WON, me) for after in duel.next_positions])
    outcomes = duel.outcomes[me, challenge, np.add.outer(mine, np.unique(theirs))]
    return mine >= round.claimed[challenge], won[outcomes].all(axis=1)


def _in_thousandths(strategy: Floats) -> Any:
    """Rounded so that each cup's shares still add up to the whole."""
    return np.diff((strategy.cumsum(axis=0) * solved.WHOLE).round().astype(int), axis=0, prepend=0)


def build(path: Path, work: Iterable[Task]) -> None:
    arrays: dict[str, Any] = {}
    tables: dict[str, dict[str, Any]] = {}
    for rules, qualities in work:
        values: dict[Position, float] = {}
        starts = [(mine, dice - mine) for dice in qualities for mine in range(1, dice)]
        for group in groups(rules, *starts):
            names = {position: solved.table_name(rules, position) for position in group}
            if all(name in tables for name in names.values()):  # under options that play alike
                values |= {position: tables[name]["value"] for position, name in names.items()}
                continue
            target, patience, tremble, rare = qualities[sum(group[0])].at(group[0])
            trees = [Tree(duel_of(rules, each), target, None, tremble, patience) for each in group]
            bounds = converge(trees, values, target)
            for (position, name), tree in zip(names.items(), trees, strict=True):
                tables[name] = {
                    "position": spell_position(position),
                    "options": asdict(rules),
                    "value": values[position],
                    "merged": [tree.duel.round.leads[0][opening] for opening in tree.merged],
                }
                arrays |= {f"{name}.{part}": array for part, array in pack(tree, rare).items()}
                gap, rows = bounds[position].exploitability, len(arrays[f"{name}.moves"])
                print(tables[name], f"exploitability {gap:.1e}, {rows} rows", file=sys.stderr)
    contents = {"game": rules.GAME, "options": [*asdict(rules)], "tables": tables}
    np.savez_compressed(path, contents=json.dumps(contents), **arrays)


if __name__ == "__main__":
    parser = ArgumentParser(description="Rebuild the solved strategies of a game's expert.")
    parser.add_argument("game", choices=[it for it in GAMES if load_spec(it).family == "dice"])
    parser.add_argument("--dice", type=int, choices=COARSE, default=4, help="under house rules")
    given = parser.parse_args()
    build(solved.table_file(given.game), tasks(given.game, given.dice))
