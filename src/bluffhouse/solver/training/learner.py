"""Policy gradient with an entropy bonus, a round at a time.

A round pays each player the change in their chance of winning, as the position network judges it.
A critic that sees every cup values all the choices at each decision, which removes most of the
dice's luck from the gradient. The critic is only a teacher, and is not shipped.
"""

import numpy as np
from numpy.typing import NDArray

from bluffhouse.bots.liars_dice.expert_features import CHOICES, FEATURES, POSITION_FEATURES
from bluffhouse.bots.liars_dice.expert_network import Brain, Floats, softmax, stakes, win_chances
from bluffhouse.games.liars_dice.encoding import SEATS
from bluffhouse.solver.training import kernels
from bluffhouse.solver.training.optimiser import Optimiser, new_network
from bluffhouse.solver.training.tables import Decisions, Positions, Rival, Tables

TABLES = 2048
HIDDEN = (256, 192, 128)
CRITIC_HIDDEN = (160, 96)
RATE = 0.02
TEMPERATURES = 0.2, 0.05  # the entropy bonus in stakes, at the start and the end
EXPLORING = 0.05, 0.015
VALUE_WEIGHT = 0.02
REVIVAL = 0.25


class Learner:
    def __init__(self, seed: int, rival: Rival | None = None, tables: int = TABLES) -> None:
        rng = np.random.default_rng(seed)
        self.brain = Brain(
            new_network((FEATURES, *HIDDEN, 2 * CHOICES), rng),
            new_network((POSITION_FEATURES, 64, 64, SEATS), rng),
        )
        self.critic = new_network((HIDDEN[-1] + kernels.SECRETS, *CRITIC_HIDDEN, 2 * CHOICES), rng)
        self.tables = Tables(tables, rng, rival)
        self.decisions = 0
        self._policy, self._position, self._critic = map(Optimiser, (*self.brain, self.critic))
        # A rival needs no guarding against, so the learner may all but stop mixing.
        self._temperatures = (TEMPERATURES[0], 0.005) if rival else TEMPERATURES

    def step(self, progress: float) -> Floats:
        """Play a round at every table and learn from it. `progress` runs from 0 to 1.

        Gives seat 0's result, 1 or 0, in each game that ended.
        """
        rate = RATE * max(1 - progress, 0.01)
        before, mirrored = self.tables.positions(), self.tables.mirrored()
        decisions, activations = self.tables.play_round(
            self.brain.policy, _between(EXPLORING, progress)
        )
        after = self.tables.positions()
        chances = after.by_seat(win_chances(self.brain.position(after.features), after.dice))
        rewards = self._learn_positions(before, chances, rate)
        # Mixing guards against being read, which matters most in a duel.
        mixing = np.where(before.dice[decisions.games, 2:3], 0.5, 1)
        temperature = (mixing * _between(self._temperatures, progress)).astype(np.float32)
        self._learn_choices(decisions, activations, rewards, mirrored, temperature, rate)
        self.decisions += len(decisions.games)
        over = np.flatnonzero(after.dice[:, 1] == 0)
        self.tables.restart(over)
        results: Floats = chances[over, 0]
        return results

    def _learn_positions(self, before: Positions, later: Floats, rate: float) -> Floats:
        """Move each position's chances towards the next one's. Gives each seat's gain in stakes."""
        activations = self.brain.position.activations(before.features)
        chances = win_chances(activations[-1], before.dice)
        gains = before.by_place(later) - chances
        self._position.descend(activations, -gains, rate / 4)
        return before.by_seat(np.clip(gains / stakes(chances, before.dice), -8, 8))

    def _learn_choices(
        self,
        decisions: Decisions,
        activations: list[Floats],
        rewards: Floats,
        mirrored: NDArray[np.bool_],
        temperature: Floats,
        rate: float,
    ) -> None:
        games, _, legal, secrets, policy, chosen, ratios = decisions
        rows = np.arange(len(games))

        # The critic gives each choice a value, and a weight for its payoff in a showdown.
        judged = self.critic.activations(np.hstack((activations[-2], secrets)))
        payoffs = secrets[:, :CHOICES]
        values = judged[-1][:, :CHOICES] + (judged[-1][:, CHOICES:] + 0.5) * payoffs
        surprises = kernels.surprises(tuple(decisions), values, rewards, mirrored)
        slope = np.zeros_like(judged[-1])
        slope[rows, chosen] = -surprises
        slope[rows, CHOICES + chosen] = -surprises * payoffs[rows, chosen]
        self._critic.descend(judged, slope, rate)

        # The surprise corrects the critic, so that its mistakes do not bias the policy.
        gains = activations[-1][:, CHOICES:]
        weights = (1 - REVIVAL) * policy + REVIVAL * softmax(gains / 0.1, legal)
        pull = weights * (values - temperature * np.log(policy + 1e-12))
        pull[rows, chosen] += ratios * surprises
        pull -= weights * pull.sum(axis=1, keepdims=True)
        misjudged = (gains - values) * legal
        self._policy.descend(activations, np.hstack((-pull, VALUE_WEIGHT * misjudged)), rate)


def _between(ends: tuple[float, float], progress: float) -> float:
    """Fall geometrically from one end to the other, mostly early on."""
    return float(ends[0] * (ends[1] / ends[0]) ** (progress**0.5))
