"""The expert's play at any table: a policy network, and one that judges who is winning."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Floats, Network, softmax
from bluffhouse.games.dice.bots.expert.situation import Situation, situation, suit_order
from bluffhouse.games.dice.bots.expert.weights import (
    Scope,
    pack,
    read_weights,
    unpack,
    write_weights,
)
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import CALLS, MOST_FOUND
from bluffhouse.games.dice.rules.moves import Dice, Move, Reveal
from bluffhouse.games.dice.rules.rule_set import RuleSet


class Choices(NamedTuple):
    moves: list[Move | None]  # None declines to interrupt
    logits: Floats
    gains: Floats  # in the unit of `die_values`


class TableNetworks(NamedTuple):
    scope: Scope
    # From a decision's features: each choice's logit, then what each gains.
    policy: Network
    # From a round's start: what to add to each player's logit of winning.
    position: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        scope, stored = read_weights(path)
        return cls(scope, *(Network(unpack(name, stored)) for name in ("policy", "position")))

    def save(self, path: Path) -> None:
        arrays = pack("policy", self.policy.parameters) | pack("position", self.position.parameters)
        write_weights(path, self.scope, arrays)

    def consider(self, view: View) -> Choices:
        self.scope.check(view.options)
        rules, seen = situation(view)
        features = [0.0] * f.feature_count(seen.suits)
        f.describe(rules, seen, features)
        legal, moves = _menu(view, seen)
        logits, gains = self.policy(np.array(features, np.float32)).reshape(2, -1)[:, legal]
        return Choices(moves, logits, gains)

    def strategies(self, view: View, cups: Sequence[Dice]) -> tuple[list[Move | None], Floats]:
        """Some moves, and `[cup, move]`, their chances if the seat held each of these cups."""
        if len(cups) > 1 and not isinstance(view.legal[-1], Reveal):
            return self._all_at_once(view, cups)
        choices = [self.consider(replace(view, cup=cup)) for cup in cups]
        columns: dict[Move | None, int] = {}
        places = [[columns.setdefault(move, len(columns)) for move in row.moves] for row in choices]
        chances = np.zeros((len(cups), len(columns)), np.float32)
        for row, (place, choice) in enumerate(zip(places, choices, strict=True)):
            chances[row, place] = softmax(choice.logits)
        return list(columns), chances

    def _all_at_once(self, view: View, cups: Sequence[Dice]) -> tuple[list[Move | None], Floats]:
        """Each feature reads the cup for one suit only, so a few rows hold those of every cup."""
        self.scope.check(view.options)
        (rules, seen), rows = situation(view), []
        kinds, kind_of = _holdings(view, cups)
        for own, held in kinds:
            seen.own, seen.held = [own] * seen.suits, [held] * seen.suits
            rows.append([0.0] * f.feature_count(seen.suits))
            f.describe(rules, seen, rows[-1])
        features = np.take_along_axis(np.array(rows, np.float32), kind_of[:, f.suits_read(seen)], 0)
        legal, moves = _menu(view, seen)
        return moves, softmax(self.policy(features)[:, legal])


def _holdings(view: View, cups: Sequence[Dice]) -> tuple[list[tuple[int, int]], NDArray[np.intp]]:
    """The pairs of `own` and `held` that come up, and `[cup, suit]`: which of them it is."""
    codes = np.array([_holding(view.options, view.mode, cup) for cup in cups])
    kinds, kind_of = np.unique(codes, return_inverse=True)
    return [divmod(code, MOST_FOUND) for code in kinds.tolist()], kind_of.reshape(codes.shape)


@lru_cache(maxsize=4096)
def _holding(rules: RuleSet, mode: int, cup: Dice) -> list[int]:
    return [
        cup.count(suit.face) * MOST_FOUND + rules.count(cup, rules.target(mode, suit))
        for suit in suit_order(type(rules))
    ]


def _menu(view: View, seen: Situation) -> tuple[list[int], list[Move | None]]:
    """The legal choices, and their moves."""
    actions = [0] * f.choice_count(seen.suits)
    f.list_choices(seen, actions)
    legal = [choice for choice, action in enumerate(actions) if action >= 0]
    return legal, [_move(view, actions[choice]) for choice in legal]


def _move(view: View, action: int) -> Move | None:
    rules, suits = view.options, suit_order(type(view.options))
    if action < f.FIRST_REVEAL:
        return CALLS[action]
    if action < f.FIRST_RAISE and rules.REVEAL:
        return rules.REVEAL(rules.target(view.mode, suits[action - f.FIRST_REVEAL]).pick(view.cup))
    count, suit = f.raise_of(action)
    return rules.bids_by_suit[suits[suit]][count]


def win_chances(outputs: Floats, scores: NDArray[Any]) -> Floats:
    """Each player's chance of winning, from the position network's outputs and their scores."""
    return softmax(outputs + 1.5 * np.log(np.maximum(scores, 1), dtype=np.float32), scores > 0)


def die_values(chances: Floats, scores: NDArray[Any]) -> Floats:
    """Roughly the winning chance that one die or life is worth to each player.

    The policy network measures gains in this unit, which puts all rounds on one scale.
    """
    mean = scores.sum(axis=-1, keepdims=True) / (scores > 0).sum(axis=-1, keepdims=True)
    values: Floats = (np.maximum(chances * (1 - chances), 0.02) / np.sqrt(mean)).astype(np.float32)
    return values
