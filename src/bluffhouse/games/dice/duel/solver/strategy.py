"""Reading the average strategy out of a tree."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from bluffhouse.games.dice.duel.response import Plan
from bluffhouse.games.dice.duel.rounds import Floats
from bluffhouse.games.dice.duel.solver.kernel import AVERAGE, ROOT
from bluffhouse.games.dice.duel.solver.tree import Tree
from bluffhouse.games.dice.rules.moves import Move

Strategy = dict[str, dict[str, dict[str, float]]]


class Decision(NamedTuple):
    line: tuple[Move, ...]  # the round's moves so far
    own: Floats  # by cup, the chance that the player to move would have played this way
    moves: list[Move]
    shares: Floats  # [move, cup]


def decisions(
    tree: Tree, rare: float, least_share: float = 0, merged: bool = True
) -> Iterator[Decision]:
    """Each stored node that its player reaches, and that `least_share` of rounds come to.

    Parents come first. Apart from a cup's likeliest move, those that would leave it less reach
    than `rare` are dropped. Without `merged`, the last merged opening stands for them all.
    """
    edges, cups = tree.edges, tree.duel.cups

    def visit(entry: int, line: tuple[Move, ...], own: Floats, other: Floats) -> Iterator[Decision]:
        me, node = len(line) % 2, sorted(edges.node(entry), key=edges.number)
        if not node or not (own.any() or other.any()):
            return
        if least_share and (own @ cups[me].chances) * (other @ cups[1 - me].chances) < least_share:
            return
        moves, flows = [*map(tree.move, node)], np.zeros((len(node), len(own)))
        if own.any():
            sums = _sums(tree, entry, node, me)
            kept = own * sums >= rare * sums.sum(axis=0)
            kept[sums.argmax(axis=0), np.arange(len(own))] = True
            shares = sums * kept / (sums * kept).sum(axis=0)
            yield Decision(line, own, moves, shares)
            flows = own * shares
        if entry == ROOT and merged:
            for opening in tree.merged[:-1]:
                bids = tree.duel.round.moves[0]
                shared = node[moves.index(bids[tree.merged[-1]])]
                yield from visit(shared, (bids[opening],), other, 0 * own)
        for edge, move, flow in zip(node, moves, flows, strict=True):
            yield from visit(edge, (*line, move), other, flow)

    return visit(ROOT, (), np.ones(len(cups[0].dice)), np.ones(len(cups[1].dice)))


def _sums(tree: Tree, entry: int, node: list[int], me: int) -> Floats:
    """`[edge, cup]`. A cup that has never come here makes the node's first move."""
    sums = np.array([tree.edges.row(edge, AVERAGE, me) for edge in node], float)
    sums[node.index(next(tree.edges.node(entry))), ~sums.any(axis=0)] = 1
    return sums


def plan_of(tree: Tree) -> Plan:
    round, cups = tree.duel.round, tree.duel.cups

    @cache
    def node_at(turns: tuple[int, ...]) -> tuple[int, dict[int, int]]:
        """The edge that leads there, and the edges that leave it, by their moves' numbers."""
        entry: int | None = ROOT
        if turns:
            move = round.move_to(turns[-2] if len(turns) > 1 else 0, turns[-1])
            merged = len(turns) == 1 and move in tree.merged
            entry = node_at(turns[:-1])[1].get(tree.merged[-1] if merged else move)
        if entry is None:
            return ROOT, {}
        moves = round.moves[turns[-1] if turns else 0]
        return entry, {moves.index(tree.move(edge)): edge for edge in tree.edges.node(entry)}

    def plan(turns: Sequence[int]) -> Floats:
        (entry, node), me = node_at(tuple(turns)), len(turns) % 2
        shares = np.zeros((len(round.moves[turns[-1] if turns else 0]), len(cups[me].dice)))
        if node:
            sums = _sums(tree, entry, [*node.values()], me)
            shares[[*node]] = sums / sums.sum(axis=0)
        return shares

    return plan


def spell_strategy(tree: Tree, rare: float, least_share: float, least_reach: float) -> Strategy:
    """`[moves so far][cup][move]`: that move's chance, for cups with more than `least_reach`."""
    hands = [[*map(tree.duel.rules.spell, cups.dice)] for cups in tree.duel.cups]
    spelt = {}
    for line, own, moves, shares in decisions(tree, rare, least_share):
        names = [*map(str, moves)]
        rows = zip(hands[len(line) % 2], own.tolist(), shares.T.round(7).tolist(), strict=True)
        spelt[" ".join(str(move).removeprefix("bid ") for move in line)] = {
            cup: {name: chance for name, chance in zip(names, row, strict=True) if chance}
            for cup, reach, row in rows
            if reach > least_reach
        }
    return spelt
