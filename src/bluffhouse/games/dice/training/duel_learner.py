"""Training for duels by magnetic mirror descent, on counterfactual values for all cups at once.

A step deals no dice. It samples trees of public states, carries both players' ranges down them and
every cup's value back up, and moves each cup's policy towards its better choices.

One network plays both the expert and an adversary. Some of the expert's rivals play in a scripted
style instead, so what it learns is a restricted Nash response (Johanson, Zinkevich and Bowling):
it takes what those styles give away, as far as the adversary cannot punish that. Their share varies
and is among the inputs, so one training gives the whole range from a safe expert to a greedy one.
"""

from typing import NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert import duel_features as f
from bluffhouse.games.dice.bots.expert.duel_features import DuelFeatures, Inputs, States
from bluffhouse.games.dice.bots.expert.duel_network import LOWEST_LOGIT, DuelNetwork, tables_of
from bluffhouse.games.dice.bots.expert.duel_rules import (
    CALL_SLOTS,
    LEVELS,
    SIZES,
    WIDTH,
    DuelRules,
    Ints,
    cup_faces,
    tails_of,
)
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.bots.expert.weights import Scope
from bluffhouse.games.dice.training import duel_sampling as sampling
from bluffhouse.games.dice.training.duel_policy import cup_sets_of
from bluffhouse.games.dice.training.duel_rounds import Rounds
from bluffhouse.games.dice.training.duel_sampling import MINE, MY_WIDE, STYLED, Level, Moves
from bluffhouse.games.dice.training.duel_styles import new_styles, style_tables
from bluffhouse.games.dice.training.duel_values import ALL_TABLES, Values, back_up
from bluffhouse.games.dice.training.optimiser import (
    Optimiser,
    Tensor,
    between,
    padded,
    to_array,
    to_tensor,
    torch,
)

# The entropy bonus rises in states rarer than this, by this power of their rarity. They are learnt
# from few samples, and without it the two players circle there.
RARE, RARITY_POWER = 0.1, 0.1
# A level costs almost as much with few states as with many. So the trees end where fewer than this
# share of them go on, and the network's guesses stand for the rest.
LAST_LEVEL = 0.04
# A table is a sum of these, so that what is learnt of the common counts serves for the rare ones.
BASIS = np.array(
    [
        (np.arange(LEVELS) - low).clip(0, high)
        for low, high in ((-1, 1), (0, 1), (1, 1), (2, 1), (3, 1), (4, 1))
    ],
    np.float32,
)
BASIS[1:] -= np.array([[0.75], [0.4], [0.15], [0.05], [0.02]], np.float32)


class DuelHyperparameters(NamedTuple):
    steps: int = 16_000
    rounds: int = 700  # a step samples as many states as this many rounds would pass through
    suit_width: int = 64
    whole_width: int = 128
    layers: int = 2
    rate: float = 0.013  # a higher one makes the players circle more widely
    temperatures: tuple[float, float] = (0.12, 0.032)  # the entropy bonus, first and last
    magnet: float = 0.2  # the pull towards the average policy, which stops the players circling
    averaged: float = 0.16  # roughly the share of the steps so far that the average remembers
    trace: float = 0.9  # how much of what a sample finds is passed up, in place of the guess
    momentum: float = 0.7
    styled: tuple[float, float] = (0.001, 0.45)  # each tree's `States.styled` is drawn from this


class Sampled(NamedTuple):
    level: Level
    moves: Moves
    trees: Ints  # [state]
    seats: Ints  # [state]: 0 where the opener is on turn
    doubles: Ints  # [state]
    inputs: Inputs
    costs: Floats


