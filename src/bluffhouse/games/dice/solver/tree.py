"""One round's tree, and discounted CFR on it (Brown and Sandholm's, with its usual exponents)."""

from collections.abc import Iterator
from concurrent.futures import Executor
from time import perf_counter
from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.duel import Floats, Position, cup_chances, cup_matches, cups
from bluffhouse.games.dice.solver import kernel
from bluffhouse.games.dice.solver.kernel import CELLS, EXPLOIT, LEARN, ROOT, SCORE, SUPPORT
from bluffhouse.games.dice.solver.simd import ALIGN, padded
from bluffhouse.games.liars_dice.track import track

# The bids so far as places on the track; by cup, the chance that the player to move would have bid
# this way, and that the other would; and the strategy as `[move, cup]`: challenge, then the raises.
Decision = tuple[tuple[int, ...], Floats, Floats, Floats]


class Tree:
    """Nodes are stored once `busy` traffic has gone to them, so the tree grows as play needs it.

    Reach below `faint` is not followed while learning. With `tremble`, each player learns against
    an opponent who makes every move with at least that chance, and so learns to punish mistakes.
    """

    def __init__(
        self,
        position: Position,
        busy: float,
        faint: float,
        tremble: float = 0,
        pool: Executor | None = None,
    ) -> None:
        self.position = position
        self.iterations = 0
        self.seconds = 0.0  # spent in `learn`
        self._pool = pool
        self._bids = track(sum(position))
        self._cups = np.array([len(cups(dice)) for dice in position])
        self._dice = [(0,) * dice for dice in position]  # their lengths choose the compiled kernel
        self._links = np.zeros(1 << 14, np.int32)
        self._traffic = np.zeros(len(self._links), np.float32)
        self._cells = np.zeros(1 << 18, np.float32)
        self._wanted = np.zeros((len(self._bids), kernel.MOST_WANTED), np.int64)
        self._used = np.zeros(3, np.int64)
        self._pace = np.zeros(5, np.float32)
        self._pace[[kernel.BUSY, kernel.FAINT, kernel.TREMBLE]] = busy, faint, tremble
        self._walks = [self._prepare(me) for me in (0, 1)]
        self._plant()
        self.bounds()  # compiles, so that `seconds` does not

    @property
    def nodes(self) -> int:
        return int(self._used[2])

    def set_payoffs(self, payoffs: Floats) -> None:
        """Take what `duel.payoffs` gives. They may change between iterations."""
        places = np.arange(len(self._bids))[:, None, None]
        for me, walk in enumerate(self._walks):
            theirs = np.arange(self.position[1 - me] + 1)[None, :, None]
            found = theirs + cup_matches(self.position[me])[walk.faces][:, None, :]
            for mine, bidder in enumerate((1 - me, me)):
                table = payoffs[bidder][places, found]
                walk.payoffs[:, mine, :, : self._cups[me]] = -table if me else table

    def learn(self, iterations: int) -> None:
        began = perf_counter()
        for done in range(self.iterations, self.iterations + iterations):
            self._pace[kernel.KEEP] = done**1.5 / (done**1.5 + 1)
            self._pace[kernel.WEIGHT] = (done + 1) ** 2
            self._walk(self._walks[1])
            self._walk(self._walks[0])
            self._grow()
        self.iterations += iterations
        self.seconds += perf_counter() - began

    def value(self) -> float:
        """The opener's value when both play their average strategies."""
        return self._walk(self._walks[0]._replace(mode=SCORE))

    def bounds(self) -> tuple[float, float]:
        """The opener's value when the other player best responds, and when the opener does."""
        opener, other = (self._walk(walk._replace(mode=EXPLOIT)) for walk in self._walks)
        return -other, opener

    def decisions(self, rare: float) -> Iterator[Decision]:
        """The average strategy at each stored node that its player reaches, parents first.

        Apart from a cup's likeliest move, those that would leave it less reach than `rare` are
        dropped.
        """
        ones = tuple(np.ones(count) for count in self._cups)
        stack: list[tuple[int, tuple[int, ...], tuple[Floats, ...]]] = [(ROOT, (), ones)]
        while stack:
            node, bids, (own, other) = stack.pop()
            last = bids[-1] if bids else -1
            moves = len(self._bids) - last
            flows = np.zeros((moves, len(own)))
            if own.any():
                strategy = self._average(node, moves, len(bids) % 2)
                kept = own * strategy >= rare
                kept[strategy.argmax(axis=0), np.arange(len(own))] = True
                strategy *= kept
                strategy /= strategy.sum(axis=0)
                yield bids, own, other, strategy
                flows = own * strategy
            children = self._links[node + SUPPORT : node + SUPPORT + moves].tolist()
            followed = (flows.sum(axis=1) + other.sum()).tolist()
            for move in reversed(range(1, moves)):
                if children[move] and followed[move]:
                    stack.append((children[move], (*bids, last + move), (other, flows[move])))

    def _average(self, node: int, moves: int, player: int) -> Floats:
        row = padded(self._cups[player])
        start = int(self._links[node + CELLS]) * ALIGN + kernel.AVERAGE * moves * row
        sums = self._cells[start : start + moves * row].reshape(moves, row)
        shares = sums[:, : self._cups[player]].astype(np.float64)
        shares[0, ~shares.any(axis=0)] = 1
        return np.asarray(shares / shares.sum(axis=0))

    def _prepare(self, me: int) -> kernel.Walk:
        mine, theirs = self.position[me], self.position[1 - me]
        row, counts = padded(self._cups[me]), theirs + 1
        members = np.zeros((self._cups[1 - me], padded(6 * counts)), np.float32)
        for face, matches in enumerate(cup_matches(theirs)):
            members[np.arange(len(members)), face * counts + matches] = 1
        chances = [np.pad(c, (0, -len(c) % ALIGN)) for c in map(cup_chances, (mine, theirs))]
        return kernel.Walk(
            links=self._links,
            traffic=self._traffic,
            cells=self._cells,
            wanted=self._wanted,
            openings=np.zeros((len(self._bids) + 1, row), np.float32),
            chances=np.concatenate(chances).astype(np.float32),
            faces=np.array([bid.face - 1 for bid in self._bids]),
            members=members,
            payoffs=np.zeros((len(self._bids), 2, counts, row), np.float32),
            pace=self._pace,
            bids=len(self._bids),
            me=me,
            mode=LEARN,
        )

    def _plant(self) -> None:
        """Store the root, which starts with all bids alike, and its children."""
        bids, row = len(self._bids), padded(self._cups[0])
        self._cells[row : (bids + 1) * row].reshape(bids, row)[:, : self._cups[0]] = 1 / bids
        self._used[:] = ROOT + SUPPORT + bids + 1, 3 * (bids + 1) * row, 1
        for bid in range(bids):
            self._wanted[bid, :2] = 1, (ROOT + SUPPORT + bid + 1) << 8 | bid << 1 | 1
        self._grow()

    def _walk(self, walk: kernel.Walk) -> float:
        mine, theirs = self._dice[walk.me], self._dice[1 - walk.me]
        if self._pool is None:
            kernel.walk_openings(walk, 0, walk.bids, mine, theirs)
        else:
            # The lowest bids have the largest subtrees, so they go first.
            tasks = [
                self._pool.submit(kernel.walk_openings, walk, bid, bid + 1, mine, theirs)
                for bid in range(walk.bids)
            ]
            for task in tasks:
                task.result()
        value: float = kernel.finish_walk(walk, mine)
        return value

    def _grow(self) -> None:
        room: Any = self._links, self._cells, self._wanted, self._used, self._cups
        while not kernel.store_wanted(*room):
            links, cells = self._used[:2]
            for array, used in (self._links, links), (self._traffic, links), (self._cells, cells):
                # In place, which spares a copy. No view of these arrays outlives a method.
                array.resize(max(len(array), used + used // 4 + (1 << 14)), refcheck=False)
