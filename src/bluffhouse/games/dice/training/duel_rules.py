"""What duel training takes from a rule set: its arrays, its positions, and what they pay."""

from itertools import product
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_features import MOST_HELD, DuelArrays
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.rules.arrays import CHUNK
from bluffhouse.games.dice.rules.moves import CHALLENGE, Bid
from bluffhouse.games.dice.rules.probability import chance_of, cup_ways, cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY, Bidding, RuleSet
from bluffhouse.games.dice.training.house_rules import option_values

MOST_RAISES = 48  # on a menu
# The lowest raise on a suit is always on the menu. Each higher one must be this likely to be true.
LEAST_CHANCES = (0.0, 0.003, 0.025, 0.025, 0.025)
SAFE = 0.78  # an opening that is this likely to be true is hardly ever challenged
# A solved position gets only this share of its training. The network plays it where its table
# is silent.
SOLVED_SHARE = 0.1
SURPLUSES = np.arange(-16, 17)
USUAL = np.searchsorted(SURPLUSES, (-2, -1, -1, -1, 0, 0, 0, 1))  # roughly how challenges end


class DuelPositions:
    """Every pair of scores, the opener's first, with its value: +1 if the opener is sure to win."""

    def __init__(self, rules: RuleSet) -> None:
        top = max(rules.starting_scores(2))
        self.scores = sorted(product(range(1, top + 1), repeat=2), key=sum)
        self.sizes = np.array([rules.sizes(scores) for scores in self.scores])
        # The last entry stands for a game that is won.
        self.values = np.array([*((a - b) / (a + b) for a, b in self.scores), 1], np.float32)
        # [position, bidder, surplus]: what follows, and -1 if its value is the other player's.
        self._next = np.full((len(self.scores), 2, len(SURPLUSES)), len(self.scores))
        self._signs = np.ones(self._next.shape, np.float32)
        for at in np.ndindex(self._next.shape):
            scores, bidder, surplus = self.scores[at[0]], at[1], int(SURPLUSES[at[2]])
            left, leader = rules.settle(scores, CHALLENGE, 1 - bidder, bidder, surplus)
            if all(left):
                self._next[at] = self.scores.index((left[leader], left[1 - leader]))
            self._signs[at] = -1 if (leader if all(left) else left[1]) else 1
        # How often each comes up: mostly from the usual start, but also from any other.
        visits = np.array(
            [*(1 if a == b == top else 0.25 if a == b else 0.03 for a, b in self.scores), 0]
        )
        for position in reversed(range(len(self.scores))):
            following = self._next[position][:, USUAL].ravel()
            np.add.at(visits, following, visits[position] / len(following))
        known = [solved.position_value(rules, (a, b)) is not None for a, b in self.scores]
        self.visits = visits[:-1] * np.where(known, SOLVED_SHARE, 1)

    def payoffs(self) -> tuple[Floats, Floats, Floats]:
        """[position, bidder, surplus]: what a challenge pays the bidder, on one scale for all.

        Then each position's centre and stake, which turn the opener's payoff back into a value.
        """
        values = self.values[self._next] * self._signs
        centres, stakes = values[..., USUAL].mean((1, 2)), values[..., USUAL].std((1, 2)) + 1e-3
        payoffs = (values - centres[:, None, None]) / stakes[:, None, None]
        payoffs[:, 1] *= -1
        return payoffs.clip(-4, 4), centres, stakes


def duel_scope(rules: RuleSet) -> Scope:
    """The options that leave a round between two players as it is under these rules."""
    usual = _round(rules)
    return Scope(
        rules.GAME,
        {
            name: [value for value in values if _round(replace(rules, **{name: value})) == usual]
            for name, values in option_values(type(rules)).items()
        },
    )


def _round(rules: RuleSet) -> tuple[Any, ...]:
    bidding, targets = Bidding(2 * MOST_HELD, 2), [rules.target(ORDINARY, s) for s in rules.SUITS]
    return (
        rules.calls,
        rules.reveals,
        rules.opening_mode(2, 1, True, False),
        [rules.mode_after(ORDINARY, suit) for suit in rules.SUITS],
        [rules.next_bids(bidding, standing) for standing in (None, *rules.bids(bidding))],
        cup_ways(rules, MOST_HELD),
        [rules.count(cup, target) for cup in cups(MOST_HELD) for target in targets],
        [rules.settle((3, 3), CHALLENGE, 0, 1, surplus) for surplus in range(-3, 4)],
    )


