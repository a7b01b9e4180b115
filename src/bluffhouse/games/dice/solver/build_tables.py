"""Rebuild the solved strategies that the expert plays: `python -m bluffhouse.solver.ship`.

Nothing here is random. Unlike `solve`, it has each player expect rare mistakes, so that the
strategies also answer bids that no equilibrium makes, and answer them well.
"""

import sys
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bluffhouse.core.options import check_options
from bluffhouse.games.dice.bots import solved
from bluffhouse.games.dice.bots.duel import Floats, Position
from bluffhouse.games.dice.solver.equilibrium import converge
from bluffhouse.games.dice.solver.tree import Tree
from bluffhouse.games.liars_dice.options import SCHEMA, Options


class Task(NamedTuple):
    options: Options
    dice: int
    target: float
    busy: float  # with 0, every history that the strategy can meet is stored
    tremble: float
    rare: float


def tasks() -> list[Task]:
    """Up to four dice on default rules, then three under the other options that matter there."""
    ways = product(("difference", "one"), ("others", "transfer"), ("challenger", "winner", "loser"))
    default, *others = (
        Options(**check_options(SCHEMA, {"penalty": penalty, "exact": exact, "opener": opener}))
        for penalty, exact, opener in ways
    )
    return [
        Task(default, 2, target=1e-4, busy=0, tremble=1e-5, rare=1e-5),
        Task(default, 3, target=5e-4, busy=0, tremble=3e-5, rare=2e-4),
        Task(default, 4, target=2e-3, busy=1e-4, tremble=1e-4, rare=1e-3),
        *(Task(each, 3, target=1e-3, busy=2e-5, tremble=1e-4, rare=5e-4) for each in others),
    ]


def pack(tree: Tree, rare: float) -> dict[str, Any]:
    """A tree's average strategy as the arrays of one table."""
    parts = []
    for bids, own, _, strategy in tree.decisions(rare):
        shares = _in_thousandths(strategy) * (own > 0)
        hands, moves = np.nonzero(shares.T)
        made = sum(1 << place for place in bids)
        parts.append(np.stack([made << solved.CUP_BITS | hands, moves, shares[moves, hands]]))
    rows = np.concatenate(parts, axis=1)
    keys, moves, shares = rows[:, rows[0].argsort(kind="stable")]
    return {
        "steps": np.diff(keys, prepend=0).astype(np.uint32),  # they compress better than keys
        "moves": moves.astype(np.uint8),
        "shares": shares.astype(np.uint16),
    }


def _in_thousandths(strategy: Floats) -> Any:
    """Rounded so that each cup's shares still add up to the whole."""
    return np.diff((strategy.cumsum(axis=0) * solved.WHOLE).round().astype(int), axis=0, prepend=0)


def build(path: Path = solved.FILE) -> None:
    arrays: dict[str, Any] = {}
    named: dict[str, float] = {}
    for options, dice, target, busy, tremble, rare in tasks():
        values: dict[Position, float] = {
            (mine, theirs): named[solved.table_name(options, (mine, theirs))]
            for mine in range(1, dice)
            for theirs in range(1, dice - mine)
        }
        faint = busy / 1000 or 1e-30
        trees = [Tree((mine, dice - mine), busy, faint, tremble) for mine in range(1, dice)]
        gaps = converge(trees, options, values, target)
        for tree in trees:
            name = solved.table_name(options, tree.position)
            named[name] = values[tree.position]
            arrays |= {f"{name}.{part}": array for part, array in pack(tree, rare).items()}
            print(
                f"{name}: value {named[name]:+.4f}, exploitability {gaps[tree.position]:.1e}, "
                f"{len(arrays[f'{name}.moves'])} rows, {tree.seconds:.0f} s",
                file=sys.stderr,
            )
    np.savez_compressed(path, names=list(named), values=list(named.values()), **arrays)


if __name__ == "__main__":
    build()
