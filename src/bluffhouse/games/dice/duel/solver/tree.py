"""One round's tree, and discounted CFR on it (Brown and Sandholm's)."""

from concurrent.futures import Executor
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.compiled.simd import padded
from bluffhouse.games.dice.duel.merging import mergeable, opening_chances
from bluffhouse.games.dice.duel.rounds import Duel, Floats
from bluffhouse.games.dice.duel.solver import kernel
from bluffhouse.games.dice.duel.solver.kernel import EXPLOIT, LEARN, ROOT, SCORE
from bluffhouse.games.dice.duel.solver.moves import MoveTables
from bluffhouse.games.dice.duel.solver.storage import Edges
from bluffhouse.games.dice.rules.moves import Move

# As shares of the target: the gain at which a move is stored, and the reach that is not followed.
PATIENCE, FAINT = 0.01, 0.02
# The share of the exploitability that merging the low openings may cause before one is split off.
MERGING_COST = 0.3
SAFE = 0.6  # an opening that is less likely than this to be true is sure to be challenged at times


class Tree:
    """The tree grows as play needs it, and the more finely the lower the `target`.

    With `tremble`, each player learns against an opponent who makes every move with at least that
    chance, and so learns to punish mistakes. Then no openings are merged, and a node is stored with
    all its moves once `patience` of play has gone to it.
    """

    def __init__(
        self,
        duel: Duel,
        target: float,
        pool: Executor | None = None,
        tremble: float = 0,
        patience: float | None = None,
    ) -> None:
        patience = target * PATIENCE if patience is None else patience
        faint = patience / 1000 if tremble else target * FAINT
        self._target = target
        self.duel = duel
        self.iterations = 0
        self.seconds = 0.0  # spent in `learn`
        self._pool = pool
        self._moves = [move for moves in duel.round.moves for move in moves]
        self._tables = [MoveTables(duel, me) for me in (0, 1)]
        self._pace = np.zeros(6, np.float32)
        self._pace[[kernel.PATIENCE, kernel.FAINT, kernel.TREMBLE]] = patience, faint, tremble
        self._payoffs: Floats | None = None
        self._begin([] if tremble else mergeable(duel.round, _safe_openings(duel)))
        self._walks = [self._prepare(me) for me in (0, 1)]
        for walk in self._walks:
            self._walk(walk._replace(mode=SCORE))  # compiles, so that `seconds` does not

    def count_nodes(self) -> int:
        self._repack()
        return self.edges.nodes

    def set_payoffs(self, payoffs: Floats) -> None:
        """Take what `Duel.payoffs` gives. They may change between iterations."""
        if self._payoffs is not None and (payoffs == self._payoffs).all():
            return
        self._payoffs = payoffs
        for me, walk in enumerate(self._walks):
            mine = -payoffs if me else payoffs[::-1]  # [whether I make the ending, ...]
            table = self.duel.by_cup(mine, me).swapaxes(0, 1)
            walk.payoffs[..., : table.shape[-1]] = table
            self._tables[me].rank(mine[0])

    def learn(self) -> None:
        """One iteration."""
        began = perf_counter()
        if self._merging_hurts:
            # Afresh, since unlearning takes longer than learning.
            self._begin(mergeable(self.duel.round, self.merged[:-1]))
            self._rebind()
        done = self.iterations - self._begun
        self._pace[kernel.KEEP] = done**1.5 / (done**1.5 + 1)
        self._pace[kernel.WEIGHT] = (done + 1) ** 3
        self._walk(self._walks[1])
        self._walk(self._walks[0])
        if self._pace[kernel.REPACK]:
            self._repack()
        self.iterations += 1
        self.seconds += perf_counter() - began

    def value(self) -> float:
        """The opener's value when both play their average strategies."""
        return self._walk(self._walks[0]._replace(mode=SCORE))

    def bounds(self) -> tuple[float, float]:
        """The opener's value when the other player best responds, and when the opener does."""
        opener, other = (walk._replace(mode=EXPLOIT) for walk in self._walks)
        high, restricted = self._walk(opener), -self._walk(other)
        if not self.merged:
            return restricted, high
        self._tables[1].forbid_calls(None)
        low = -self._walk(other)
        self._tables[1].forbid_calls(self.merged[-1])
        cost, exploitability = (restricted - low) / 2, (high - low) / 2
        self._merging_hurts = cost > MERGING_COST * max(exploitability, self._target)
        return low, high

    def move(self, edge: int) -> Move:
        return self._moves[self.edges.number(edge) - 1]

    def _begin(self, merged: list[int]) -> None:
        """Store only the openings, which start all alike, and a first answer to each."""
        tables, turns = self._tables[1], self.duel.round.leads[0]
        self.merged, self._merging_hurts, self._begun = merged, False, self.iterations
        tables.forbid_calls(merged[-1] if merged else None)
        answers = {}
        for opening, turn in enumerate(turns):
            first = tables.first_raise(turn) if opening in merged else tables.firsts[turn]
            stop = tables.firsts[turn + 1] if self._pace[kernel.TREMBLE] else first + 1
            if opening not in merged[:-1]:
                answers[opening] = range(first, stop)
        self.edges = Edges([len(cups.dice) for cups in self.duel.cups], answers)

    def _prepare(self, me: int) -> kernel.Walk:
        duel, edges, tables = self.duel, self.edges, self._tables[me]
        sizes, mine, theirs = duel.rules.sizes(duel.position), duel.cups[me], duel.cups[1 - me]
        row, counts = padded(len(mine.dice)), sizes[1 - me] + 1
        members = np.eye(counts, dtype=np.float32)[theirs.counts.T].reshape(len(theirs.dice), -1)
        regions = len(duel.round.moves[0]) + 1
        # Most rules have six targets. Those with fewer share their compiled kernel.
        targets = max(len(duel.round.targets), 6)
        members = np.pad(members, [(0, 0), (0, targets * counts - members.shape[1])])
        chances = [_pad(cups.chances) for cups in (mine, theirs)]
        return kernel.Walk(
            cells=edges.cells,
            headers=edges.headers,
            regions=edges.regions,
            marks=np.zeros((regions, len(tables.moves)), np.int32),
            moves=tables.moves,
            turns=tables.turns,
            lowest=tables.lowest,
            members=_pad(members),
            payoffs=np.zeros((len(duel.round.endings), 2, counts, row), np.float32),
            results=np.concatenate([*chances, np.zeros(regions * row, np.float32)]),
            pace=self._pace,
            move_count=len(tables.moves),
            me=me,
            mode=LEARN,
            my_dice=((),) * sizes[me],
            their_dice=((),) * sizes[1 - me],
            targets=((),) * targets,
        )

    def _walk(self, walk: kernel.Walk) -> float:
        if self._pool:
            # The lowest bids have the largest subtrees, so they go first.
            list(self._pool.map(partial(kernel.walk, walk), self.edges.openings))
        value: float = kernel.walk(walk, ROOT)
        return value

    def _repack(self) -> None:
        self.edges.repack()
        self._rebind()

    def _rebind(self) -> None:
        """Point the walks at edges that have moved."""
        cells, headers, regions = self.edges.cells, self.edges.headers, self.edges.regions
        self._pace[kernel.REPACK] = 0
        for me, walk in enumerate(self._walks):
            walk.marks.fill(0)  # they name nodes by their places
            self._walks[me] = walk._replace(cells=cells, headers=headers, regions=regions)


def _safe_openings(duel: Duel) -> range:
    """The openings up to the last of the likeliest, if that is safe."""
    chances = opening_chances(duel.round, duel.rules.sizes(duel.position))
    chance, last = max((chance, opening) for opening, chance in enumerate(chances))
    return range(last + 1 if chance >= SAFE else 0)


def _pad(array: NDArray[Any]) -> NDArray[np.float32]:
    return np.pad(array, [(0, padded(size) - size) for size in array.shape]).astype(np.float32)
