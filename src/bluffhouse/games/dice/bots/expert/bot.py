"""The strongest dice bot: the equilibrium in a solved endgame, and trained networks elsewhere."""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_network import DuelNetwork, Setting
from bluffhouse.games.dice.bots.expert.duel_rules import MOST_HELD
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks
from bluffhouse.games.dice.bots.expert.weights import shipped_folder
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.engine.unseen import moves_of
from bluffhouse.games.dice.engine.view import View, out_if_wrong
from bluffhouse.games.dice.rules.arrays import cup_counts
from bluffhouse.games.dice.rules.moves import ACCEPT, CHALLENGE, CONCEDE, Bid, Dice, Move
from bluffhouse.games.dice.rules.probability import cups as every_cup
from bluffhouse.games.dice.rules.rule_set import RuleSet

Chances = NDArray[np.float64]
Strategies = tuple[Sequence[Move | None], Chances]  # some moves, and [cup, move]

# Training keeps every choice alive. One this much rarer than the favourite is just a mistake.
RAREST_AT_A_TABLE, RAREST_IN_A_DUEL = 0.03, 0.005
# The share of its rivals in a duel that it takes to play as people do. A higher one takes more from
# them, and from about here on gives more to a best response.
STYLED_SHARE = 0.22


@cache
def table_networks(rules: type[RuleSet]) -> TableNetworks:
    return TableNetworks.load(shipped_folder(rules) / "table.npz")


@cache
def duel_network(rules: type[RuleSet]) -> DuelNetwork:
    return DuelNetwork.load(shipped_folder(rules) / "duel.npz")


class ExpertBot:
    def __init__(self, seed: int | None = None, styled: float = STYLED_SHARE) -> None:
        self.rng, self.styled = Random(seed), styled

    def choose(self, view: View) -> Move | None:
        if not view.legal:
            return None
        chances = self.strategy(view)
        return self.rng.choices(list(chances), list(chances.values()))[0]

    def strategy(self, view: View) -> dict[Move | None, float]:
        """The chance of each move that it might make. None is no move, as from `choose`."""
        if not view.legal:
            return {None: 1.0}
        moves, (chances,) = self.strategies(view, [view.cup])
        return {move: p for move, p in zip(moves, chances.tolist(), strict=True) if p}

    def strategies(self, view: View, cups: Sequence[Dice]) -> Strategies:
        """What `strategy` would be with each of these cups in place of the view's own."""
        known = solved.strategies(view, cups)
        if known is None:
            return by_network(view, cups, self.styled)
        silent = np.flatnonzero(~known[1].any(axis=1))
        if not len(silent):
            return known[0], known[1] / known[1].sum(axis=1, keepdims=True)
        others, chances = by_network(view, [cups[row] for row in silent.tolist()], self.styled)
        moves = list(dict.fromkeys([*known[0], *others]))
        merged = np.zeros((len(cups), len(moves)))
        merged[:, : len(known[0])] = known[1]
        merged[silent[:, None], [moves.index(move) for move in others]] = chances
        return moves, merged / merged.sum(axis=1, keepdims=True)


def is_duel(view: View) -> bool:
    """One that the duel network can play."""
    return view.bidding.players == 2 and max(view.sizes) <= MOST_HELD


def by_network(view: View, cups: Sequence[Dice], styled: float) -> Strategies:
    rules = view.options
    moves: list[Move | None]
    if is_duel(view):
        setting = Setting(rules, solved.duel_position(view), styled)
        line = tuple(move for _, move in moves_of(view))
        made, policy = duel_network(type(rules)).strategies(setting, line)
        moves, rows, rarest = [*made], _rows(len(view.cup)), RAREST_IN_A_DUEL
        if view.bid and CHALLENGE in moves and any(isinstance(it, Bid) for it in moves):
            policy[moves.index(CHALLENGE), _proving(view, view.bid)] = 0  # it could only lose
        chances = policy.T[[rows[cup] for cup in cups]]
    else:
        moves, chances = table_networks(type(rules)).strategies(view, cups)
        rarest = RAREST_AT_A_TABLE
    if CONCEDE in moves and out_if_wrong(view):
        # Accepting is then never worse, but training keeps every choice alive.
        chances[:, moves.index(ACCEPT)] += chances[:, moves.index(CONCEDE)]
        chances[:, moves.index(CONCEDE)] = 0
    return moves, _drop_rare(chances, rarest)


def _proving(view: View, bid: Bid) -> NDArray[np.bool_]:
    """Which cups would make a bid true, whatever the other one holds."""
    target = view.options.target(view.mode, bid.suit)
    return cup_counts(view.options, len(view.cup), target, sum(view.shown, ())) >= bid.count


@cache
def _rows(size: int) -> dict[Dice, int]:
    return {cup: row for row, cup in enumerate(every_cup(size))}


def _drop_rare(policy: NDArray[np.floating], rarest: float) -> Chances:
    kept = np.where(policy >= rarest * policy.max(axis=1, keepdims=True), policy, np.float64(0))
    chances: Chances = kept / kept.sum(axis=1, keepdims=True)
    return chances
