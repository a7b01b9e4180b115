"""Rule sets as the arrays that the duel network's features and its training read.

Suits are numbered as in `SUITS`. After them comes one more, which nobody can bid: a cup counts for
it what it counts for its best suit. A *cup set* is all the cups of one size, and what each counts.
The network sees a cup by its *traits*, each of which has a *level*.

The shipped weights fit these features as they are: a change to any of them needs new training.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import sqrt, tanh
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.bots.expert.situation import suit_order
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.duel.rounds import NextPosition, Position, next_position
from bluffhouse.games.dice.rules.arrays import cup_chances, rule_table
from bluffhouse.games.dice.rules.moves import CHALLENGE, DOUBLE, FACES, REDOUBLE, SPOT_ON
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import MODES, ORDINARY, PALIFICO, STAKES, RuleSet

Ints = NDArray[np.int64]

MOST_HELD = 6  # the largest cup that it plays
SIZES = MOST_HELD + 1
COUNTS = MOST_HELD + 3  # what a cup can count, from 0 to a full cup with its bonus
WIDTH = -(-len(cups(MOST_HELD)) // CHUNK) * CHUNK  # of a row of cups
LEVELS = 6  # the network tells apart so many values of each trait of a cup
CALL_SLOTS = 3  # the most calls that a turn offers, in the order of `calls_at`
NO_CALL, ENDS, GOES_ON = range(3)
SURPLUSES = range(-MOST_HELD, MOST_HELD + 1)  # a larger one costs no more
USUAL = [*map(SURPLUSES.index, (-2, -1, -1, -1, 0, 0, 0, 1))]  # roughly how challenges end


class DuelRules:
    """Some rule sets of one game."""

    def __init__(self, rule_sets: Sequence[RuleSet]) -> None:
        game, tables = type(rule_sets[0]), [rule_table(rules)[0] for rules in rule_sets]
        self.suits = suits = len(game.SUITS)
        bids = 2 * MOST_HELD * suits

        def stacked(name: str, *index: Any) -> Ints:
            return np.array([table[name][*index] for table in tables], np.int64)

        # The last bid of each stands for no bid.
        self.bid_count = np.append(stacked("bid_count", slice(bids))[0], 0)
        self.bid_suit = np.append(stacked("bid_suit", slice(bids))[0], suits)
        self.faces = np.append(stacked("face", slice(suits))[0], -1)
        self.wild_suit = [suit.face for suit in game.SUITS].index(game.WILD)
        # These begin with the rule set, and go on as in the rule table.
        self.following = stacked("following", slice(None), 0, slice(bids + 1), slice(suits))
        self.possible = stacked("possible", 2, slice(2 * MOST_HELD + 1), slice(suits))
        self.mode_after, self.reveals = stacked("mode_after"), stacked("reveals") > 0
        self.calls = np.array([_call_slots(rules) for rules in rule_sets])  # [rules, stake, slot]
        self.features = np.array([round_features(rules) for rules in rule_sets], np.float32)
        # [rules, mode, suit]: whether wild dice count for it; [rules, mode, suit, face]: for that.
        wilds = np.insert(stacked("wild", slice(None), slice(suits)), suits, -1, axis=2)
        self.has_wilds = wilds >= 0
        self.matches = (wilds[..., None] == np.arange(6)) | (self.faces[:, None] == np.arange(6))

        # [rules, mode]: the cup set of size 0, which those of the other sizes follow.
        self.first_cup_set = np.zeros((len(tables), len(MODES)), np.int64)
        families: dict[bytes, tuple[int, Floats, NDArray[np.uint8]]] = {}
        for number, rules in enumerate(rule_sets):
            for mode in set(rules.modes) - {PALIFICO}:  # which takes three players
                priors, counts = _cup_sets(rules, mode)
                family = SIZES * len(families), priors, counts
                first, _, _ = families.setdefault(priors.tobytes() + counts.tobytes(), family)
                self.first_cup_set[number, mode] = first
        self.priors = np.concatenate([priors for _, priors, _ in families.values()])  # [set, cup]
        self.counts = np.concatenate([it for _, _, it in families.values()])  # [set, suit, cup]
        self.levels = _trait_levels(game, self.counts)  # [set, trait, cup]
        # [suit]: the traits that bear on a raise there, apart from the standing bid's count.
        self.raise_traits = np.array(
            [(it, suits, self.wild_suit, suits + 1, suits + 2 + it) for it in range(suits)]
        )
        spreads = np.array([self.spreads(*row) for row in enumerate(self.priors)])
        self.tails = tails_of(spreads)  # [set, suit, n]: the chance of counting at least n
        self.joint_tails = _joint_tails(spreads)  # [set, the other cup's size, suit, n]

    def spreads(self, cup_set: int, chances: Floats) -> Floats:
        """`[suit, n]`: the chance that a cup from this range counts n."""
        counts = self.counts[cup_set, :, : len(chances)]
        places = counts + COUNTS * np.arange(len(counts))[:, None]
        sums = np.bincount(places.ravel(), np.tile(chances, len(counts)), COUNTS * len(counts))
        return sums.reshape(-1, COUNTS).astype(np.float32)


def tails_of(spreads: Floats) -> Floats:
    """The chance of at least n, up to one more than the highest."""
    counts = spreads.shape[-1]
    tails: Floats = spreads.reshape(-1, counts) @ _at_least(counts)
    return tails.reshape(*spreads.shape[:-1], counts + 1)


@cache
def _at_least(counts: int) -> Floats:
    return np.tri(counts, counts + 1, dtype=np.float32)


def _joint_tails(spreads: Floats) -> Floats:
    families = spreads.reshape(-1, SIZES, *spreads.shape[1:])
    sums = np.zeros((len(families), SIZES, SIZES, spreads.shape[1], 2 * COUNTS - 1), np.float32)
    for n in range(COUNTS):
        sums[..., n : n + COUNTS] += families[:, :, None, :, n, None] * families[:, None]
    return tails_of(sums.reshape(-1, *sums.shape[2:]))


@cache
def cup_faces(size: int) -> Ints:
    """`[cup, face]`: how many dice show it."""
    dice = np.array(cups(size), np.int64).reshape(len(cups(size)), size, 1)
    faces: Ints = (dice == FACES).sum(axis=1)
    return faces


def _cup_sets(rules: RuleSet, mode: int) -> tuple[Floats, NDArray[np.uint8]]:
    table, suits = rule_table(rules)[0], len(rules.SUITS)
    priors = np.zeros((SIZES, WIDTH), np.float32)
    counts = np.zeros((SIZES, suits + 1, WIDTH), np.uint8)
    face, wild = table["face"][:suits], table["wild"][mode, :suits]
    for size in range(SIZES):
        faces = cup_faces(size).T
        wilds = faces[wild] * (wild >= 0)[:, None]
        counted = table["counted"][size, (faces > 0).sum(axis=0), faces[face], wilds]
        counts[size, :, : faces.shape[1]] = [*counted, counted.max(axis=0)]
        priors[size, : faces.shape[1]] = cup_chances(rules, size)
    return priors, counts


def _trait_levels(game: type[RuleSet], counts: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """A cup's count for each suit, its best count, its commonest face, and then for each suit its
    best count on a later one."""
    order = [*map(game.SUITS.index, suit_order(game))]
    # The wild face comes last, and ties with another only if the cup has nothing else.
    commonest = 5 - counts[:, order[5::-1]].argmax(axis=1)
    later = [
        counts[:, order[order.index(suit) + 1 :]].max(axis=1, initial=0)
        for suit in range(len(order))
    ]
    traits = np.hstack((counts, np.stack((commonest, *later), axis=1)))
    return traits.clip(0, LEVELS - 1).astype(np.uint8)


def _call_slots(rules: RuleSet) -> list[list[int]]:
    slots = [[NO_CALL] * CALL_SLOTS for _ in STAKES]
    for row, stake in zip(slots, STAKES, strict=True):
        for slot, call in enumerate(rules.calls_at(stake)):
            row[slot] = GOES_ON if call in (DOUBLE, REDOUBLE) else ENDS
    return slots


def round_features(rules: RuleSet) -> tuple[float, ...]:
    """How a round between two is played. An option that leaves this alone does not show here."""
    suits = suit_order(type(rules))
    lower, plain, higher, wild, last = *suits[:3], suits[5], suits[-1]
    features: list[float] = [
        rules.reveals,
        SPOT_ON in rules.calls,
        DOUBLE in rules.calls,
        rules.payout(CHALLENGE, -1).bidder_opens,
        rules.payout(CHALLENGE, 0).bidder_opens,
        rules.is_wild(ORDINARY, plain),
        rules.mode_after(ORDINARY, wild) != ORDINARY,
        rules.least_count(2, plain) > 1,
        rules.bonus(MOST_HELD, MOST_HELD, 0) > 0,
        rules.straights == "zero",
        rules.straights == "reroll",
    ]
    for old, new in (plain, lower), (plain, higher), (plain, wild), (plain, last), (last, plain):
        counts = rules.following_counts(ORDINARY, False, rules.bid(4, old), new)
        features += [min(len(counts), 2) / 2, (counts.start - 4) / 3 if counts else 0]
    return tuple(features)


@lru_cache(maxsize=64)
def endings(rules: RuleSet, position: Position) -> tuple[list[NextPosition], Ints]:
    """What may follow a round, and which it is: `[who ends it, stake, call slot, surplus]`."""
    numbers: dict[NextPosition, int] = {}
    found = np.zeros((2, len(STAKES), CALL_SLOTS, len(SURPLUSES)), np.int64)
    for player in 0, 1:
        for stake in STAKES if DOUBLE in rules.calls else STAKES[:1]:
            for slot, call in enumerate(rules.calls_at(stake)):
                after = [next_position(rules, position, player, call, stake, n) for n in SURPLUSES]
                found[player, stake // 2, slot] = [
                    numbers.setdefault(each, len(numbers)) for each in after
                ]
    return [*numbers], found


def rough_value(position: Position) -> float:
    """To the opener, under any rules."""
    return tanh(1.55 * (sqrt(position[0]) - sqrt(position[1])))


def standardised(values: Floats) -> tuple[Floats, Floats, Floats]:
    """The opener's `[round, …]` values of `endings`, as payoffs to the player who ends the round.

    Then each round's mean and scale: the opener's value is `mean + scale * the opener's payoff`.
    """
    usual = values[:, :, 0, 0][..., USUAL]
    means, scales = usual.mean((1, 2)), usual.std((1, 2)) + 1e-4
    payoffs = ((values.T - means) / scales).T.clip(-6, 6)
    payoffs[:, 1] *= -1
    return payoffs, means, scales


@lru_cache(maxsize=256)
def stake_features(rules: RuleSet, position: Position) -> Floats:
    """`[player, feature]`: roughly what their challenge pays, and what a doubled showdown does."""
    following, which = endings(rules, position)
    rough = {after.position: rough_value(after.position) for after in following}
    values = np.array([after.value(rough) for after in following], np.float32)
    (payoffs,), _, _ = standardised(values[which][None])
    exact = SURPLUSES.index(0)
    doubled = payoffs[:, 1:, 0, exact - 1 : exact + 1].reshape(2, -1) * (DOUBLE in rules.calls)
    return np.hstack((payoffs[:, 0, 0, exact - 3 : exact + 3] / 2, doubled / 4))
