"""What the duel network reads and what it chooses between, for many public states at once.

A public state is all that both players have seen of a round. It implies each player's *range*: the
chance of each cup, if they play as the network expects. Pairs list the player on turn first.
"""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.duel_rules import (
    COUNTS,
    LEVELS,
    NO_CALL,
    SIZES,
    DuelRules,
    Ints,
)
from bluffhouse.games.dice.bots.expert.network import Floats

Bools = NDArray[np.bool_]
Reals = NDArray[np.float64]

STEPS = 6  # the raises on each suit, from the lowest
# The expert skips a raise that is this likely to be true to somebody who sees neither cup. It would
# tell the rival something and risk nothing for them, and each one doubles the lines to be learnt.
TOO_SAFE = 0.95

# For each suit, the network gives these tables, each by the level of a trait. A player chooses a
# call, a suit to raise on or a suit to reveal, and after choosing to raise, a step.
# A raise's logit is the sum of a table for each of its `raise_traits`, from OWN on, and one for the
# standing bid's count. The others go by the suit's count, and a call's are summed over the suits.
OWN, BY_STANDING, REVEAL, CALL = 0, 5, 6, 7
STEP = CALL + 3
TABLES = STEP + STEPS

# What the logits start from, so that a line which training hardly meets gets a plain answer.
DOUBT = 3.0  # added to a challenge's logit if the bid is surely false, and taken off if surely true
CAUTION = 1.5  # a raise's odds go by this power of its chance by one's own dice
LEAST_CHANCE = 0.002
FORBIDDEN = -1e4


class States(NamedTuple):
    rules: Ints  # [state]: which rule set
    styled: Reals  # the share of rivals that the expert takes to play in a human-like style
    rival: Bools  # whether the player on turn is the expert's rival
    stakes: Floats  # [state, player, feature]: see `stake_features`
    sizes: Ints  # [state, player]: the dice still in the cup
    shown: Ints  # [state, face]: the open dice
    mode: Ints
    doubles: Ints
    must_raise: Bools
    bids: Ints  # [state, 3]: the numbers of the latest bids, newest first, or -1
    named: Bools  # [state, player, suit]: whether they have bid on it

    def at(self, which: Ints) -> Self:
        parts: list[Any] = [part[which] for part in self]
        return type(self)(*parts)


class Menus(NamedTuple):
    cup_sets: Ints  # [state, player]
    calls: Ints  # [state, slot]: NO_CALL, ENDS or GOES_ON
    reveals: Bools  # [state]
    lowest: Ints  # [state, suit]: the count of its first step
    steps: Ints  # [state, suit]: how many there are
    needed: Ints  # [state, suit]: `lowest`, less what the open dice count
    shown: Ints  # [state, suit]: what the open dice count
    standing: Ints  # [state]: the standing bid's suit
    claimed: Ints  # [state]: its count, less what the open dice count


class Inputs(NamedTuple):
    suits: Floats  # [state, suit, feature]
    whole: Floats  # [state, feature]
    standing: Floats  # [state, suit, 1]: 1 for the standing bid's suit


