"""The expert's play at any table: a policy network, and one that judges who is winning."""

from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.batch.records import CALLS
from bluffhouse.games.dice.bots import table_features as f
from bluffhouse.games.dice.bots.expert_network import Floats, Network, softmax
from bluffhouse.games.dice.bots.expert_weights import (
    Scope,
    pack,
    read_weights,
    unpack,
    write_weights,
)
from bluffhouse.games.dice.bots.situation import situation, suit_order
from bluffhouse.games.dice.moves import Move
from bluffhouse.games.dice.view import View


class Choices(NamedTuple):
    moves: list[Move | None]  # None declines to interrupt
    logits: Floats
    gains: Floats  # in stakes


class TableNetworks(NamedTuple):
    scope: Scope
    # From a decision's features: each choice's logit, then what each gains.
    policy: Network
    # From a round's start: what to add to each player's logit of winning.
    position: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        scope, stored = read_weights(path)
        return cls(scope, unpack("policy", stored), unpack("position", stored))

    def save(self, path: Path) -> None:
        arrays = pack("policy", self.policy) | pack("position", self.position)
        write_weights(path, self.scope, arrays)

    def consider(self, view: View) -> Choices:
        self.scope.check(view.options)
        seen = situation(view)
        features, actions = [0.0] * f.feature_count(seen.suits), [0] * f.choice_count(seen.suits)
        f.describe(seen, features)
        f.list_choices(seen, actions)
        legal = [choice for choice, action in enumerate(actions) if action >= 0]
        logits, gains = self.policy(np.array(features, np.float32)).reshape(2, -1)[:, legal]
        return Choices([_move(view, actions[choice]) for choice in legal], logits, gains)


def _move(view: View, action: int) -> Move | None:
    rules, suits = view.options, suit_order(type(view.options))
    if action < f.FIRST_REVEAL:
        return CALLS[action]
    if action < f.FIRST_RAISE and rules.REVEAL:
        faces = rules.target(view.mode, suits[action - f.FIRST_REVEAL]).faces
        return rules.REVEAL(tuple(die for die in view.cup if die in faces))
    return rules.every_bid()[
        (action // f.PER_COUNT - 1) * len(suits) + rules.SUITS.index(suits[action % f.PER_COUNT])
    ]


def win_chances(outputs: Floats, scores: NDArray[Any]) -> Floats:
    """Each player's chance of winning, from the position network's outputs and their scores."""
    return softmax(outputs + 1.5 * np.log(np.maximum(scores, 1), dtype=np.float32), scores > 0)


def stakes(chances: Floats, scores: NDArray[Any]) -> Floats:
    """Roughly what a die or a life is worth to each player, to put all rounds on one scale."""
    mean = scores.sum(axis=-1, keepdims=True) / (scores > 0).sum(axis=-1, keepdims=True)
    stake: Floats = (np.maximum(chances * (1 - chances), 0.02) / np.sqrt(mean)).astype(np.float32)
    return stake
