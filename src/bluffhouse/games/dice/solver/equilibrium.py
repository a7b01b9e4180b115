"""Solving a two-player position for the whole game: smaller positions first, then its own round."""

import os
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.extras import require
from bluffhouse.games.dice.bots.duel import Position, cup_chances, cups, payoffs
from bluffhouse.games.dice.solver.positions import (
    FINEST_TARGET,
    MOST_DICE,
    check_task,
    reachable,
    read_position,
    spell_position,
)
from bluffhouse.games.liars_dice.moves import CHALLENGE, spell
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.track import track

if TYPE_CHECKING:
    from bluffhouse.games.dice.solver.tree import Tree

# Called with a position, its iterations so far, its exploitability and its target.
Progress = Callable[[str, int, float, float], None]
Strategy = dict[str, dict[str, dict[str, float]]]

LIKELY = 0.01  # the share of rounds that a main line must have


@dataclass(frozen=True)
class Solution:
    position: str
    options: dict[str, Any]
    value: float
    exploitability: float
    seconds: float
    iterations: int
    nodes: int
    following: dict[str, float]  # the values of the positions that can follow
    _tree: "Tree" = field(repr=False)

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_tree"}

    def strategy(self) -> Strategy:
        """`[bids so far][cup][move]`: that move's chance. Whatever is not listed is a challenge."""
        return self._spell(0, 0)

    def main_lines(self) -> Strategy:
        """The part of the strategy that comes up often when both players follow it."""
        return self._spell(LIKELY, LIKELY / 2)

    def _spell(self, least_share: float, least_reach: float) -> Strategy:
        position = self._tree.position
        bids = [str(bid) for bid in track(sum(position))]
        hands = [[spell(cup) for cup in cups(dice)] for dice in position]
        spelt = {}
        for made, own, other, shares in self._tree.decisions(max(self.exploitability / 100, 1e-7)):
            me = len(made) % 2
            share = (own @ cup_chances(position[me])) * (other @ cup_chances(position[1 - me]))
            if share < least_share:
                continue
            moves = [str(CHALLENGE), *bids[made[-1] + 1 if made else 0 :]]
            rows = zip(hands[me], own, shares.T.round(7).tolist(), strict=True)
            spelt[" ".join(bids[place].removeprefix("bid ") for place in made)] = {
                cup: {move: chance for move, chance in zip(moves, row, strict=True) if chance}
                for cup, reach, row in rows
                if reach > least_reach
            }
        return spelt


def solve(
    position: str,
    options: Mapping[str, Any] | None = None,
    target: float = 1e-3,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Solve a position such as `2v1` until its exploitability is at most `target`.

    Four dice use every core unless `threads` is given. The result does not depend on it.
    """
    start = read_position(position)
    rules = check_task(start, options, target)
    require("solver")
    from bluffhouse.games.dice.solver.tree import Tree

    values: dict[Position, float] = {}
    positions = reachable(rules, start)
    for dice in sorted({sum(each) for each in positions}):
        goal = target if dice == sum(start) else max(target / 10, FINEST_TARGET)
        group = sorted(each for each in positions if sum(each) == dice)
        if progress:
            progress(", ".join(map(spell_position, group)), 0, 1, goal)
        workers = threads or (os.cpu_count() or 1 if dice == MOST_DICE else 1)
        with ThreadPoolExecutor(workers) if workers > 1 else nullcontext() as pool:
            try:
                trees = [Tree(each, goal / 20, goal / 200, pool=pool) for each in group]
                gaps = converge(trees, rules, values, goal, progress)
            except MemoryError:
                raise BluffhouseError("solver.out-of-memory", position=position) from None
    tree = next(tree for tree in trees if tree.position == start)
    later = {spell_position(each): values[each] for each in sorted(positions - {start})}
    figures = values[start], gaps[start], tree.seconds, tree.iterations, tree.nodes
    return Solution(spell_position(start), asdict(rules), *figures, later, tree)


def converge(
    trees: list["Tree"],
    options: Options,
    values: dict[Position, float],
    target: float,
    progress: Progress | None = None,
) -> dict[Position, float]:
    """Solve positions with one number of dice, add them to `values`, and give their exploitability.

    Under `exact=transfer` they lead to one another. So they learn side by side, and each takes the
    others' latest values as its payoffs, until those values also stand still.
    """
    gaps = {tree.position: 2.0 for tree in trees}
    values.update(dict.fromkeys(gaps, 0.0))
    best, best_at = 2.0, 0
    while True:
        drift = 0.0
        for tree in trees:
            position = tree.position
            tree.set_payoffs(payoffs(options, position, values))
            if gaps[position] > target:
                tree.learn(_stride(tree.iterations, gaps[position] / target))
            low, high = tree.bounds()
            gaps[position] = max(0, high - low) / 2
            value = tree.value()
            drift = max(drift, abs(value - values[position]))
            values[position] = value
            if progress:
                progress(spell_position(position), tree.iterations, gaps[position], target)
        worst, done = max(gaps.values()), sum(tree.iterations for tree in trees)
        if worst < best:
            best, best_at = worst, done
        settled = worst <= target and drift <= max(target / 100, FINEST_TARGET / 2)
        if settled or done > 2 * best_at + 1000:  # or rounding has stopped all progress
            return gaps


def _stride(done: int, excess: float) -> int:
    """The iterations before the next check. Exploitability falls roughly as 1 / iterations."""
    return max(2, round(done * min(0.25, max(0.02, (excess - 1) / 4))))
