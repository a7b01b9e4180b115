"""The expert's play against one rival: a network that gives every cup's strategy at once."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_features import DuelArrays, DuelFeatures, States
from bluffhouse.games.dice.bots.expert.network import Floats, Network
from bluffhouse.games.dice.bots.expert.weights import (
    Scope,
    pack,
    read_weights,
    unpack,
    write_weights,
)
from bluffhouse.games.dice.engine.game import rule_set
from bluffhouse.games.dice.rules.arrays import chances_true
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY

# Training compiles the same sums, with these constants.
DOUBT = 3.0  # added to a challenge's logit if the bid is surely false, and taken off if surely true
LOWEST_LOGIT = -30.0
# The flat policy weighs a choice by the cube root of its odds, but at least this.
FLAT_FLOOR = 0.018
FLAT_SHARE = 0.02  # a range allows for a player who uses the flat policy this often

# Training hardly meets the rarest lines, and there the network may believe a wild bluff and raise
# it. The plausibility of a player's bidding falls from 1 with each bid that the network would make
# less often than usual. Against implausible bidding, it challenges in place of a hopeless raise.
USUAL_CHANCE, LEAST_PLAUSIBILITY, HOPELESS = 0.125, 0.04, 0.05


class Decision(NamedTuple):
    """One public state, and what the player on turn does there."""

    state: States
    ranges: tuple[Floats, Floats]
    plausibility: tuple[float, float]
    menu: NDArray[np.int64]  # the legal choices' bids; a challenge comes first, as the standing bid
    policy: Floats  # [choice, cup]
    likelihoods: Floats  # the same, allowing for slips


class DuelNetwork:
    """For each choice, the network gives a weight for each trait of a cup. Their sum is a logit."""

    def __init__(self, scope: Scope, arrays: DuelArrays, network: Network) -> None:
        self.scope, self.arrays, self.network = scope, arrays, network
        # All the options in its scope make the same round, so any will do.
        self.rules = rule_set(scope.game, {name: it[0] for name, it in scope.options.items()})
        self.features = DuelFeatures(self.rules, arrays)
        self.decision = lru_cache(maxsize=256)(self._decision)

    @classmethod
    def load(cls, path: Path) -> Self:
        scope, stored = read_weights(path)
        arrays = DuelArrays(*(stored[name] for name in DuelArrays._fields))
        return cls(scope, arrays, unpack("policy", stored))

    def save(self, path: Path) -> None:
        write_weights(path, self.scope, self.arrays._asdict() | pack("policy", self.network))

    def plays(self, sizes: tuple[int, int]) -> bool:
        return max(sizes) < len(self.arrays.trained) and bool(self.arrays.trained[sizes])

    def strategies(
        self, sizes: tuple[int, int], bids: list[int]
    ) -> tuple[NDArray[np.int64], Floats]:
        """The choices' bids after these, and `[choice, cup]` in proportion to their chances."""
        taken = tuple(dict.fromkeys(self.arrays.merged[*sizes, bids].tolist()))
        decision = self.decision(sizes, taken)
        menu, policy = decision.menu, decision.policy
        if bids and taken[-1] != bids[-1]:  # so low a bid is not challenged
            return menu[1:], policy[1:]
        if decision.plausibility[1] < LEAST_PLAUSIBILITY:
            offered = map(self.rules.every_bid().__getitem__, menu.tolist())
            plain = np.array([chances_true(self.rules, sizes, ORDINARY, bid) for bid in offered])
            policy = np.where((plain < HOPELESS) & (plain[0] < 0.5), 0, policy)
            policy[0] = 1 - policy[1:].sum(axis=0).clip(0, 1)
        return menu, policy

    def _decision(self, sizes: tuple[int, int], bids: tuple[int, ...]) -> Decision:
        """`sizes` has the cup of the player on turn first."""
        features, (mine, theirs) = self.features, sizes
        if not bids:
            own, other = (features.priors[size, : len(cups(size))] for size in sizes)
            return self._decide(features.opening(np.array([sizes])), own, other, (1, 1))
        before, bid = self.decision((theirs, mine), bids[:-1]), bids[-1]
        # A leap beyond the menu says what the highest choice on its suit would say.
        suits, counts = features.bid_suit, features.bid_count
        on_suit = (suits[before.menu] == suits[bid]) & (counts[before.menu] <= counts[bid])
        shown = before.ranges[0] * before.likelihoods[np.flatnonzero(on_suit)[-1]]
        chance = float(shown.sum())
        shown /= chance
        state = features.after(before.state, np.array([bid]), features.spread(theirs, shown)[None])
        plausibility = (
            before.plausibility[1],
            min(before.plausibility[0] * chance / USUAL_CHANCE, 1),
        )
        return self._decide(state, before.ranges[1], shown, plausibility)

    def _decide(
        self, state: States, mine: Floats, theirs: Floats, plausibility: tuple[float, float]
    ) -> Decision:
        features, size, standing = self.features, state.sizes[0, 0], state.bids[0, 0]
        inputs, truth = features.describe(state)
        menu, order = features.menu(state)[0], features.trait_orders[standing + 1]
        legal = np.flatnonzero(menu >= 0)
        weights = self.network(inputs[0]).reshape(-1, len(order))[legal]
        logits = weights @ features.traits[size, order, : len(mine)]
        if standing >= 0:
            held = features.counts[size, features.bid_suit[standing], : len(mine)]
            logits[0] += DOUBT * (1 - 2 * truth[0, held])
        roots = np.exp(np.maximum(logits - logits.max(axis=0), LOWEST_LOGIT) / 3)
        policy, flat = roots * roots * roots, np.maximum(roots, FLAT_FLOOR)
        policy /= policy.sum(axis=0)
        likelihoods = policy + FLAT_SHARE / flat.sum(axis=0) * flat
        return Decision(state, (mine, theirs), plausibility, menu[legal], policy, likelihoods)
