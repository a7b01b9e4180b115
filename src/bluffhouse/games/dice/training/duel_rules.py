"""What duel training takes from a rule set: the choices to offer, and the options it covers."""

from itertools import product
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_features import MOST_HELD, DuelArrays
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.duel.merging import mergeable, opening_chances
from bluffhouse.games.dice.duel.rounds import round_with_dice
from bluffhouse.games.dice.rules.arrays import cup_counts
from bluffhouse.games.dice.rules.moves import CHALLENGE, Bid
from bluffhouse.games.dice.rules.probability import chance_of, cup_ways
from bluffhouse.games.dice.rules.rule_set import ORDINARY, Bidding, RuleSet
from bluffhouse.games.dice.training.house_rules import option_values

MOST_RAISES = 48  # on a menu
# The lowest raise on a suit is always on the menu. Each higher one must be this likely to be true.
LEAST_CHANCES = (0.0, 0.003, 0.025, 0.025, 0.025)
SAFE = 0.78  # an opening that is this likely to be true is hardly ever challenged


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
        [cup_counts(rules, MOST_HELD, target).tolist() for target in targets],
        [rules.settle((3, 3), CHALLENGE, 0, 1, surplus) for surplus in range(-3, 4)],
    )


def duel_arrays(rules: RuleSet, played: NDArray[np.int64]) -> DuelArrays:
    """`played` lists the pairs of cup sizes that are to be trained."""
    sizes = MOST_HELD + 1
    trained = np.zeros((sizes, sizes), np.bool_)
    trained[*played.T] = True
    orders = _orders(rules)
    menus = {pair: _menus(rules, pair, orders) for pair in product(range(1, sizes), repeat=2)}
    stacked = np.full((sizes, sizes, *menus[1, 1].shape), -1, np.int16)
    merged = np.tile(np.arange(len(orders) - 1, dtype=np.int16), (sizes, sizes, 1))
    for pair, menu in menus.items():
        stacked[pair] = menu
        if low := _low_openings(rules, pair):
            numbers = [rules.bid_numbers()[bid] for bid in low]
            merged[pair][numbers] = numbers[-1]
    return DuelArrays(trained, orders, stacked, merged)


def _low_openings(rules: RuleSet, sizes: tuple[int, ...]) -> list[Bid]:
    """Openings too safe to challenge. Like the solver, the network answers them all alike.

    It makes only the last. Rounds are then shorter, and far fewer states must be learnt.
    """
    round = round_with_dice(rules, sum(sizes))
    safe = [at for at, chance in enumerate(opening_chances(round, sizes)) if chance >= SAFE]
    merged = mergeable(round, range(max(safe, default=-1) + 1))
    return [bid for opening in merged if isinstance(bid := round.moves[0][opening], Bid)]


def _standing_bids(rules: RuleSet, dice: int) -> list[Bid | None]:
    """By row of a network's arrays."""
    return [None, *(bid for bid in rules.every_bid() if bid.count <= dice)]


def _orders(rules: RuleSet) -> NDArray[np.int64]:
    faces, orders = sorted({suit.face for suit in rules.SUITS} - {rules.WILD}), []
    for standing in _standing_bids(rules, 2 * MOST_HELD):
        turns = faces.index(standing.face) + 1 if standing and standing.face in faces else 0
        moved = dict(zip(faces, faces[turns:] + faces[:turns], strict=True))
        suits = [suit._replace(face=moved.get(suit.face, suit.face)) for suit in rules.SUITS]
        orders.append([rules.SUITS.index(suit) for suit in suits])
    return np.array(orders)


def _menus(rules: RuleSet, sizes: tuple[int, ...], orders: NDArray[np.int64]) -> NDArray[np.int16]:
    suits, bidding = len(rules.SUITS), Bidding(sum(sizes), 2)
    least, unmade = LEAST_CHANCES[: MOST_RAISES // suits], _low_openings(rules, sizes)[:-1]
    menus = np.full((len(orders), 1 + suits * len(least)), -1, np.int16)
    for row, standing in enumerate(_standing_bids(rules, bidding.dice)):
        menus[row, 0] = row - 1
        for slot, index in enumerate(orders[row].tolist()):
            suit = rules.SUITS[index]
            target = rules.target(ORDINARY, suit)
            counts = rules.next_counts(bidding, standing, suit)
            allowed = [bid for count in counts if (bid := rules.bid(count, suit)) not in unmade]
            for step, bid in enumerate(allowed[: len(least)]):
                if chance_of(rules, sizes, target, bid.count) >= least[step]:
                    menus[row, 1 + slot * len(least) + step] = rules.bid_numbers()[bid]
    return menus
