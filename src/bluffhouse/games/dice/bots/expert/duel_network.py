"""The expert's play against one rival: a network that gives every cup's strategy at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from bluffhouse.games.dice.bots.expert import duel_features as f
from bluffhouse.games.dice.bots.expert.duel_features import DuelFeatures, Inputs, Menus, States
from bluffhouse.games.dice.bots.expert.duel_rules import (
    LEVELS,
    DuelRules,
    stake_features,
    tails_of,
)
from bluffhouse.games.dice.bots.expert.network import Floats, relu
from bluffhouse.games.dice.bots.expert.weights import (
    Scope,
    pack,
    read_weights,
    unpack,
    write_weights,
)
from bluffhouse.games.dice.duel.rounds import Line, Position
from bluffhouse.games.dice.rules.moves import FACES, Bid, Move, Reveal, Suit
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY, STAKES, RuleSet

# Training compiles the same sums, with these constants.
LOWEST_LOGIT = -30.0
# The flat policy weighs a choice by the cube root of its odds, but at least this.
FLAT_FLOOR = 0.018
SLIPS = 0.02  # a range allows for a player who uses the flat policy this often


def tables_of(parameters: Sequence[Any], inputs: Inputs, relu: Callable[[Any], Any] = relu) -> Any:
    """`[state, suit, table and level]`, from NumPy's arrays or PyTorch's.

    Every suit goes through the same layers, so what is learnt of one serves for all. Beside them
    runs a row for the whole state, which reads the suits and is added to each of them.
    """
    for_suits, for_whole, whole_bias, spread, *layers, head, head_bias = parameters
    whole = relu(inputs.whole @ for_whole + whole_bias)
    suits = relu(_dense(inputs.suits, for_suits) + (whole @ spread)[:, None])
    for at in range(0, len(layers), 6):
        for_whole, for_mean, for_standing, bias, for_suits, spread = layers[at : at + 6]
        mean, standing = suits.sum(1) / suits.shape[1], (suits * inputs.standing).sum(1)
        pooled = mean @ for_mean + standing @ for_standing
        whole = relu(whole @ for_whole + pooled + bias)
        suits = suits + relu(_dense(suits, for_suits) + (whole @ spread)[:, None])
    return _dense(suits, head) + head_bias


def _dense(rows: Any, weights: Any) -> Any:
    """One product, where NumPy would make one for each state."""
    return (rows.reshape(-1, len(weights)) @ weights).reshape(*rows.shape[:2], -1)


class Setting(NamedTuple):
    """All that the network is told of a round, apart from its moves."""

    rules: RuleSet
    position: Position
    styled: float  # as in `States`


class Decision(NamedTuple):
    """One public state, and what the player on turn does there. Rows are by cup."""

    state: States
    menu: Menus
    ranges: tuple[Floats, Floats]
    calls: list[Move]
    suits: list[int]  # those with a raise
    # Each has the policy, and then the same allowing for slips.
    choices: Floats  # [2, choice, cup]: the calls, a raise on each of the suits, then any reveals
    steps: Floats  # [2, one of the suits, step, cup]


class DuelNetwork:
    def __init__(self, scope: Scope, parameters: list[Floats]) -> None:
        self.scope, self.parameters = scope, parameters
        self.decision = lru_cache(maxsize=256)(self._decision)

    @classmethod
    def load(cls, path: Path) -> Self:
        scope, stored = read_weights(path)
        return cls(scope, unpack("policy", stored))

    def save(self, path: Path) -> None:
        write_weights(path, self.scope, pack("policy", self.parameters))

    def strategies(self, setting: Setting, line: Line) -> tuple[list[Move], Floats]:
        """The moves that the player on turn may make, and `[move, cup]`, their chances."""
        rules, turns = setting.rules, sum(not isinstance(move, Reveal) for move in line)
        _, menu, _, calls, suits, (choices, _), (steps, _) = self.decision(
            setting, turns % 2 == 1, line
        )
        moves, (raises, reveals) = [*calls], np.split(choices[len(calls) :], [len(suits)])
        offered = np.arange(f.STEPS) < menu.steps[0, suits, None]
        for suit, low, count in zip(suits, menu.lowest[0, suits], offered.sum(1), strict=True):
            bids = rules.bids_by_suit[rules.SUITS[suit]]
            moves += [bids[each] for each in range(low, low + count)]
        rows = [choices[: len(calls)], (raises[:, None] * steps)[offered]]
        if len(reveals):
            size = int(menu.cup_sets[0, 0])  # a game with reveals has one set for each size
            options, which = _reveals(rules, size)
            rows.append(np.zeros((len(options), choices.shape[1]), np.float32))
            np.add.at(rows[-1], (which[suits], np.arange(choices.shape[1])), reveals)
            moves += options
        return moves, np.concatenate(rows)

    def _decision(self, setting: Setting, rival_opens: bool, line: Line) -> Decision:
        rules, position, styled = setting
        features = _features(rules)
        priors = features.rules.priors
        if not line:
            self.scope.check(rules)
            sizes = rules.sizes(position)
            facts = 0, styled, rival_opens, stake_features(rules, position), sizes
            state = features.opening(*(np.array([fact]) for fact in facts))
            return self._decide(rules, state, *(priors[n, : len(cups(n))] for n in sizes))
        before, move = self.decision(setting, rival_opens, line[:-1]), line[-1]
        bid = rules.bid_numbers()[move] if isinstance(move, Bid) else -1
        shown = move.dice if isinstance(move, Reveal) else ()
        state = features.after(
            before.state, np.array([bid]), np.array([[*map(shown.count, FACES)]])
        )
        if shown:  # the rest of the cup is rolled again
            size = state.sizes[0, 0]
            return self._decide(rules, state, priors[size, : len(cups(size))], before.ranges[1])
        theirs = before.ranges[0] * _likelihoods(rules, before, move)
        return self._decide(rules, state, before.ranges[1], theirs / theirs.sum())

    def _decide(self, rules: RuleSet, state: States, mine: Floats, theirs: Floats) -> Decision:
        features = _features(rules)
        menu = features.menus(state)
        spreads = np.array([[*map(features.rules.spreads, menu.cup_sets[0], (mine, theirs))]])
        inputs, truth = features.describe(state, menu, tails_of(spreads))
        outputs = tables_of(self.parameters, inputs)
        tables = outputs.reshape(1, -1, f.TABLES, LEVELS)
        features.add_priors(tables, state, menu, truth)

        levels = features.rules.levels[menu.cup_sets[0, 0], :, : len(mine)]
        by_level = (levels[:, None] == np.arange(LEVELS)[:, None]).astype(np.float32)
        slots, suits = np.flatnonzero(menu.calls[0]), np.flatnonzero(menu.steps[0])
        own = tables[0, :, : f.STEP] @ by_level[: tables.shape[1]]
        traits = np.insert(features.rules.raise_traits[suits], f.BY_STANDING, menu.standing, axis=1)
        raises = (tables[0, suits, : f.REVEAL, None] @ by_level[traits]).sum(axis=(1, 2))
        reveals = own[suits if menu.reveals[0] else suits[:0], f.REVEAL]
        choices = _policies(np.concatenate((own[:, f.CALL + slots].sum(axis=0), raises, reveals)))
        steps = _policies(tables[0, suits, f.STEP :]) @ by_level[suits]
        calls = rules.calls_at(STAKES[state.doubles[0]])[: len(slots)]
        return Decision(state, menu, (mine, theirs), [*calls], suits.tolist(), choices, steps)


@lru_cache(maxsize=16)
def _features(rules: RuleSet) -> DuelFeatures:
    return DuelFeatures(DuelRules([rules]))


def _policies(logits: Floats) -> Floats:
    """From `[…, choice, cup or level]`: the policy, and the same allowing for slips."""
    allowed = logits > f.FORBIDDEN / 2
    highest = logits.max(axis=-2, keepdims=True, initial=f.FORBIDDEN)
    roots = np.exp(np.maximum(logits - highest, LOWEST_LOGIT) / 3)
    both = np.stack((roots**3, np.maximum(roots, FLAT_FLOOR))) * allowed
    both /= both.sum(axis=-2, keepdims=True)
    both[1] = both[0] + SLIPS * both[1]
    policies: Floats = both
    return policies


def _likelihoods(rules: RuleSet, before: Decision, move: Move) -> Floats | float:
    """How likely each cup was to make a bid or a double."""
    if not isinstance(move, Bid):
        doubling: Floats = before.choices[1, before.calls.index(move)]
        return doubling
    suit = rules.SUITS.index(move.suit)
    step, at = move.count - before.menu.lowest[0, suit], before.suits.index(suit)
    if step < 0:  # so safe a bid says nothing
        return 1.0
    # A leap beyond the menu says what its highest step would.
    steps = before.steps[1, at, min(step, f.STEPS - 1)]
    raising: Floats = before.choices[1, len(before.calls) + at] * steps
    return raising


@lru_cache(maxsize=64)
def _reveals(rules: RuleSet, size: int) -> tuple[list[Move], Any]:
    """Some reveals, and `[suit, cup]`: which of them shows all that counts."""
    assert rules.REVEAL
    numbers: dict[tuple[int, ...], int] = {}

    def number(suit: Suit, cup: tuple[int, ...]) -> int:
        return numbers.setdefault(rules.target(ORDINARY, suit).pick(cup), len(numbers))

    which = np.array([[number(suit, cup) for cup in cups(size)] for suit in rules.SUITS])
    return [*map(rules.REVEAL, numbers)], which
