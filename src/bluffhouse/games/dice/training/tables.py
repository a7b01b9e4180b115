"""Many different tables of one game, played a round at a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Floats, Network, softmax
from bluffhouse.games.dice.bots.expert.situation import constants_of
from bluffhouse.games.dice.compiled.records import new_games
from bluffhouse.games.dice.rules.arrays import SEATS, rule_table
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.games.dice.training import table_kernels as kernels
from bluffhouse.games.dice.training.styles import TRAITS, new_styles
from bluffhouse.games.dice.training.table_kernels import LEARNER, SECRETS_PER_SUIT, STYLE

Numbers = NDArray[np.int64]

TABLE_SIZES = {2: 0.35, 3: 0.15, 4: 0.32, 5: 0.06, 6: 0.07, 7: 0.02, 8: 0.03}
HOUSE_RULES = 0.5  # the share of tables that do not play the usual rules
SCRIPTED_DUELS, SCRIPTED_TABLES = 0.15, 0.75


class Decisions(NamedTuple):
    games: Numbers
    seats: NDArray[np.int8]
    legal: NDArray[np.bool_]
    features: Floats
    secrets: Floats
    policy: Floats
    chosen: Numbers
    ratios: Floats


class Positions(NamedTuple):
    """Rounds about to start. Players are listed from the opener on."""

    features: Floats
    scores: NDArray[np.int8]
    seats: Numbers

    def by_seat(self, values: Floats) -> Floats:
        spread = np.zeros((len(values), SEATS + 1), np.float32)
        np.put_along_axis(spread, self.seats, values, axis=1)
        return spread

    def by_place(self, values: Floats) -> Floats:
        return np.take_along_axis(values, self.seats, axis=1)


class Tables:
    def __init__(self, count: int, rule_sets: Sequence[RuleSet], rng: np.random.Generator) -> None:
        """The first rule set is the usual one. The learner meets itself and scripted styles."""
        self.rng, self.sizes = rng, rule_sets[0].PLAYERS
        self.suits = len(rule_sets[0].SUITS)
        self.choices = f.choice_count(self.suits)
        self.secrets = self.choices + SECRETS_PER_SUIT * self.suits
        self.games, self.playing = new_games(count, rng), np.zeros(count, np.bool_)
        self.kinds = np.zeros(count, np.int64)
        self.rules = np.concatenate([rule_table(rules) for rules in rule_sets])
        self.constants = np.concatenate([constants_of(rules) for rules in rule_sets])
        self.roles = np.zeros((count, SEATS), np.int8)
        self.styles = np.zeros((count, SEATS, TRAITS), np.float32)
        self.restart(np.arange(count))

    @property
    def arrays(self) -> tuple[Any, ...]:
        return self.games, self.playing, self.kinds, self.rules, self.constants

    def restart(self, which: Numbers) -> None:
        rng, count = self.rng, len(which)
        shares = np.array([TABLE_SIZES[size] for size in self.sizes])
        self.games["players"][which] = players = rng.choice(
            self.sizes, count, p=shares / sum(shares)
        )
        varied = rng.random(count) < HOUSE_RULES
        self.kinds[which] = varied * rng.integers(len(self.rules), size=count)
        scripted = rng.random(count) < np.where(players == 2, SCRIPTED_DUELS, SCRIPTED_TABLES)
        seats = scripted[:, None] & (rng.random((count, SEATS)) < 0.85)
        seats[:, 0] = False
        self.roles[which] = np.where(seats, STYLE, LEARNER)
        self.styles[which] = new_styles(count * SEATS, rng).reshape(count, SEATS, TRAITS)
        kernels.start_games(self.arrays, which)

    def mirrored(self) -> NDArray[np.bool_]:
        """Which tables are down to two players, both of them the learner."""
        learners = (self.games["scores"] > 0) & (self.roles == LEARNER)
        found: NDArray[np.bool_] = (self.games["still_in"] == 2) & (learners.sum(axis=1) == 2)
        return found

    def positions(self) -> Positions:
        count = len(self.games)
        positions = Positions(
            np.zeros((count, f.POSITION_FEATURES), np.float32),
            np.zeros((count, SEATS), np.int8),
            np.full((count, SEATS), SEATS),  # an empty place points past the seats
        )
        kernels.describe_positions(self.arrays, *positions)
        return positions

    def play_round(self, network: Network, explore: float) -> Decisions:
        """The learner's decisions in a round at every table."""
        self.playing[:] = True
        steps = []
        while self.playing.any():
            kernels.play_styles(self.arrays, self.roles, self.styles, self.choices)
            steps.append(self._decide(np.flatnonzero(self.playing), network, explore))
        return Decisions(*map(np.concatenate, zip(*steps, strict=True)))

    def describe(self, which: Numbers) -> tuple[Floats, NDArray[np.int16], Floats]:
        """The features, the choices' actions, and the critic's secrets in each of these games."""
        features = np.zeros((len(which), f.feature_count(self.suits)), np.float32)
        actions = np.empty((len(which), self.choices), np.int16)
        secrets = np.zeros((len(which), self.secrets), np.float32)
        kernels.describe_decisions(self.arrays, which, features, actions, secrets)
        return features, actions, secrets

    def _decide(self, which: Numbers, network: Network, explore: float) -> Decisions:
        features, actions, secrets = self.describe(which)
        seats, legal = self.games["asked"][which], actions >= 0
        policy = softmax(network(features)[:, : self.choices], legal)
        chosen, ratios = kernels.draw_choices(self.games, which, legal, policy, explore)
        taken = actions[np.arange(len(which)), chosen]
        kernels.play_actions(self.arrays, which, taken.astype(np.int64))
        return Decisions(which, seats, legal, features, secrets, policy, chosen, ratios)
