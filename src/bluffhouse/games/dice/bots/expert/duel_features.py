"""What the duel network reads and what it chooses between, for many public states at once.

A public state is both cups' sizes and the round's bids. It implies each player's *range*: the
chance of each cup, if they play as the network does. Pairs list the player on turn first.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.rules.arrays import cup_chances, cup_counts, rule_table
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY, RuleSet

MOST_HELD = 5  # the largest cup that it plays
LEVELS = 4  # a cup is described by whether it counts 1, 2 and 3 for a suit, and how much more


class DuelArrays(NamedTuple):
    """What a network was trained to choose between. Bids are numbered as in the rule table."""

    trained: NDArray[np.bool_]  # [size, size]
    # [standing bid + 1, slot]: the suits in the order that the network sees them. Faces start
    # after the standing bid's, so that what is learnt of one serves for all.
    orders: NDArray[np.int64]
    # [size, size, standing bid + 1, choice]: the standing bid, which choice 0 challenges, and then
    # a few raises for each slot. -1 is no choice.
    menus: NDArray[np.int16]
    # [size, size, bid]: the bid that it is taken for. The lowest are all taken for one opening.
    merged: NDArray[np.int16]


class States(NamedTuple):
    sizes: NDArray[np.int64]  # [state, player]
    bids: NDArray[np.int64]  # [state, 3]: the numbers of the latest bids, newest first, or -1
    named: NDArray[np.bool_]  # [state, player, suit]: whether they have bid on it
    spreads: Floats  # [state, player, suit, n]: the chance that their cup counts n


class DuelFeatures:
    def __init__(self, rules: RuleSet, arrays: DuelArrays) -> None:
        self.arrays, self.suits, self.choices = arrays, len(rules.SUITS), arrays.menus.shape[-1]
        table = rule_table(rules)[0]
        self.bid_count, self.bid_suit = (table[it].astype(int) for it in ("bid_count", "bid_suit"))
        self.widths = np.array([-(-len(cups(n)) // CHUNK) * CHUNK for n in range(MOST_HELD + 1)])
        self.priors = np.zeros((MOST_HELD + 1, self.widths[-1]), np.float32)  # [size, cup]
        self.counts = np.zeros((MOST_HELD + 1, self.suits, self.widths[-1]), np.uint8)
        for size in range(1, MOST_HELD + 1):
            counts = [
                cup_counts(rules, size, target) for target in rules.targets[ORDINARY].values()
            ]
            self.priors[size, : len(cups(size))] = cup_chances(rules, size)
            self.counts[size, :, : len(cups(size))] = counts
        self.outcomes = int(self.counts.max()) + 1
        self.counted = (self.counts[..., None] == np.arange(self.outcomes)).astype(np.float32)
        self._prior_spreads = np.array([self.spread(*row) for row in enumerate(self.priors)])
        self._prior_tails = _tails(self._prior_spreads)
        self._means = self._prior_tails[..., 1:].sum(axis=-1)
        self.traits = self._traits()
        # [standing bid + 1]: the traits in the order that the network sees them.
        self.trait_orders = np.tile(np.arange(self.traits.shape[1]), (len(arrays.orders), 1))
        by_suit = arrays.orders[..., None] * LEVELS + np.arange(LEVELS)
        self.trait_orders[:, : self.suits * LEVELS] = by_suit.reshape(len(by_suit), -1)

    def spread(self, size: int, chances: Floats) -> Floats:
        """[suit, n]: the chance that a cup from this range counts n."""
        spreads: Floats = chances @ self.counted[size, :, : len(chances)]
        return spreads

    def opening(self, sizes: NDArray[np.int64]) -> States:
        named = np.zeros((len(sizes), 2, self.suits), np.bool_)
        return States(sizes, np.full((len(sizes), 3), -1), named, self._prior_spreads[sizes])

    def after(self, states: States, bids: NDArray[np.int64], spreads: Floats) -> States:
        """The states once the player on turn has bid, and so shown these spreads."""
        named = states.named[:, ::-1].copy()
        named[np.arange(len(bids)), 1, self.bid_suit[bids]] = True
        return States(
            states.sizes[:, ::-1].copy(),
            np.column_stack((bids, states.bids[:, :2])),
            named,
            np.stack((states.spreads[:, 1], spreads), axis=1),
        )

    def menu(self, states: States) -> NDArray[np.int64]:
        return np.asarray(self.arrays.menus[*states.sizes.T, states.bids[:, 0] + 1], np.int64)

    def describe(self, states: States) -> tuple[Floats, Floats]:
        """The network's inputs, and [state, n]: the standing bid's chance if one's cup counts n."""
        sizes, bids, named, spreads = states
        rows, standing = np.arange(len(sizes))[:, None], bids[:, 0]
        order = self.arrays.orders[standing + 1]
        tails = _tails(spreads)
        shifts = (tails - self._prior_tails[sizes])[..., 1 : LEVELS + 1]
        # The standing bid, then the lowest raise on each suit.
        reach = (self.choices - 1) // self.suits
        near = self.menu(states)[:, [0, *range(1, self.choices, reach)]]
        count, suit = self.bid_count[near], self.bid_suit[near]
        needed = (count[..., None] - np.arange(self.outcomes)).clip(0, self.outcomes)
        # Each bid's chance if my cup counts n, and if theirs does.
        mine, theirs = (tails[rows[..., None], side, suit[..., None], needed] for side in (1, 0))
        chance = (spreads[rows, 0, suit] * mine).sum(axis=-1)
        boldness = count - self._means[sizes[:, :1], suit] - self._means[sizes[:, 1:], suit]
        odds = np.dstack(
            (
                2 * mine[..., :LEVELS] - 1,
                2 * theirs[..., :LEVELS] - 1,
                3 * chance - 1.5,
                boldness.clip(-3, 3) / 1.5,
                np.full(near.shape, 0.5, np.float32),
            )
        )
        odds *= near[..., None] >= 0
        earlier = np.where(bids[:, 1:] >= 0, self.bid_suit[bids[:, 1:]], -1)
        parts = (
            odds,
            2 * shifts[rows, 0, order],
            2 * shifts[rows, 1, order],
            named[rows, 0, order],
            named[rows, 1, order],
            order[:, None] == earlier[..., None],
            sizes[..., None] == np.arange(1, MOST_HELD + 1),
            count[:, :1] == np.arange(2 * MOST_HELD),
            np.where(standing >= 0, suit[:, 0], -1)[:, None] == np.arange(self.suits),
            bids >= 0,
        )
        features = np.concatenate([p.reshape(len(rows), -1) for p in parts], 1, dtype=np.float32)
        return features, np.ascontiguousarray(mine[:, 0])

    def _traits(self) -> Floats:
        """[size, trait, cup]: what the network may tell cups apart by."""
        counts = self.counts[:, :, None].astype(np.float32)
        steps = np.arange(LEVELS, dtype=np.float32)[:, None]
        levels = (counts - steps).clip(0, np.where(steps < LEVELS - 1, 1, np.inf))
        levels = levels.reshape(len(counts), -1, counts.shape[-1])
        best = (counts.max(axis=1) > steps)[:, 1:]
        traits = np.concatenate((levels, best), axis=1, dtype=np.float32)
        traits -= traits @ self.priors[..., None]
        return np.concatenate((traits, np.ones_like(traits[:, :1])), axis=1)


def _tails(spreads: Floats) -> Floats:
    """The chance of at least n, up to one more than the highest."""
    outcomes = spreads.shape[-1]
    tails: Floats = spreads.reshape(-1, outcomes) @ _at_least(outcomes)
    return tails.reshape(*spreads.shape[:-1], outcomes + 1)


@cache
def _at_least(outcomes: int) -> Floats:
    return np.tri(outcomes, outcomes + 1, dtype=np.float32)
