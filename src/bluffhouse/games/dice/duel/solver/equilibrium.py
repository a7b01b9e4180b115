"""Solving a two-player position for the whole game: smaller positions first, then its own round."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import asdict

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.extras import require
from bluffhouse.games.dice.duel.rounds import WON, Position, duel_of, spell_position
from bluffhouse.games.dice.duel.solver.positions import (
    FINEST_TARGET,
    check_task,
    groups,
    read_position,
)
from bluffhouse.games.dice.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from bluffhouse.games.dice.duel.solver.strategy import Strategy
    from bluffhouse.games.dice.duel.solver.tree import Tree

# Called with a position, its iterations so far, its exploitability and its target.
Progress = Callable[[str, int, float, float], None]

LIKELY = 0.01  # the share of rounds that a main line must have
THREADED_DICE = 5  # with fewer, an iteration is too short to share out
FEWEST_ITERATIONS = 10  # of a position that is still to be solved when the run is stopped


@dataclass(frozen=True)
class Solution:
    """The fields are described in docs/bot-authors/solver.md."""

    game: str
    position: str
    options: dict[str, Any]
    value: float
    exploitability: float
    bound: float | None
    seconds: float
    iterations: int
    nodes: int
    following: dict[str, float]
    stopped: bool
    _tree: "Tree" = field(repr=False)

    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_tree"}

    def strategy(self) -> "Strategy":
        """`[bids so far][cup][move]`: that move's chance. Whatever is not listed is a challenge."""
        return self._spell(0, 0)

    def main_lines(self) -> "Strategy":
        """The part of the strategy that comes up often when both players follow it."""
        return self._spell(LIKELY, LIKELY / 2)

    def _spell(self, least_share: float, least_reach: float) -> "Strategy":
        from bluffhouse.games.dice.duel.solver.strategy import spell_strategy

        rare = max(self.exploitability / 1000, 1e-7)
        return spell_strategy(self._tree, rare, least_share, least_reach)


class Bounds(NamedTuple):
    """The opener's value when the other player best responds, and when the opener does."""

    low: float
    high: float

    @property
    def exploitability(self) -> float:
        return max(0, self.high - self.low) / 2


def solve(
    rules: RuleSet,
    position: str,
    target: float,
    threads: int | None = None,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    start = read_position(position)
    check_task(rules, start, target, threads)
    require("solver")
    from bluffhouse.games.dice.duel.solver.tree import Tree

    values: dict[Position, float] = {}
    # How far each value may be from the true one, and so what a best response may gain after it.
    errors = {WON: 0.0}
    for group in groups(rules, start):
        goal = target if start in group else max(target / 10, FINEST_TARGET)
        if progress:
            progress(", ".join(map(spell_position, group)), 0, 1, goal)
        large = sum(rules.sizes(group[0])) >= THREADED_DICE
        workers = threads or (os.cpu_count() or 1 if large else 1)
        duels = [duel_of(rules, each) for each in group]
        with ThreadPoolExecutor(workers) if workers > 1 else nullcontext() as pool:
            try:
                trees = [Tree(duel, goal, pool) for duel in duels]
                bounds = converge(trees, values, goal, progress, stop)
                nodes = trees[group.index(start)].count_nodes() if start in group else 0
            except MemoryError:
                raise BluffhouseError("solver.out-of-memory", position=position) from None
        # Positions that lead to one another have no error yet, and so get no bound.
        later = {
            d.position: max(errors.get(after, inf) for after, _ in d.next_positions) for d in duels
        }
        for each, (low, high) in bounds.items():
            errors[each] = later[each] + max(high - values[each], values[each] - low, 0)
    tree, gap = trees[group.index(start)], bounds[start].exploitability
    return Solution(
        game=rules.GAME,
        position=spell_position(start),
        options=asdict(rules),
        value=values.pop(start),
        exploitability=gap,
        bound=gap + later[start] if later[start] < inf else None,
        seconds=tree.seconds,
        iterations=tree.iterations,
        nodes=nodes,
        following={spell_position(each): values[each] for each in sorted(values)},
        stopped=bool(stop and stop()),
        _tree=tree,
    )


def converge(
    trees: list["Tree"],
    values: dict[Position, float],
    target: float,
    progress: Progress | None = None,
    stop: Callable[[], bool] | None = None,
) -> dict[Position, Bounds]:
    """Solve a group of positions, and add them to `values`.

    They learn side by side, and each takes the others' latest values as its payoffs, until those
    values also stand still.
    """
    bounds = {tree.duel.position: Bounds(-2, 2) for tree in trees}
    circular = any(after in bounds for after, _ in trees[0].duel.next_positions)
    values.update(dict.fromkeys(bounds, 0.0))
    best, best_at = inf, 0
    while True:
        drift = 0.0
        for tree in trees:
            position = tree.duel.position
            tree.set_payoffs(tree.duel.payoffs(values))
            for _ in range(_stride(tree.iterations, bounds[position].exploitability / target)):
                if stop and stop() and tree.iterations >= FEWEST_ITERATIONS:
                    break
                tree.learn()
            bounds[position] = Bounds(*tree.bounds())
            if circular:
                before, values[position] = values[position], tree.value()
                drift = max(drift, abs(values[position] - before))
            if progress:
                gap = bounds[position].exploitability
                progress(spell_position(position), tree.iterations, gap, target)
        worst = max(each.exploitability for each in bounds.values())
        done = sum(tree.iterations for tree in trees)
        if worst < best:
            best, best_at = worst, done
        settled = worst <= target and drift <= max(target / 100, FINEST_TARGET / 2)
        stalled = done > 2 * best_at + 1000  # rounding has stopped all progress
        if settled or stalled or (stop and stop() and done >= FEWEST_ITERATIONS):
            values.update({tree.duel.position: tree.value() for tree in trees})
            return bounds


def _stride(done: int, excess: float) -> int:
    """The iterations before the next check. Exploitability falls roughly as 1 / iterations."""
    return max(4, round(done * min(0.25, max(0.04, (excess - 1) / 4)))) if excess > 1 else 0
