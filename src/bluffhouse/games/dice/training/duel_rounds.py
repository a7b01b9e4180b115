"""The rounds that duel training plays: rule sets, their positions, and what those are worth."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import exp
from typing import Any

import numpy as np
from msgspec.structs import replace

from bluffhouse.games.dice.bots.expert.duel_rules import (
    MOST_HELD,
    Ints,
    endings,
    rough_value,
    round_features,
    stake_features,
    standardised,
)
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.duel.rounds import WON, Position
from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.rules.moves import CHALLENGE
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.games.dice.training.house_rules import house_rules

DRAWN, USUAL_SHARE = 2000, 0.4
EVENING = 0.7  # other rules are played by this power of how often they were drawn
SOLVED_SHARE = 0.15  # of a solved position's training; the network plays where its table is silent
LARGEST_SHARE = 0.15  # of a position's, if a player has six dice, which is seldom
LEAST_SHARE = 0.008  # of a rule set's training, for each pair of cup sizes
POSITIONS = [*product(range(1, MOST_HELD + 1), range(1, MOST_HELD + 1))]
VALUE_RATE = 0.02


def duel_rule_sets(game: DiceGame, rng: np.random.Generator) -> list[RuleSet]:
    """The usual one first. Smaller cups are quick to learn, so they get a share."""
    drawn = house_rules(game, DRAWN, rng)
    sizes = rng.integers(1, drawn[0].dice, len(drawn)).tolist()
    smaller = [replace(rules, dice=size) for rules, size in zip(drawn, sizes, strict=True)]
    return drawn + smaller[::3]


class Rounds:
    """A round is a position under one of the rule sets."""

    def __init__(self, drawn: Sequence[RuleSet], positions: Sequence[Position] = POSITIONS) -> None:
        """The first of the `drawn` rule sets is the usual one, and the others may repeat."""
        first: dict[Any, RuleSet] = {}
        shares = Counter(first.setdefault(_duel(rules), rules) for rules in drawn)
        self.rule_sets = [*shares]
        pairs = [*product(shares, positions)]
        self.rules = np.arange(len(shares)).repeat(len(positions))
        self.sizes = np.array([rules.sizes(position) for rules, position in pairs])
        self.stakes = np.array([stake_features(*pair) for pair in pairs])
        # The opener's values: first the rounds', and then those of what else can follow them.
        numbers = {pair: number for number, pair in enumerate(pairs)}
        following, signs = [], []
        for rules, position in pairs:
            after, which = endings(rules, position)
            places = [numbers.setdefault((rules, it.position), len(numbers)) for it in after]
            following.append(np.array(places)[which])
            signs.append(np.array([1 - 2 * it.opener for it in after], np.float32)[which])
        self._following, self._signs = np.array(following), np.array(signs)
        self.values = np.array([1 if at == WON else rough_value(at) for _, at in numbers], "f")
        visits = np.array([_visits(*pair) for pair in pairs])
        visits *= self.payoffs(np.arange(len(pairs)))[2]
        # Five dice against one have little at stake, but people still see what the expert does.
        _, alike = np.unique(np.column_stack((self.rules, self.sizes)), axis=0, return_inverse=True)
        least = LEAST_SHARE * np.bincount(self.rules, visits)[self.rules]
        visits *= (least / np.bincount(alike, visits)[alike]).clip(1)
        # Each rule set keeps its share, whatever is at stake under it.
        visits /= np.bincount(self.rules, visits)[self.rules]
        others = np.array([*shares.values()][1:]) ** EVENING
        played = np.append(USUAL_SHARE, (1 - USUAL_SHARE) * others / others.sum())
        self.shares = visits * played[self.rules] / played.sum()

    def payoffs(self, which: Ints) -> tuple[Floats, Floats, Floats]:
        return standardised(self.values[self._following[which]] * self._signs[which])

    def learn_values(self, which: Ints, found: Floats) -> None:
        np.add.at(self.values, which, VALUE_RATE * (found - self.values[which]))


def _duel(rules: RuleSet) -> tuple[Any, ...]:
    """Rule sets for which this is the same play alike between two."""
    payouts = [rules.settle((n, n), CHALLENGE, 0, 1, it) for n in range(1, 6) for it in (-2, 0)]
    return round_features(rules), rules.sizes((1, 1)), *payouts


def _visits(rules: RuleSet, position: Position) -> float:
    """Roughly how often a position comes up, and needs the network."""
    share = exp(-0.5 * abs(position[0] - position[1]))
    if solved.position_value(rules, position) is not None:
        share *= SOLVED_SHARE
    return share * LARGEST_SHARE if MOST_HELD in rules.sizes(position) else share
