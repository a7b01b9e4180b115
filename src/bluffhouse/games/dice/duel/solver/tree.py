"""One round's tree, and discounted CFR on it (Brown and Sandholm's)."""

from concurrent.futures import Executor
from functools import partial
from itertools import takewhile
from math import prod
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.compiled.simd import LINE
from bluffhouse.games.dice.duel.merging import mergeable, opening_chances
from bluffhouse.games.dice.duel.rounds import Duel, Floats
from bluffhouse.games.dice.duel.solver import kernel
from bluffhouse.games.dice.duel.solver.kernel import EXPLOIT, LEARN, ROOT, SCORE, TALLY_BLOCK
from bluffhouse.games.dice.duel.solver.moves import MoveTables
from bluffhouse.games.dice.duel.solver.storage import Edges, allocate, padded
from bluffhouse.games.dice.rules.moves import Move

PATIENCE = 2.5e-4  # the gain at which a move is stored, as a share of the target
FAINT = 12  # the reach that is only sampled is this times the target, over the number of cups
# An opening is split off once merging costs this share of the target, and also this share of the
# exploitability so far. Less than that may only be the noise of early iterations.
MERGING_COST, CLEAR = 0.4, 0.12
SAFE = 0.6  # an opening that is less likely than this to be true is sure to be challenged at times
# For so many iterations, valuing unstored nodes below their best keeps the tree small. It must not
# last, or a player never learns to answer the lines that only a best response takes.
EARLY, EARLY_OPTIMISM = 500, 0.7
THREADED_SIZE = 1 << 22  # in cells. A smaller tree is walked too soon to be worth sharing out.
ONE_DIE = LINE, LINE, 2, 1  # the sizes that the kernel for one die each assumes


