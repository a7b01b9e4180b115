"""Many different tables, played a round at a time."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.batch.kernels import GAME
from bluffhouse.games.dice.bots.expert_features import CHOICES, FEATURES, POSITION_FEATURES
from bluffhouse.games.dice.bots.expert_network import Floats, Network, drop_rare_actions, softmax
from bluffhouse.games.dice.training import kernels
from bluffhouse.games.dice.training.kernels import LEARNER, RIVAL, SECRETS, STYLE
from bluffhouse.games.dice.training.styles import TRAITS, new_styles
from bluffhouse.games.liars_dice import encoding as e

Numbers = NDArray[np.int64]
Rival = Callable[["Tables", Numbers], object]  # makes a move in each of these games

# Most games are duels: they are short, every game ends in one, and they are easiest to exploit.
TABLE_SIZES = {2: 0.78, 3: 0.05, 4: 0.08, 5: 0.02, 6: 0.07}
HOUSE_RULES = 0.3  # the share of tables whose options are drawn at random
SCRIPTED_DUELS, SCRIPTED_TABLES = 0.15, 0.7


class OpponentMix(NamedTuple):
    """Whom the learner meets. By default, itself and scripted styles, at tables of every kind."""

    duels_only: bool = False  # against itself on default rules, unless a rival takes the seat
    rival: Rival | None = None


class Decisions(NamedTuple):
    games: Numbers
    seats: NDArray[np.int8]
    legal: NDArray[np.bool_]
    secrets: Floats
    policy: Floats
    chosen: Numbers
    ratios: Floats


class Positions(NamedTuple):
    """Rounds about to start. Players are listed from the opener on."""

    features: Floats
    dice: NDArray[np.int8]
    seats: Numbers

    def by_seat(self, values: Floats) -> Floats:
        spread = np.zeros((len(values), e.SEATS + 1), np.float32)
        np.put_along_axis(spread, self.seats, values, axis=1)
        return spread

    def by_place(self, values: Floats) -> Floats:
        return np.take_along_axis(values, self.seats, axis=1)


class Tables:
    def __init__(self, count: int, rng: np.random.Generator, company: OpponentMix) -> None:
        self.rng, self.company = rng, company
        self.games = np.zeros(count, GAME)
        self.games["random"] = rng.integers(2**64, size=count, dtype=np.uint64)
        self.roles = np.zeros((count, e.SEATS), np.int8)
        self.styles = np.zeros((count, e.SEATS, TRAITS), np.float32)
        self.playing = np.zeros(count, np.bool_)
        self.restart(np.arange(count))

    def restart(self, which: Numbers) -> None:
        rules = np.zeros((len(which), e.CUP), np.int8)
        rules[:, e.STARTING_DICE] = 5
        if self.company.duels_only:
            self._seat_duels(which)
        else:
            self._seat(which)
            varied = self.rng.random(len(which)) < HOUSE_RULES
            rules[varied] = self._house_rules(int(varied.sum()))
            rules[:, e.WITH_CALZA] &= self.games["players"][which] > 2
        self.games["rules"][which] = rules
        kernels.start_games(self.games, which)

    def _seat_duels(self, which: Numbers) -> None:
        self.games["players"][which] = 2
        self.roles[which, 1] = RIVAL if self.company.rival else LEARNER

    def _seat(self, which: Numbers) -> None:
        rng, count = self.rng, len(which)
        players = rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values()))
        self.games["players"][which] = players
        scripted = rng.random(count) < np.where(players == 2, SCRIPTED_DUELS, SCRIPTED_TABLES)
        seats = scripted[:, None] & (rng.random((count, e.SEATS)) < 0.85)
        seats[:, 0] = False
        self.roles[which] = np.where(seats, STYLE, LEARNER)
        self.styles[which] = new_styles(count * e.SEATS, rng).reshape(count, e.SEATS, TRAITS)

    def _house_rules(self, count: int) -> NDArray[np.int8]:
        rng, rules = self.rng, np.zeros((count, e.CUP), np.int8)
        rules[:, e.STARTING_DICE] = np.minimum(rng.integers(1, 21, count), 5)
        for entry, share in (e.PENALTY_ONE, 0.35), (e.WITH_REROLL, 0.45), (e.WITH_CALZA, 0.5):
            rules[:, entry] = rng.random(count) < share
        rules[:, e.CAP] = rng.random(count) < 0.25
        for first in e.EXACT_TRANSFER, e.OPENER_WINNER:
            value = rng.choice(3, count, p=(0.25, 0.2, 0.55))
            rules[:, first], rules[:, first + 1] = value == 0, value == 1
        return rules

    def mirrored(self) -> NDArray[np.bool_]:
        """Which tables are down to two players, both of them the learner."""
        still_in = self.games["dice"] > 0
        learners = still_in & (self.roles == LEARNER)
        found: NDArray[np.bool_] = (still_in.sum(axis=1) == 2) & (learners.sum(axis=1) == 2)
        return found

    def positions(self) -> Positions:
        count = len(self.games)
        positions = Positions(
            np.zeros((count, POSITION_FEATURES), np.float32),
            np.zeros((count, e.SEATS), np.int8),
            np.full((count, e.SEATS), e.SEATS),  # an empty place points past the seats
        )
        kernels.describe_positions(self.games, *positions)
        return positions

    def play_round(self, network: Network, explore: float) -> tuple[Decisions, list[Floats]]:
        """The learner's decisions in a round at every table, and the network's activations."""
        self.playing[:] = True
        steps = []
        while self.playing.any():
            kernels.play_styles(self.games, self.playing, self.roles, self.styles)
            if rival := self.company.rival:
                rival(self, self._waiting_for(RIVAL))
            steps.append(self.decide(self._waiting_for(LEARNER), network, explore))
        decisions, activations = zip(*steps, strict=True)
        return Decisions(*_joined(decisions)), _joined(activations)

    def decide(
        self, which: Numbers, network: Network, explore: float = 0.0, polished: bool = False
    ) -> tuple[Decisions, list[Floats]]:
        """Let a policy network make one move in each of these games."""
        features = np.zeros((len(which), FEATURES), np.float32)
        secrets = np.zeros((len(which), SECRETS), np.float32)
        actions = np.empty((len(which), CHOICES), np.int16)
        kernels.describe_decisions(self.games, which, features, actions, secrets)
        activations = network.activations(features)
        seats, legal = self.games["asked"][which], actions >= 0
        policy = softmax(activations[-1][:, :CHOICES], legal)
        if polished:
            policy = drop_rare_actions(policy)
        drawn = kernels.play_choices(self.games, self.playing, which, actions, policy, explore)
        return Decisions(which, seats, legal, secrets, policy, *drawn), activations

    def _waiting_for(self, role: int) -> Numbers:
        which: Numbers = kernels.waiting_for(self.games, self.playing, self.roles, role)
        return which


def _joined(steps: Any) -> list[Any]:
    return [np.concatenate(parts) for parts in zip(*steps, strict=True)]