class DuelLearner:
    def __init__(
        self, rounds: Rounds, scope: Scope, settings: DuelHyperparameters, seed: int
    ) -> None:
        self.rounds, self.scope, self.settings = rounds, scope, settings
        self.rng = np.random.default_rng(seed)
        self.features = features = DuelFeatures(DuelRules(rounds.rule_sets))
        self.cup_sets = cup_sets_of(features.rules)
        self._faces = np.zeros((SIZES, WIDTH, 6), np.int64)
        for size in range(SIZES):
            self._faces[size, : len(cup_faces(size))] = cup_faces(size)
        states = self.openings(np.zeros(1, np.int64), np.zeros(1, np.bool_))
        menus = features.menus(states)
        inputs, _ = features.describe(states, menus, features.rules.tails[menus.cup_sets])
        self.optimiser = Optimiser(
            self._new_parameters(inputs), momentum=settings.momentum, decay=0.01, plain=1
        )
        self.average = [each.detach().clone() for each in self.optimiser.parameters]
        self.steps = self.decisions = 0

    def _new_parameters(self, inputs: Inputs) -> list[Floats]:
        """In the order in which `tables_of` takes them. The tables start at zero."""
        suit, whole = self.settings.suit_width, self.settings.whole_width
        shapes = [
            (inputs.suits.shape[-1], suit),
            (inputs.whole.shape[-1], whole),
            (whole,),
            (whole, suit),
        ]
        layer = [
            (whole, whole),
            (suit, whole),
            (suit, whole),
            (whole,),
            (suit, suit),
            (whole, suit),
        ]
        hidden = [
            self.rng.normal(0, (len(shape) - 1) * shape[0] ** -0.5, shape)
            for shape in shapes + layer * self.settings.layers
        ]
        outputs = ALL_TABLES * len(BASIS)
        return [
            each.astype(np.float32)
            for each in (*hidden, np.zeros((suit, outputs)), np.zeros(outputs))
        ]

    def result(self) -> DuelNetwork:
        return DuelNetwork(self.scope, [*map(to_array, _by_level(self.average, f.TABLES))])

    def step(self, progress: float) -> None:
        """`progress` runs from 0 to 1."""
        settings, rounds = self.settings, self.rounds
        # Either player may open each round.
        weights = np.repeat(rounds.shares * settings.rounds / 2, 2).astype(np.float32)
        roots = np.flatnonzero(self.rng.random(len(weights)) < weights)
        which, weights = roots // 2, weights[roots].clip(1)
        payoffs, means, scales = rounds.payoffs(which)
        sampled = self.sample(
            self.openings(which, roots % 2 == 1), weights, between(settings.temperatures, progress)
        )

        inputs = Inputs(
            *(
                padded(np.concatenate(part))
                for part in zip(*(it.inputs for it in sampled), strict=True)
            )
        )
        with torch.no_grad():
            average = tables_of(_quick(_by_level(self.average, f.TABLES)), inputs, torch.relu)
        pulls = to_array(average.mul_(settings.magnet)).reshape(len(average), -1, f.TABLES, LEVELS)
        gradients = np.zeros((*pulls.shape[:2], ALL_TABLES, LEVELS), np.float32)
        values = Values(np.zeros((0, 2, WIDTH), np.float32), np.zeros(0, np.float32))
        self.decisions += (end := sum(len(it.trees) for it in sampled))
        for level, moves, trees, seats, doubles, _, costs in reversed(sampled):
            rows, end = slice(end - len(trees), end), end - len(trees)
            costs -= pulls[rows]
            values = back_up(
                self.cup_sets,
                level,
                moves,
                payoffs[trees, seats, doubles],
                costs,
                settings.trace,
                values,
                gradients[rows],
            )
        rounds.learn_values(which, means + scales * values.means)

        outputs = tables_of(
            _quick(_by_level(self.optimiser.parameters, ALL_TABLES)), inputs, torch.relu
        )
        outputs.backward(to_tensor(gradients).flatten(-2))
        self.steps += 1
        self.optimiser.descend(settings.rate * max(1 - progress, 0.02) * min(self.steps / 30, 1))
        for mean, latest in zip(self.average, self.optimiser.parameters, strict=True):
            mean.lerp_(latest.detach(), 1 / (10 + settings.averaged * self.steps))

    def openings(self, which: Ints, rival: f.Bools) -> States:
        rounds, styled = self.rounds, self.rng.uniform(*self.settings.styled, len(which))
        return self.features.opening(
            rounds.rules[which], styled, rival, rounds.stakes[which], rounds.sizes[which]
        )

    def sample(self, states: States, weights: Floats, temperature: float) -> list[Sampled]:
        """Trees of states from these openings, a level at a time."""
        features, rules, count = self.features, self.features.rules, len(weights)
        parameters = [*map(to_array, _by_level(self.optimiser.parameters, ALL_TABLES))]
        trees, seats = np.arange(count), np.zeros(count, np.int64)
        styles, sets = new_styles(count, self.rng), features.cup_sets(states)
        ranges = rules.priors[np.column_stack((sets, sets, sets[trees, 1 - states.rival]))]
        ranges[:, STYLED] *= states.styled[:, None]
        adversary, sampled = (1 - states.styled).astype(np.float32), []
        first_weights = weights
        while count := len(weights):
            menus = features.menus(states)
            tails = tails_of(sampling.spreads(self.cup_sets, menus.cup_sets, ranges))
            inputs, truth = features.describe(states, menus, tails)
            tables = tables_of(parameters, inputs).reshape(count, -1, ALL_TABLES, LEVELS)
            rarity = (weights / (RARE * first_weights[trees])).clip(1e-6, 1) ** -RARITY_POWER
            policy = tables[:, :, : f.TABLES]
            costs = self.settings.magnet * policy
            features.add_priors(tables, states, menus, truth)
            # The entropy is that of the whole policy. If it left out the priors, the adversary
            # would shun wild bluffs, and the expert would learn to believe them.
            costs += (temperature * rarity)[:, None, None, None] * policy.clip(LOWEST_LOGIT)
            styled = (
                states.rival & (adversary < 0.999) & (states.doubles == 0) & menus.steps.any(axis=1)
            )
            logits = style_tables(
                rules.tails, rules.joint_tails, menus, states.named, styles[trees], styled
            )
            level = Level(
                menus,
                states.rival,
                weights,
                ranges,
                adversary,
                tables,
                styles[trees],
                logits,
                styled,
            )
            moves = sampling.expand(self.cup_sets, level, self.rng.random((count, 2)))
            if len(moves.parents) < LAST_LEVEL * first_weights.sum():
                moves = Moves(*(part[:0] for part in moves))
            sampled.append(Sampled(level, moves, trees, seats, states.doubles, inputs, costs))
            states = self._after(states, level, moves)
            trees, seats = trees[moves.parents], seats[moves.parents] ^ ~states.must_raise
            weights, ranges, adversary = moves.weights, moves.ranges, moves.adversary
        return sampled

    def _after(self, states: States, level: Level, moves: Moves) -> States:
        rules, before = self.features.rules, states.at(moves.parents)
        kind, suits = np.divmod(moves.rows - CALL_SLOTS, rules.suits)  # a call, a raise or a reveal
        counts = level.menus.lowest[moves.parents, suits] + moves.steps
        bids = np.where(kind == 0, (counts - 1) * rules.suits + suits, -1)
        counting = rules.matches[before.rules, before.mode, suits] & (kind == 1)[:, None]
        after = self.features.after(
            before, bids, self._faces[before.sizes[:, 0], moves.cups] * counting
        )
        rolled = np.flatnonzero(after.must_raise)
        if len(rolled):
            priors = rules.priors[self.features.cup_sets(after)[rolled, 0]]
            moves.ranges[rolled, MINE] = moves.ranges[rolled, MY_WIDE] = priors
            rivals = after.rival[rolled]
            moves.ranges[rolled[rivals], STYLED] = priors[rivals] * (
                1 - moves.adversary[rolled[rivals], None]
            )
        return after


def _by_level(parameters: list[Tensor], tables: int) -> list[Tensor]:
    """With the last layer as `tables_of` takes it, for the first so many tables."""
    *hidden, weights, biases = parameters
    basis = torch.as_tensor(BASIS, device=biases.device)
    head = [it.unflatten(-1, (-1, len(basis)))[..., :tables, :] @ basis for it in (weights, biases)]
    return [*hidden, *(it.flatten(-2) for it in head)]


def _quick(parameters: list[Tensor]) -> list[Tensor]:
    return [*map(to_tensor, parameters)]