def duel_arrays(rules: RuleSet, played: NDArray[np.int64]) -> DuelArrays:
    """`played` lists the pairs of cup sizes that are to be trained."""
    sizes, width = MOST_HELD + 1, -(-len(cups(MOST_HELD)) // CHUNK) * CHUNK
    trained, priors = np.zeros((sizes, sizes), np.bool_), np.zeros((sizes, width), np.float32)
    counts = np.zeros((sizes, len(rules.SUITS), width), np.uint8)
    trained[*played.T] = True
    for size in range(1, sizes):
        ways = np.array(cup_ways(rules, size))
        priors[size, : len(ways)] = ways / ways.sum()
        for index, suit in enumerate(rules.SUITS):
            target = rules.target(ORDINARY, suit)
            counts[size, index, : len(ways)] = [rules.count(cup, target) for cup in cups(size)]
    orders = _orders(rules)
    menus = {pair: _menus(rules, pair, orders) for pair in product(range(1, sizes), repeat=2)}
    stacked = np.full((sizes, sizes, *menus[1, 1].shape), -1, np.int16)
    merged = np.tile(np.arange(len(orders) - 1, dtype=np.int16), (sizes, sizes, 1))
    for pair, menu in menus.items():
        stacked[pair] = menu
        if low := _low_openings(rules, pair):
            numbers = [*map(rules.every_bid().index, low)]
            merged[pair][numbers] = numbers[-1]
    return DuelArrays(trained, priors, counts, orders, stacked, merged)


def _low_openings(rules: RuleSet, sizes: tuple[int, ...]) -> list[Bid]:
    """Openings too safe to challenge. Like the solver, the network answers them all alike.

    It makes only the last. Rounds are then shorter, and far fewer states must be learnt.
    """
    bidding = Bidding(sum(sizes), 2)
    openings = rules.next_bids(bidding, None)
    for last in reversed(range(len(openings))):
        bid = openings[last]
        if chance_of(rules, sizes, rules.target(ORDINARY, bid.suit), bid.count) >= SAFE:
            raises = set(rules.next_bids(bidding, bid))
            return [
                low for low in openings[: last + 1] if raises <= {*rules.next_bids(bidding, low)}
            ]
    return []


def _orders(rules: RuleSet) -> NDArray[np.int64]:
    faces, orders = sorted({suit.face for suit in rules.SUITS} - {rules.WILD}), []
    for standing in (None, *rules.SUITS * (2 * MOST_HELD)):
        turns = faces.index(standing.face) + 1 if standing and standing.face in faces else 0
        moved = dict(zip(faces, faces[turns:] + faces[:turns], strict=True))
        suits = [suit._replace(face=moved.get(suit.face, suit.face)) for suit in rules.SUITS]
        orders.append([rules.SUITS.index(suit) for suit in suits])
    return np.array(orders)


def _menus(rules: RuleSet, sizes: tuple[int, ...], orders: NDArray[np.int64]) -> NDArray[np.int16]:
    suits, bidding = len(rules.SUITS), Bidding(sum(sizes), 2)
    least, unmade = LEAST_CHANCES[: MOST_RAISES // suits], _low_openings(rules, sizes)[:-1]
    menus = np.full((len(orders), 1 + suits * len(least)), -1, np.int16)
    for row, standing in enumerate((None, *rules.every_bid()[: bidding.dice * suits])):
        menus[row, 0] = row - 1
        for slot, index in enumerate(orders[row].tolist()):
            suit = rules.SUITS[index]
            target = rules.target(ORDINARY, suit)
            counts = rules.next_counts(bidding, standing, suit)
            allowed = [count for count in counts if rules.bid(count, suit) not in unmade]
            for step, count in enumerate(allowed[: len(least)]):
                if chance_of(rules, sizes, target, count) >= least[step]:
                    menus[row, 1 + slot * len(least) + step] = (count - 1) * suits + index
    return menus
