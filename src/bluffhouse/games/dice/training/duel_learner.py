"""Self-play for duels by magnetic mirror descent, on counterfactual values for all cups at once.

A step deals no dice. It samples a tree of public states, carries both players' ranges down it and
every cup's value back up, and moves each cup's policy towards its better choices.
"""

from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.duel_features import DuelFeatures, States
from bluffhouse.games.dice.bots.duel_network import DuelNetwork
from bluffhouse.games.dice.bots.expert_network import Floats, Network
from bluffhouse.games.dice.rules import RuleSet
from bluffhouse.games.dice.training import duel_kernels
from bluffhouse.games.dice.training.duel_kernels import Level
from bluffhouse.games.dice.training.duel_rules import DuelPositions, duel_arrays, duel_scope
from bluffhouse.games.dice.training.optimiser import Optimiser, between, new_network


class DuelCourse(NamedTuple):
    steps: int = 8000
    rounds: int = 300  # a step samples as many states as this many rounds would pass through
    hidden: tuple[int, ...] = (160, 128, 128)
    rate: float = 0.03
    temperatures: tuple[float, float] = (0.1, 0.015)  # the entropy bonus, first and last
    magnet: float = 0.2  # the pull towards the average policy, which stops self-play circling
    averaged: int = 150  # roughly the steps that the average policy remembers


class DuelLearner:
    def __init__(self, rules: RuleSet, course: DuelCourse, seed: int) -> None:
        self.course, self.rng, self.scope = course, np.random.default_rng(seed), duel_scope(rules)
        self.positions = DuelPositions(rules)
        self.features = features = DuelFeatures(duel_arrays(rules, self.positions.sizes))
        # A row of weights for each choice, and then one for each player's value.
        self.shape = (features.choices + 2, features.traits.shape[1])
        inputs = features.describe(features.opening(self.positions.sizes))[0].shape[1]
        self.network = new_network((inputs, *course.hidden, int(np.prod(self.shape))), self.rng)
        self.average = deepcopy(self.network)
        self.optimiser = Optimiser(self.network, momentum=0.7, decay=0.01, output_share=2)
        self.decisions = 0

    @property
    def steps(self) -> int:
        return self.optimiser.steps

    def result(self) -> DuelNetwork:
        *hidden, weights, biases = self.average.parameters
        policy = self.features.choices * self.shape[1]
        network = Network([*hidden, weights[:, :policy].copy(), biases[:policy]])
        return DuelNetwork(self.scope, self.features.arrays, network)

    def step(self, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        course, positions = self.course, self.positions
        payoffs, centres, stakes = positions.payoffs()
        weights = positions.visits * stakes * positions.sizes.sum(axis=1)
        weights = (weights * course.rounds / weights.sum()).astype(np.float32)
        roots = np.flatnonzero(self.rng.random(len(weights)) < weights)
        levels, activations = self._sample(positions.sizes[roots], weights[roots], payoffs[roots])

        drifts = activations[-1]  # in place: the outputs are not needed again
        drifts -= self.average(activations[0])
        drifts = (course.magnet * drifts).reshape(-1, *self.shape)
        slopes, values, end = np.zeros_like(drifts), np.zeros((0, 2, 0), np.float32), len(drifts)
        temperature = between(course.temperatures, progress)
        for level in reversed(levels):
            rows, end = slice(end - len(level.sizes), end), end - len(level.sizes)
            values = duel_kernels.back_up(
                self._arrays(), tuple(level), values, drifts[rows], temperature, slopes[rows]
            )
        openers = (values[:, 0] * self.features.arrays.priors[levels[0].sizes[:, 0]]).sum(axis=1)
        found = centres[roots] + stakes[roots] * openers
        positions.values[roots] += 0.02 * (found - positions.values[roots])

        rate = course.rate * max(1 - progress, 0.02) * min((self.steps + 1) / 30, 1)
        self.optimiser.descend(activations, slopes.reshape(len(slopes), -1), rate)
        for mean, latest in zip(self.average.parameters, self.network.parameters, strict=True):
            mean += (latest - mean) / course.averaged
        self.decisions += len(slopes)

    def _sample(
        self, sizes: NDArray[np.int64], weights: Floats, payoffs: Floats
    ) -> tuple[list[Level], list[Floats]]:
        """A tree of states from these openings, and the network's activations for all of them."""
        features, levels, activations = self.features, [], []
        states, ranges = features.opening(sizes), features.arrays.priors[np.tile(sizes, 2)]
        while count := len(weights):
            (inputs, truth), menus = features.describe(states), features.menu(states)
            activations.append(self.network.activations(inputs))
            level = Level(
                *(states.sizes, menus, weights, ranges, states.spreads, payoffs),
                np.empty(
                    (menus >= 0).sum(axis=1) @ features.widths[states.sizes[:, 0]], np.float32
                ),
                np.empty((count, 2, ranges.shape[2]), np.float32),
                np.full(menus.shape, -1),
                np.empty(menus.shape, np.float32),
            )
            levels.append(level)
            outputs, draws = activations[-1][-1].reshape(count, *self.shape), self.rng.random(count)
            parents, bids, weights, ranges, spreads = duel_kernels.expand(
                self._arrays(), tuple(level), outputs, truth, draws
            )
            states = features.after(States(*(part[parents] for part in states)), bids, spreads)
            payoffs = payoffs[parents, ::-1].copy()
        return levels, [np.concatenate(layer) for layer in zip(*activations, strict=True)]

    def _arrays(self) -> tuple[NDArray[np.generic], ...]:
        features = self.features
        return features.widths, features.arrays.counts, features.traits, features.trait_orders