class DuelFeatures:
    def __init__(self, rules: DuelRules) -> None:
        self.rules, suits = rules, rules.suits
        self._suits = np.arange(suits + 1)
        self._means = rules.tails[..., 1:].sum(axis=-1)
        self._too_safe = (rules.joint_tails > TOO_SAFE).sum(axis=-1) - 1  # the highest such count
        wild, pure = self._suits == rules.wild_suit, self._suits > 5
        order = np.where(self._suits < suits, self._suits % 6, 0) / 2.5 - 1
        self._kinds = np.stack((wild, pure, self._suits == suits, order), 1, dtype=np.float32)
        # [cup set, suit, dice needed at the first step, step, level]
        needed = np.arange(COUNTS + LEVELS)[:, None, None] + np.arange(STEPS)[:, None]
        chances = rules.tails[:, :, (needed - np.arange(LEVELS)).clip(0, COUNTS)]
        self._caution = CAUTION * np.log(chances + np.float32(LEAST_CHANCE))
        beyond = np.arange(STEPS)[:, None] >= np.arange(STEPS + 1)[:, None, None]
        self._beyond = np.tile(beyond * np.float32(FORBIDDEN), LEVELS)  # [steps, step, level]
        # A reveal shows the dice that count for a suit, and leaves at least one to roll again.
        levels, sizes = np.arange(LEVELS), np.arange(SIZES).clip(0, LEVELS - 1)[:, None]
        self._unrevealed = ((levels == 0) | (levels >= sizes)) * np.float32(FORBIDDEN)

    def opening(
        self, rules: Ints, styled: Reals, rival: Bools, stakes: Floats, sizes: Ints
    ) -> States:
        count, suits = len(rules), len(self._suits)
        none, shown = np.zeros(count, np.int64), np.zeros((count, 6), np.int64)
        bids, named = np.full((count, 3), -1), np.zeros((count, 2, suits), np.bool_)
        return States(rules, styled, rival, stakes, sizes, shown, none, none, none > 0, bids, named)

    def after(self, states: States, bids: Ints, revealed: Ints) -> States:
        """Once the player on turn has made a bid, or else revealed `[state, face]`, or doubled."""
        rows, raised, reveals = np.arange(len(bids))[:, None], bids >= 0, revealed.sum(axis=1) > 0
        suit, players = self.rules.bid_suit[bids], np.where(reveals[:, None], (0, 1), (1, 0))
        sizes, named = states.sizes.copy(), states.named.copy()
        sizes[:, 0] -= revealed.sum(axis=1)
        named[rows[:, 0], 0, suit] |= raised
        mode = self.rules.mode_after[states.rules, states.mode, suit * raised]
        return States(
            states.rules,
            states.styled,
            states.rival == reveals,
            states.stakes[rows, players],
            sizes[rows, players],
            states.shown + revealed,
            np.where(raised, mode, states.mode),
            states.doubles + ~(raised | reveals),
            reveals,
            np.where(raised[:, None], np.column_stack((bids, states.bids[:, :2])), states.bids),
            named[rows, players],
        )

    def cup_sets(self, states: States) -> Ints:
        sets: Ints = self.rules.first_cup_set[states.rules, states.mode][:, None] + states.sizes
        return sets

    def menus(self, states: States) -> Menus:
        rules, bid, sets = self.rules, states.bids[:, 0], self.cup_sets(states)
        shown = (rules.matches[states.rules, states.mode] @ states.shown[..., None])[..., 0]
        following = rules.following[states.rules, states.mode, bid + 1]
        possible = rules.possible[states.rules, states.sizes.sum(axis=1) + states.shown.sum(axis=1)]
        lowest, steps = np.zeros((2, *shown.shape), np.int64)
        low = np.maximum(following[..., 0], possible[..., 0])
        high = np.minimum(following[..., 1], possible[..., 1])
        safe = (self._too_safe[sets[:, 0], states.sizes[:, 1]] + shown)[:, :-1]
        lowest[:, :-1] = low = np.maximum(low, np.minimum(safe + 1, high) * ~states.rival[:, None])
        steps[:, :-1] = (high - low + 1).clip(0, STEPS) * (states.doubles == 0)[:, None]
        may_call, standing = (bid >= 0) & ~states.must_raise, rules.bid_suit[bid]
        return Menus(
            sets,
            np.where(may_call[:, None], rules.calls[states.rules, states.doubles], NO_CALL),
            rules.reveals[states.rules] & may_call,
            lowest,
            steps,
            (lowest - shown).clip(0, COUNTS + LEVELS - 1),
            shown,
            standing,
            rules.bid_count[bid] - shown[np.arange(len(bid)), standing],
        )

    def describe(self, states: States, menus: Menus, tails: Floats) -> tuple[Inputs, Floats]:
        """The network's inputs, and `[state, level]`: the standing bid's chance if I count that.

        `tails[state, player, suit, n]` is the chance that their range counts at least n.
        """
        rules, count, sets = self.rules, len(tails), menus.cup_sets
        rows, named = np.arange(count)[:, None], rules.bid_suit[states.bids]
        # The lowest raise on each suit, and then the latest bids.
        shown = menus.shown[rows, named]
        suits = np.hstack((np.tile(self._suits[:-1], (count, 1)), named))
        needed = np.hstack((menus.needed[:, :-1], (rules.bid_count[states.bids] - shown).clip(0)))
        exists = np.hstack((menus.steps[:, :-1] > 0, states.bids >= 0))
        near = tails[rows, :, suits]
        short = (needed[..., None] - np.arange(LEVELS)).clip(0, COUNTS)
        places = short + 2 * (COUNTS + 1) * np.arange(needed.size).reshape(count, -1, 1)
        # Each of those bids' chances, if their cup counts so many, and if mine does.
        theirs, mine = near.take(places), near.take(places + COUNTS + 1)
        chance = np.einsum("...n,...n", near[..., 0, :LEVELS] - near[..., 0, 1 : LEVELS + 1], mine)
        plain = rules.joint_tails[sets[:, :1], states.sizes[:, 1:], suits, needed]
        boldness = needed - self._means[sets[:, :1], suits] - self._means[sets[:, 1:], suits]
        odds = np.dstack(
            (
                2 * mine[..., :4] - 1,
                2 * theirs[..., :4] - 1,
                3 * chance - 1.5,
                3 * plain - 1.5,
                boldness.clip(-3, 3).astype(np.float32) / 1.5,
                np.full(needed.shape, 0.5, np.float32),
            )
        )
        odds *= exists[..., None]
        held = tails[..., 1:5]
        shifts = 2.5 * (held - rules.tails[sets][..., 1:5])
        latest = self._suits[:, None] == named[:, None]
        latest[:, -1] = False
        by_suit = (
            odds[:, : rules.suits + 1],  # the last suit has no raise, so it gets the standing bid
            2 * held[:, 0] - 1,
            2 * held[:, 1] - 1,
            shifts[:, 0],
            shifts[:, 1],
            latest,
            states.named.swapaxes(1, 2),
            (menus.steps == 1)[..., None],
            (rules.faces == rules.faces[menus.standing][:, None])[..., None],
            rules.has_wilds[states.rules, states.mode][..., None],
            menus.shown.clip(0, 4)[..., None] / 2,
            np.broadcast_to(self._kinds, (count, *self._kinds.shape)),
        )
        whole = (
            odds[:, rules.suits :].reshape(count, -1),
            rules.features[states.rules],
            states.stakes.reshape(count, -1),
            (states.sizes[..., None] == np.arange(1, SIZES)).reshape(count, -1),
            states.sizes / 2 - 1.5,
            5 * states.styled[:, None] - 1,
            states.doubles[:, None] == (1, 2),
            states.bids >= 0,
            np.column_stack((states.must_raise, states.rival, states.mode > 0)),
        )
        inputs = Inputs(
            np.concatenate(by_suit, axis=2, dtype=np.float32),
            np.concatenate(whole, axis=1, dtype=np.float32),
            latest[..., :1].astype(np.float32),
        )
        return inputs, mine[:, rules.suits]

    def add_priors(self, tables: Floats, states: States, menus: Menus, truth: Floats) -> None:
        """Turn the network's `[state, suit, table, level]` into logits."""
        caution = self._caution[menus.cup_sets[:, 1:], self._suits, menus.needed]
        tables[:, :, OWN] += caution[:, :, 0]
        caution += self._beyond[menus.steps]
        tables[:, :, STEP:TABLES] += caution
        doubt = DOUBT * (1 - 2 * truth) * (states.doubles == 0)[:, None]
        tables[np.arange(len(tables)), menus.standing, CALL] += doubt
        if menus.reveals.any():
            tables[:, :, REVEAL] += self._unrevealed[states.sizes[:, :1]]
