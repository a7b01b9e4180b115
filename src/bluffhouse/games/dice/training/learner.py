"""Policy gradient with an entropy bonus, a round at a time.

A round pays each player the change in their chance of winning, as the position network judges it.
A critic that sees every cup values all the choices at each decision, which removes most of the
dice's luck from the gradient. The critic is only a teacher, and is not shipped.
"""

from copy import deepcopy

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert_features import CHOICES, FEATURES, POSITION_FEATURES
from bluffhouse.games.dice.bots.expert_network import (
    ExpertNetworks,
    Floats,
    softmax,
    stakes,
    win_chances,
)
from bluffhouse.games.dice.training import kernels
from bluffhouse.games.dice.training.courses import Course
from bluffhouse.games.dice.training.optimiser import Optimiser, new_network
from bluffhouse.games.dice.training.tables import Decisions, Positions, Tables
from bluffhouse.games.liars_dice.encoding import SEATS

TABLES = 2048
HIDDEN = (256, 192, 128)
CRITIC_HIDDEN = (160, 96)
VALUE_WEIGHT = 0.02
REVIVAL = 0.25
WARM_UP = 400  # steps in which a new critic catches up with a trained policy, which waits
AVERAGED = 150  # roughly the steps that the average policy remembers


class Learner:
    def __init__(
        self, course: Course, seed: int, start: ExpertNetworks | None = None, tables: int = TABLES
    ) -> None:
        rng = np.random.default_rng(seed)
        self.course = course
        self.brain = start or ExpertNetworks(
            new_network((FEATURES, *HIDDEN, 2 * CHOICES), rng),
            new_network((POSITION_FEATURES, 64, 64, SEATS), rng),
        )
        self.critic = new_network((HIDDEN[-1] + kernels.SECRETS, *CRITIC_HIDDEN, 2 * CHOICES), rng)
        self.tables = Tables(tables, rng, course.company)
        self.decisions = 0
        self._policy, self._position, self._critic = map(Optimiser, (*self.brain, self.critic))
        self._average = deepcopy(self.brain.policy)
        self._warm_up = WARM_UP if start else 0

    def result(self) -> ExpertNetworks:
        return self.brain._replace(policy=self._average) if self.course.magnet else self.brain

    def step(self, progress: float) -> Floats:
        """Play a round at every table and learn from it. `progress` runs from 0 to 1.

        Gives seat 0's result, 1 or 0, in each game that ended.
        """
        course, pace = self.course, max(1 - progress, 0.01)
        before, mirrored = self.tables.positions(), self.tables.mirrored()
        decisions, activations = self.tables.play_round(
            self.brain.policy, _between(course.exploring, progress)
        )
        after = self.tables.positions()
        chances = after.by_seat(win_chances(self.brain.position(after.features), after.dice))
        rewards = self._learn_positions(before, chances, course.rate * pace)
        values, surprises = self._criticise(
            decisions, activations[-2], rewards, mirrored, course.critic_rate * pace
        )
        if self._critic.steps > self._warm_up:
            # Mixing guards against being read, which matters most in a duel.
            mixing = np.where(before.dice[decisions.games, 2:3], 0.5, 1)
            temperature = (mixing * _between(course.temperatures, progress)).astype(np.float32)
            slope = self._policy_slope(decisions, activations, values, surprises, temperature)
            self._policy.descend(activations, slope, course.rate * pace)
            pairs = zip(self._average.parameters, self.brain.policy.parameters, strict=True)
            for mean, latest in pairs:
                mean += (latest - mean) / AVERAGED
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

    def _criticise(
        self,
        decisions: Decisions,
        hidden: Floats,
        rewards: Floats,
        mirrored: NDArray[np.bool_],
        rate: float,
    ) -> tuple[Floats, Floats]:
        """Each choice's value, and how much better the chosen one did. The critic learns too."""
        rows, chosen = np.arange(len(hidden)), decisions.chosen
        # The critic gives each choice a value, and a weight for its payoff in a showdown.
        judged = self.critic.activations(np.hstack((hidden, decisions.secrets)))
        payoffs = decisions.secrets[:, :CHOICES]
        values = judged[-1][:, :CHOICES] + (judged[-1][:, CHOICES:] + 0.5) * payoffs
        surprises = kernels.surprises(tuple(decisions), values, rewards, mirrored)
        slope = np.zeros_like(judged[-1])
        slope[rows, chosen] = -surprises
        slope[rows, CHOICES + chosen] = -surprises * payoffs[rows, chosen]
        self._critic.descend(judged, slope, rate)
        return values, surprises

    def _policy_slope(
        self,
        decisions: Decisions,
        activations: list[Floats],
        values: Floats,
        surprises: Floats,
        temperature: Floats,
    ) -> Floats:
        games, seats, legal, _, policy, chosen, ratios = decisions
        gains, logs = activations[-1][:, CHOICES:], np.log(policy + 1e-12)
        worth = values - temperature * logs
        if self.course.magnet:
            average = softmax(self._average(activations[0])[:, :CHOICES], legal)
            worth -= self.course.magnet * (logs - np.log(average + 1e-12))
        weights = (1 - REVIVAL) * policy + REVIVAL * softmax(gains / 0.1, legal)
        pull = weights * worth
        # The surprise corrects the critic, so that its mistakes do not bias the policy.
        pull[np.arange(len(games)), chosen] += ratios * surprises
        pull -= weights * pull.sum(axis=1, keepdims=True)
        reach = kernels.reach_weights(games, seats, ratios, len(self.tables.games))
        pull *= np.clip(reach, self.course.least_weight, 1)[:, None]
        return np.hstack((-pull, VALUE_WEIGHT * ((gains - values) * legal)))


def _between(ends: tuple[float, float], progress: float) -> float:
    """Fall geometrically from one end to the other, mostly early on."""
    return float(ends[0] * (ends[1] / ends[0]) ** (progress**0.5))
