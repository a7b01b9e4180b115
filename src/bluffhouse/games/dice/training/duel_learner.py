"""Self-play for duels by magnetic mirror descent, on counterfactual values for all cups at once.

A step deals no dice. It samples a tree of public states, carries both players' ranges down it and
every cup's value back up, and moves each cup's policy towards its better choices.
"""

from copy import deepcopy
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_features import DuelFeatures, States
from bluffhouse.games.dice.bots.expert.duel_network import DuelNetwork
from bluffhouse.games.dice.bots.expert.network import Floats, Network
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.duel.rounds import next_position
from bluffhouse.games.dice.rules.moves import CHALLENGE
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.games.dice.training import duel_kernels
from bluffhouse.games.dice.training.duel_kernels import Level
from bluffhouse.games.dice.training.duel_outputs import full_rows, layout_of
from bluffhouse.games.dice.training.duel_rules import duel_arrays, duel_scope
from bluffhouse.games.dice.training.optimiser import Optimiser, between, new_network

# The entropy bonus rises in states rarer than this, by this power of their rarity. They are learnt
# from few samples, and without it self-play circles there.
RARE, RARITY_POWER = 0.1, 0.1
# A solved position gets only this share of its training. The network plays it where its table
# is silent.
SOLVED_SHARE = 0.1
SURPLUSES = range(-16, 17)
USUAL = [*map(SURPLUSES.index, (-2, -1, -1, -1, 0, 0, 0, 1))]  # roughly how challenges end


class DuelHyperparameters(NamedTuple):
    steps: int = 15_000
    rounds: int = 700  # a step samples as many states as this many rounds would pass through
    hidden: tuple[int, ...] = (192, 160, 160)
    rate: float = 0.022
    temperatures: tuple[float, float] = (0.12, 0.022)  # the entropy bonus, first and last
    magnet: float = 0.15  # the pull towards the average policy, which stops self-play circling
    averaged: float = 0.125  # roughly the share of the steps so far that the average remembers


