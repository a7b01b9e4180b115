"""Policy gradient with an entropy bonus, a round at a time.

A round pays each player the change in their chance of winning, as the position network judges it.
A critic that sees every cup values all the choices at each decision, which removes most of the
dice's luck from the gradient. The critic is only a teacher, and is not shipped.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Floats, Network, softmax
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks, die_values, win_chances
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.rules.arrays import SEATS
from bluffhouse.games.dice.training import table_kernels
from bluffhouse.games.dice.training.optimiser import Optimiser, between, new_network
from bluffhouse.games.dice.training.tables import Decisions, Positions, Tables

HIDDEN = (256, 192, 128)
CRITIC_HIDDEN = (160, 96)
VALUE_WEIGHT = 0.02
REVIVAL = 0.25


class TableHyperparameters(NamedTuple):
    """Pairs are the values at the start and at the end. Temperatures are in `die_values`."""

    steps: int = 14_000
    tables: int = 2048
    rate: float = 0.02
    critic_rate: float = 0.02
    temperatures: tuple[float, float] = (0.2, 0.05)  # the entropy bonus
    exploring: tuple[float, float] = (0.05, 0.015)
    warm_up: int = 0  # steps in which a new critic catches up with a trained policy, which waits


# For networks that have been trained already, on this game or another.
FURTHER = TableHyperparameters(4000, 1024, 0.008, 0.015, (0.12, 0.04), (0.04, 0.015), warm_up=100)


class TableLearner:
    def __init__(
        self,
        tables: Tables,
        scope: Scope,
        settings: TableHyperparameters,
        start: TableNetworks | None = None,
    ) -> None:
        self.tables, self.settings, rng, choices = tables, settings, tables.rng, tables.choices
        policy = new_network((f.feature_count(tables.suits), *HIDDEN, 2 * choices), rng)
        position = new_network((f.POSITION_FEATURES, 64, 64, SEATS), rng)
        if start:
            policy, position = _resized(start.policy, policy), start.position
        self.networks = TableNetworks(scope, policy, position)
        self.critic = new_network((HIDDEN[-1] + tables.secrets, *CRITIC_HIDDEN, 2 * choices), rng)
        self._policy, self._position, self._critic = map(Optimiser, (policy, position, self.critic))
        self.steps = self.decisions = 0

    def result(self) -> TableNetworks:
        return self.networks

    def step(self, progress: float) -> Floats:
        """Play a round at every table and learn from it. `progress` runs from 0 to 1.

        Gives seat 0's result, 1 or 0, in each game that ended.
        """
        settings, tables, pace = self.settings, self.tables, max(1 - progress, 0.01)
        before, mirrored = tables.positions(), tables.mirrored()
        decisions, activations = tables.play_round(
            self.networks.policy, between(settings.exploring, progress)
        )
        after, over = tables.positions(), np.flatnonzero(tables.games["winner"] >= 0)
        chances = after.by_seat(win_chances(self.networks.position(after.features), after.scores))
        chances[over] = np.arange(SEATS + 1) == tables.games["winner"][over, None]
        rewards = self._learn_positions(before, chances, settings.rate * pace)
        values, advantages = self._criticise(
            decisions, activations[-2], rewards, mirrored, settings.critic_rate * pace
        )
        if self.steps >= settings.warm_up:
            # Mixing guards against being read, which matters most in a duel.
            mixing = np.where(before.scores[decisions.games, 2:3], 0.5, 1)
            temperature = (mixing * between(settings.temperatures, progress)).astype(np.float32)
            gradient = _policy_gradient(decisions, activations[-1], values, advantages, temperature)
            self._policy.descend(activations, gradient, settings.rate * pace)
        self.steps += 1
        self.decisions += len(decisions.games)
        tables.restart(over)
        results: Floats = chances[over, 0]
        return results

    def _learn_positions(self, before: Positions, later: Floats, rate: float) -> Floats:
        """Move each position's chances towards the next one's. Gives the gains in `die_values`."""
        activations = self.networks.position.activations(before.features)
        chances = win_chances(activations[-1], before.scores)
        gains = before.by_place(later) - chances
        self._position.descend(activations, -gains, rate / 4)
        return before.by_seat(np.clip(gains / die_values(chances, before.scores), -8, 8))

    def _criticise(
        self,
        decisions: Decisions,
        hidden: Floats,
        rewards: Floats,
        mirrored: NDArray[np.bool_],
        rate: float,
    ) -> tuple[Floats, Floats]:
        """Each choice's value, and how much better the chosen one did. The critic learns too."""
        rows, chosen, choices = np.arange(len(hidden)), decisions.chosen, self.tables.choices
        # The critic gives each choice a value, and a weight for its payoff in a showdown.
        judged = self.critic.activations(np.hstack((hidden, decisions.secrets)))
        payoffs = decisions.secrets[:, :choices]
        values = judged[-1][:, :choices] + (judged[-1][:, choices:] + 0.5) * payoffs
        advantages = table_kernels.advantages(tuple(decisions), values, rewards, mirrored)
        gradient = np.zeros_like(judged[-1])
        gradient[rows, chosen] = -advantages
        gradient[rows, choices + chosen] = -advantages * payoffs[rows, chosen]
        self._critic.descend(judged, gradient, rate)
        return values, advantages


def _policy_gradient(
    decisions: Decisions, outputs: Floats, values: Floats, advantages: Floats, temperature: Floats
) -> Floats:
    games, _, legal, _, policy, chosen, ratios = decisions
    gains = outputs[:, legal.shape[1] :]
    weights = (1 - REVIVAL) * policy + REVIVAL * softmax(gains / 0.1, legal)
    pull = weights * (values - temperature * np.log(policy + 1e-12))
    # The advantage corrects the critic, so that its mistakes do not bias the policy.
    pull[np.arange(len(games)), chosen] += ratios * advantages
    pull -= weights * pull.sum(axis=1, keepdims=True)
    return np.hstack((-pull, VALUE_WEIGHT * ((gains - values) * legal)))


def _resized(trained: Network, fresh: Network) -> Network:
    """A trained policy in the shape of a fresh one, whose game may have more suits or fewer."""
    first, *middle, weights, biases = trained.parameters
    inputs, outputs = np.zeros_like(fresh.parameters[0]), fresh.parameters[-2:]
    inputs[: len(first)] = first[: len(inputs)]
    for old, new in zip((weights, biases), outputs, strict=True):
        logits_and_gains = zip(np.split(old, 2, axis=-1), np.split(new, 2, axis=-1), strict=True)
        for source, target in logits_and_gains:
            target[..., : source.shape[-1]] = source[..., : target.shape[-1]]
    return Network([inputs, *middle, *outputs])
