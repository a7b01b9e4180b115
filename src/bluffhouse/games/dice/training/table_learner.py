"""Policy gradient with an entropy bonus, a round at a time.

A round pays each player the change in their chance of winning, as the position network judges it.
A critic that sees every cup values all the choices at each decision, which removes most of the
dice's luck from the gradient. The critic is only a teacher, and is not shipped.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Floats, Network, layers_of, softmax
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks, die_values, win_chances
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.rules.arrays import SEATS
from bluffhouse.games.dice.training import table_kernels
from bluffhouse.games.dice.training.optimiser import (
    Optimiser,
    Tensor,
    between,
    padded,
    to_array,
    to_float32,
    torch,
)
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
        policy = _new_network((f.feature_count(tables.suits), *HIDDEN, 2 * choices), rng)
        position = _new_network((f.POSITION_FEATURES, 64, 64, SEATS), rng)
        if start:
            policy, position = _resized(start.policy.parameters, policy), start.position.parameters
        critic = _new_network((HIDDEN[-1] + tables.secrets, *CRITIC_HIDDEN, 2 * choices), rng)
        self._policy, self._position, self._critic = map(Optimiser, (policy, position, critic))
        self.scope, self.steps, self.decisions = scope, 0, 0

    def result(self) -> TableNetworks:
        return TableNetworks(
            self.scope, *(Network(it.arrays()) for it in (self._policy, self._position))
        )

    def step(self, progress: float) -> Floats:
        """Play a round at every table and learn from it. `progress` runs from 0 to 1.

        Gives seat 0's result, 1 or 0, in each game that ended.
        """
        settings, tables, pace = self.settings, self.tables, max(1 - progress, 0.01)
        before, mirrored, networks = tables.positions(), tables.mirrored(), self.result()
        decisions = tables.play_round(networks.policy, between(settings.exploring, progress))
        after, over = tables.positions(), np.flatnonzero(tables.games["winner"] >= 0)
        chances = after.by_seat(win_chances(networks.position(after.features), after.scores))
        chances[over] = np.arange(SEATS + 1) == tables.games["winner"][over, None]
        rewards = self._learn_positions(before, chances, settings.rate * pace)
        *_, hidden, outputs = layers_of(
            self._policy.tensors(), padded(decisions.features), torch.relu
        )
        values, advantages = self._criticise(
            decisions, hidden.detach(), rewards, mirrored, settings.critic_rate * pace
        )
        if self.steps >= settings.warm_up:
            # Mixing guards against being read, which matters most in a duel.
            mixing = np.where(before.scores[decisions.games, 2:3], 0.5, 1)
            temperature = (mixing * between(settings.temperatures, progress)).astype(np.float32)
            logits, gains = outputs[: len(values)].float().chunk(2, dim=1)
            pulls = _pulls(decisions, to_array(gains), values, advantages, temperature)
            errors = (gains - to_float32(values)) * to_float32(decisions.legal)
            (VALUE_WEIGHT / 2 * errors.square() - to_float32(pulls) * logits).sum().backward()
            self._policy.descend(settings.rate * pace)
        self.steps += 1
        self.decisions += len(decisions.games)
        tables.restart(over)
        results: Floats = chances[over, 0]
        return results

    def _learn_positions(self, before: Positions, later: Floats, rate: float) -> Floats:
        """Move each position's chances towards the next one's. Gives the gains in `die_values`."""
        logits = layers_of(self._position.parameters, to_float32(before.features), torch.relu)[-1]
        chances = win_chances(to_array(logits), before.scores)
        gains = before.by_place(later) - chances
        (-to_float32(gains) * logits).sum().backward()  # which is the gradient of the cross-entropy
        self._position.descend(rate / 4)
        return before.by_seat(np.clip(gains / die_values(chances, before.scores), -8, 8))

    def _criticise(
        self,
        decisions: Decisions,
        hidden: Tensor,
        rewards: Floats,
        mirrored: NDArray[np.bool_],
        rate: float,
    ) -> tuple[Floats, Floats]:
        """Each choice's value, and how much better the chosen one did. The critic learns too."""
        inputs, count = torch.hstack((hidden, padded(decisions.secrets))), len(decisions.games)
        # The critic gives each choice a value, and a weight for its payoff in a showdown.
        plain, weights = (
            layers_of(self._critic.tensors(), inputs, torch.relu)[-1][:count]
            .float()
            .chunk(2, dim=1)
        )
        judged = plain + (weights + 0.5) * to_float32(decisions.secrets[:, : self.tables.choices])
        values = to_array(judged)
        advantages = table_kernels.advantages(tuple(decisions), values, rewards, mirrored)
        chosen = judged[np.arange(count), decisions.chosen]
        ((chosen - (chosen.detach() + to_float32(advantages))).square().sum() / 2).backward()
        self._critic.descend(rate)
        return values, advantages


def _pulls(
    decisions: Decisions, gains: Floats, values: Floats, advantages: Floats, temperature: Floats
) -> Floats:
    """How far each choice's logit should rise."""
    policy = decisions.policy
    weights = (1 - REVIVAL) * policy + REVIVAL * softmax(gains / 0.1, decisions.legal)
    pulls: Floats = weights * (values - temperature * np.log(policy + 1e-12))
    # The advantage corrects the critic, so that its mistakes do not bias the policy.
    pulls[np.arange(len(pulls)), decisions.chosen] += decisions.ratios * advantages
    pulls -= weights * pulls.sum(axis=1, keepdims=True)
    return pulls


def _new_network(sizes: Sequence[int], rng: np.random.Generator) -> list[Floats]:
    """Random hidden layers, and outputs that start at zero."""
    parameters = []
    for inputs, outputs in pairwise(sizes):
        parameters.append(rng.normal(0, inputs**-0.5 * 1.3, (inputs, outputs)).astype(np.float32))
        parameters.append(np.zeros(outputs, np.float32))
    parameters[-2][:] = 0
    return parameters


def _resized(trained: list[Floats], fresh: list[Floats]) -> list[Floats]:
    """A trained policy in the shape of a fresh one, whose game may have more suits or fewer."""
    first, *middle, weights, biases = trained
    inputs, outputs = np.zeros_like(fresh[0]), fresh[-2:]
    inputs[: len(first)] = first[: len(inputs)]
    for old, new in zip((weights, biases), outputs, strict=True):
        logits_and_gains = zip(np.split(old, 2, axis=-1), np.split(new, 2, axis=-1), strict=True)
        for source, target in logits_and_gains:
            target[..., : source.shape[-1]] = source[..., : target.shape[-1]]
    return [inputs, *middle, *outputs]