class Tree:
    """The tree grows as play needs it, and the more finely the lower the `target`.

    With `tremble`, each player learns against an opponent who makes every move with at least that
    chance, and so learns to punish mistakes. Then no openings are merged, and a node is stored with
    all its moves once `patience` of play has gone to it.

    With `own_kernel`, one die each has a quicker kernel, which takes seconds to compile.
    """

    def __init__(
        self,
        duel: Duel,
        target: float,
        pool: Executor | None = None,
        tremble: float = 0,
        patience: float | None = None,
        own_kernel: bool = False,
    ) -> None:
        patience = target * PATIENCE if patience is None else patience
        cups = sum(len(each.dice) for each in duel.cups)
        faint = patience / 1000 if tremble else FAINT * target / cups
        self._target, self._baseline = target, 0.0
        self.duel = duel
        self.iterations = 0
        self.seconds = 0.0  # spent in `learn`
        self._pool, self._own_kernel = pool, own_kernel
        self._moves = [move for moves in duel.round.moves for move in moves]
        self._tables = [MoveTables(duel.round) for _ in (0, 1)]
        self._pace = np.zeros(kernel.PACE_FIELDS, np.float32)
        self._pace[[kernel.PATIENCE, kernel.FAINT, kernel.TREMBLE]] = patience, faint, tremble
        self._payoffs: Floats | None = None
        self._begin([] if tremble else mergeable(duel.round, _safe_openings(duel)))
        self._walks = [self._prepare(me) for me in (0, 1)]
        for walk in self._walks:
            self._walk(walk._replace(mode=SCORE))  # compiles, so that `seconds` does not

    def set_payoffs(self, payoffs: Floats) -> None:
        """Take what `Duel.payoffs` gives. They may change between iterations."""
        if self._payoffs is not None and (payoffs == self._payoffs).all():
            return
        self._payoffs = payoffs
        for me, walk in enumerate(self._walks):
            mine = -payoffs if me else payoffs[::-1]  # [whether I make the ending, ...]
            found = np.add.outer(range(walk.their_counts), range(LINE))
            walk.payoffs[:] = mine.take(found, axis=2, mode="clip").swapaxes(0, 1)
            self._tables[me].rank(mine[0])

    def review_merging(self) -> None:
        """Merge one opening fewer, if the last `bounds` found that merging keeps them apart."""
        if self._merging_hurts:
            # Afresh, since unlearning takes longer than learning.
            self._begin(mergeable(self.duel.round, self.merged[:-1]))
            self._rebind()

    def learn(self) -> None:
        """One iteration."""
        began = perf_counter()
        done = self.age
        self._pace[kernel.KEEP] = done**1.5 / (done**1.5 + 1)
        self._pace[kernel.WEIGHT] = (done + 1) ** 3
        self._pace[kernel.BASELINE] = self._baseline
        early = done < EARLY and not self._pace[kernel.TREMBLE]
        self._pace[kernel.OPTIMISM] = EARLY_OPTIMISM if early else 1
        period = min(1 + done // 40, 4)  # an older tree grows more slowly
        self._pace[kernel.TRYING] = 0 if done % period else period
        self._walk(self._walks[1])
        self._baseline += (self._walk(self._walks[0]) - self._baseline) / (1 + done / 4)
        if self._pace[kernel.REPACK]:
            self._repack()
        self.iterations += 1
        self.age += 1
        self.seconds += perf_counter() - began

    def value(self) -> float:
        """The opener's value when both play their average strategies."""
        return self._walk(self._walks[0]._replace(mode=SCORE))

    def low(self) -> float:
        """The opener's value when the other player best responds."""
        self._tables[1].forbid_calls(None)
        low = -self._best_response(1)
        self._tables[1].forbid_calls(self.merged[-1] if self.merged else None)
        return low

    def high(self) -> float:
        """The opener's value when the opener best responds."""
        return self._best_response(0)

    def bounds(self) -> tuple[float, float]:
        """`low` and `high`."""
        low, high = self.low(), self.high()
        if self.merged:
            cost, exploitability = (-self._best_response(1) - low) / 2, (high - low) / 2
            self._merging_hurts = cost > max(MERGING_COST * self._target, CLEAR * exploitability)
        return low, high

    def move(self, edge: int) -> Move:
        return self._moves[self.edges.number(edge) - 1]

    def _begin(self, merged: list[int]) -> None:
        """Store only the openings, which start all alike, and a first answer to each."""
        tables, turns = self._tables[1], self.duel.round.leads[0]
        self.merged, self._merging_hurts = merged, False
        self.age = 0  # the iterations since this beginning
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
        mine, theirs = duel.cups[me], duel.cups[1 - me]
        my_width, their_width = padded(len(mine.dice)), padded(len(theirs.dice))
        counts, regions = int(theirs.counts.max()) + 1, len(duel.round.moves[0]) + 1
        members = np.eye(counts)[theirs.counts.T].reshape(len(theirs.dice), -1)
        blocks = -(-members.shape[1] // TALLY_BLOCK)
        members = _table(members, their_width, blocks * TALLY_BLOCK)
        row_size = max(my_width, their_width)
        frame_size = kernel.TALLY * row_size + blocks * TALLY_BLOCK
        region_size = (len(duel.round.turns) + 1) * frame_size  # no line has a turn twice
        stack, _ = allocate(frame_size + regions * region_size)
        stack[: len(mine.dice)], stack[row_size:][: len(theirs.dice)] = mine.chances, theirs.chances
        sizes = my_width, their_width, counts, blocks
        return kernel.Walk(
            cells=edges.cells,
            headers=edges.headers,
            regions=edges.regions,
            marks=np.zeros((regions, len(tables.moves)), np.int32),
            moves=tables.moves,
            turns=tables.turns,
            lowest=tables.lowest,
            members=_table(members.reshape(their_width, blocks, -1).swapaxes(0, 1)),
            my_counts=_table(mine.counts, len(mine.counts), my_width, dtype=np.int32),
            payoffs=_table(np.zeros((len(duel.round.endings), 2, counts, LINE))),
            stack=stack,
            pace=self._pace,
            me=me,
            mode=LEARN,
            my_width=my_width,
            their_width=their_width,
            their_counts=counts,
            move_count=len(tables.moves),
            row_size=row_size,
            frame_size=frame_size,
            region_size=region_size,
            one_die=((),) if self._own_kernel and sizes == ONE_DIE else (),
        )

    def _best_response(self, me: int) -> float:
        return self._walk(self._walks[me]._replace(mode=EXPLOIT))

    def _walk(self, walk: kernel.Walk) -> float:
        if self._pool and self.edges.size >= THREADED_SIZE:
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
    """The openings up to the last that is safe. Merging too many is soon found out."""
    sizes = duel.rules.sizes(duel.position)
    # If the opener's cup alone cannot make one true, some cups know it to be false.
    possible = [*takewhile(bool, opening_chances(duel.round, sizes[:1]))]
    chances = opening_chances(duel.round, sizes)[: len(possible)]
    return range(max((at + 1 for at, chance in enumerate(chances) if chance >= SAFE), default=0))


def _table(array: NDArray[Any], *shape: int, dtype: Any = np.float32) -> NDArray[Any]:
    """A copy that starts on a cache line, filled out with zeros to a larger shape."""
    shape = shape or array.shape
    size = prod(shape)
    table: NDArray[Any] = allocate(size)[0][:size].view(dtype).reshape(shape)
    table[*map(slice, array.shape)] = array
    return table