class DuelLearner:
    def __init__(self, rules: RuleSet, settings: DuelHyperparameters, seed: int) -> None:
        self.settings, self.rng, self.scope = (
            settings,
            np.random.default_rng(seed),
            duel_scope(rules),
        )
        top = max(rules.starting_scores(2))
        self.positions = sorted(product(range(1, top + 1), range(1, top + 1)), key=sum)
        self.sizes = np.array([*map(rules.sizes, self.positions)])
        self.values = {(a, b): (a - b) / (a + b) for a, b in self.positions}  # first guesses
        # [position][bidder][surplus]: what follows when the other player challenges.
        self._challenged = [
            [
                [next_position(rules, at, 1 - bidder, CHALLENGE, 1, it) for it in SURPLUSES]
                for bidder in (0, 1)
            ]
            for at in self.positions
        ]
        self._visits = self._count_visits(rules)
        self.features = features = DuelFeatures(rules, duel_arrays(rules, self.sizes))
        self.layout = layout_of(features)
        inputs = features.describe(features.opening(self.sizes))[0].shape[1]
        self.network = new_network((inputs, *settings.hidden, self.layout.outputs), self.rng)
        self.average = deepcopy(self.network)
        self.optimiser = Optimiser(self.network, momentum=0.5, decay=0.01, output_share=2)
        self.decisions = 0

    @property
    def steps(self) -> int:
        return self.optimiser.steps

    def result(self) -> DuelNetwork:
        *hidden, weights, biases = self.average.parameters
        network = Network([*hidden, *(full_rows(self.layout, last) for last in (weights, biases))])
        return DuelNetwork(self.scope, self.features.arrays, network)

    def step(self, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        settings, (payoffs, means, scales) = self.settings, self.payoffs()
        weights = self._visits * scales * self.sizes.sum(axis=1)
        weights = (weights * settings.rounds / weights.sum()).astype(np.float32)
        roots = np.flatnonzero(self.rng.random(len(weights)) < weights)
        levels, activations = self._sample(self.sizes[roots], weights[roots], payoffs[roots])

        shares = np.concatenate([level.weights for level in levels]) / (RARE * weights.max())
        temperature = (
            between(settings.temperatures, progress) * shares.clip(1e-6, 1) ** -RARITY_POWER
        )
        costs = self._average_policy(activations[0])
        costs *= -settings.magnet
        costs += (settings.magnet + temperature[:, None]) * activations[-1][:, : self.layout.values]
        gradients, end = np.zeros(activations[-1].shape, np.float32), len(costs)
        values = np.zeros((0, 2, 0), np.float32)
        for level in reversed(levels):
            rows, end = slice(end - len(level.sizes), end), end - len(level.sizes)
            values = duel_kernels.back_up(
                self.layout, level, values, temperature[rows], costs[rows], gradients[rows]
            )
        priors = self.features.priors[levels[0].sizes[:, 0]]
        openers = (np.where(priors, values[:, 0], 0) * priors).sum(axis=1)
        for root, found in zip(roots, means[roots] + scales[roots] * openers, strict=True):
            position = self.positions[root]
            self.values[position] += 0.02 * (float(found) - self.values[position])

        rate = settings.rate * max(1 - progress, 0.02) * min((self.steps + 1) / 30, 1)
        self.optimiser.descend(activations, gradients, rate)
        for mean, latest in zip(self.average.parameters, self.network.parameters, strict=True):
            mean += (latest - mean) / (10 + settings.averaged * self.steps)
        self.decisions += len(gradients)

    def payoffs(self) -> tuple[Floats, Floats, Floats]:
        """[position, bidder, surplus]: what a challenge pays the bidder, standardised.

        Then each position's mean and scale: the opener's value is `mean + scale * payoff`.
        """
        values = np.array(
            [[[it.value(self.values) for it in row] for row in rows] for rows in self._challenged],
            np.float32,
        )
        means, scales = values[..., USUAL].mean((1, 2)), values[..., USUAL].std((1, 2)) + 1e-3
        payoffs = (values - means[:, None, None]) / scales[:, None, None]
        payoffs[:, 1] *= -1
        return payoffs.clip(-4, 4), means, scales

    def _count_visits(self, rules: RuleSet) -> NDArray[np.float64]:
        """How often each position comes up: mostly from the usual start, but from others too."""
        visits = {(a, b): 0.25 if a == b else 0.03 for a, b in self.positions}
        visits[self.positions[-1]] = 1
        for at, rows in zip(self.positions[::-1], self._challenged[::-1], strict=True):
            following = [row[surplus].position for row in rows for surplus in USUAL]
            share = visits[at] / len(following)
            for position in filter(visits.__contains__, following):
                visits[position] += share
        unsolved = [solved.position_value(rules, at) is None for at in visits]
        return np.where(unsolved, 1, SOLVED_SHARE) * [*visits.values()]

    def _average_policy(self, inputs: Floats) -> Floats:
        *hidden, weights, biases = self.average.parameters
        policy = slice(self.layout.values)
        return Network([*hidden, weights[:, policy], biases[policy]])(inputs)

    def _sample(
        self, sizes: NDArray[np.int64], weights: Floats, payoffs: Floats
    ) -> tuple[list[Level], list[Floats]]:
        """A tree of states from these openings, and the network's activations for all of them."""
        features, levels, activations = self.features, [], []
        states = features.opening(sizes)
        ranges = np.ascontiguousarray(features.priors[np.tile(sizes, 2)])
        while count := len(weights):
            (inputs, truth), menus = features.describe(states), features.menu(states)
            activations.append(self.network.activations(inputs))
            level = Level(
                *(states.sizes, menus, weights, ranges, states.spreads, truth, payoffs),
                outputs=activations[-1][-1],
                children=np.full(menus.shape, -1),
                drawn=np.empty(menus.shape, np.float32),
            )
            levels.append(level)
            parents, bids, weights, ranges, spreads = duel_kernels.expand(
                self.layout, level, self.rng.random(count)
            )
            states = features.after(States(*(part[parents] for part in states)), bids, spreads)
            payoffs = payoffs[parents, ::-1].copy()
        return levels, [np.concatenate(layer) for layer in zip(*activations, strict=True)]
