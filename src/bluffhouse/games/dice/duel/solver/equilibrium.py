"""Solving a two-player position for the whole game: smaller positions first, then its own round."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from msgspec.structs import asdict

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.extras import require
from bluffhouse.core.study import ValuedMove
from bluffhouse.games.dice.duel.response import ROUNDING, move_chances
from bluffhouse.games.dice.duel.rounds import WON, Position, duel_of, spell_position
from bluffhouse.games.dice.duel.solver.kept import Result, keep, recall
from bluffhouse.games.dice.duel.solver.positions import (
    FINEST_TARGET,
    check_task,
    following_target,
    groups,
    read_position,
)
from bluffhouse.games.dice.engine.game import dice_game
from bluffhouse.games.dice.engine.unseen import moves_of
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Call
from bluffhouse.games.dice.rules.rule_set import RuleSet

if TYPE_CHECKING:
    from bluffhouse.games.dice.duel.solver.strategy import Strategy
    from bluffhouse.games.dice.duel.solver.tree import Tree

# Called with a position, its iterations so far, its exploitability and its target.
Progress = Callable[[str, int, float, float], None]

LIKELY = 0.01  # the share of rounds that a main line must have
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
    intervals: dict[str, list[float]]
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

    def decision(self, view: View) -> list[ValuedMove] | None:
        """The sensible moves, the best first. None after a bid that the rival hardly ever makes."""
        from bluffhouse.games.dice.duel.solver.strategy import plan_of

        duel, plan = self._tree.duel, plan_of(self._tree)
        values = {read_position(name): value for name, value in self.following.items()}
        turns = duel.round.turns_after(move for _, move in moves_of(view))
        wins = move_chances(duel, values | {duel.position: self.value}, plan, turns, view.cup)
        if wins is None:
            return None
        shares = plan(turns)[:, duel.cups[len(turns) % 2].dice.index(view.cup)]
        shares[0] += not shares.any()
        played = dict(zip(wins, shares.round(4).tolist(), strict=True))
        best, lowest = max(wins.values()), view.options.lowest_bids(view.bidding, view.bid)
        words = dice_game(self.game).describe
        return [
            ValuedMove(str(move), words(move), round(chance, 4), played[move], sound)
            for move, chance in sorted(wins.items(), key=lambda pair: -pair[1])
            if (sound := chance > best - ROUNDING)
            or played[move]
            or move in lowest
            or isinstance(move, Call)
        ]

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

    stopped, on_target = False, True

    def stopping() -> bool:
        nonlocal stopped
        stopped = stopped or bool(stop and stop())
        return stopped

    results: dict[Position, Result] = {}
    smallest = rules.sizes(start) == (1, 1)  # so the run needs no other kernel
    workers = threads or os.cpu_count() or 1
    with ThreadPoolExecutor(workers) if workers > 1 else nullcontext() as pool:
        for group in groups(rules, start):
            goal = target if start in group else following_target(rules, group[0], target)
            known = {each: result for each in group if (result := recall(rules, each, goal))}
            if start not in group and len(known) == len(group):
                results |= known
                continue
            if progress:
                progress(", ".join(map(spell_position, group)), 0, 1, goal)
            values = {each: result.value for each, result in results.items()}
            try:
                trees = {
                    each: Tree(duel_of(rules, each), goal, pool, own_kernel=smallest)
                    for each in group
                }
                bounds = converge([*trees.values()], values, goal, progress, stopping)
            except MemoryError:
                raise BluffhouseError("solver.out-of-memory", position=position) from None
            results |= {
                each: Result(goal, values[each], _interval(trees[each], results)) for each in group
            }
            # Once one has fallen short, even a position that meets its goal rests on rough values.
            on_target &= not stopping() and all(it.exploitability <= goal for it in bounds.values())
            if on_target:
                for each in group:
                    keep(rules, each, results[each])
    tree, interval = trees[start], results[start].interval
    named = {spell_position(each): results[each] for each in sorted(results)}
    name = spell_position(start)
    return Solution(
        game=rules.GAME,
        position=name,
        options=asdict(rules),
        value=results[start].value,
        exploitability=bounds[start].exploitability,
        bound=Bounds(*interval).exploitability if interval else None,
        seconds=tree.seconds,
        iterations=tree.iterations,
        nodes=tree.edges.count_nodes(),
        following={each: result.value for each, result in named.items() if each != name},
        intervals={each: [*result.interval] for each, result in named.items() if result.interval},
        stopped=stopped,
        _tree=tree,
    )


def _interval(tree: "Tree", results: dict[Position, Result]) -> tuple[float, float] | None:
    """`Bounds` for the whole game: each best response goes on best responding in later rounds."""
    intervals = {each: result.interval for each, result in results.items()} | {WON: (1.0, 1.0)}
    later = []
    for position, opener in tree.duel.next_positions:
        if (interval := intervals.get(position)) is None:
            return None
        later.append((-interval[1], -interval[0]) if opener else interval)
    worst, best = np.array(later).T[:, tree.duel.outcomes]
    tree.set_payoffs(worst)
    low = tree.low()
    tree.set_payoffs(best)
    return low, tree.high()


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
            excess = bounds[position].exploitability / target
            if excess > 1 and not (stop and stop()):
                tree.review_merging()
            for _ in range(_stride(tree.age, excess)):
                if stop and stop() and tree.age >= FEWEST_ITERATIONS:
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
    return max(8, round(done * min(0.4, max(0.08, (excess - 1) / 2)))) if excess > 1 else 0
