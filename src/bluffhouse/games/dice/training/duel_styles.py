"""Scripted rivals for duel training, who err as people do. Each style's traits are drawn at random.

A style judges a bid by its own dice, and by what the expert has bid on. It never doubles, calls
spot on or reveals.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_features import (
    CALL,
    FORBIDDEN,
    OWN,
    REVEAL,
    STEP,
    TABLES,
)
from bluffhouse.games.dice.bots.expert.duel_rules import COUNTS, LEVELS, SIZES
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.compiled.jit import inlined, kernel

TRUST = 0  # the dice that it credits to a full cup that has bid on a suit
SAFE = 1  # the chance at which a bid is safe enough
BOLD = 2  # how much it likes a bid for each die that it claims beyond the usual
HONEST = 3  # how much it likes a suit for each die that it holds
WARY = 4  # 1 if it weighs how likely a raise is to be challenged
FOLLOWS = 5  # 1 if it challenges by a fixed threshold, 0 if by comparing with its best raise
DOUBT = 6  # that threshold, or its lean towards challenging if it compares
NOISE = 7
BLUFFS = 8  # how often it cares little which suit is best


def new_styles(count: int, rng: np.random.Generator) -> Floats:
    def sometimes(share: float, low: float, high: float) -> Any:
        return np.where(rng.random(count) < share, rng.uniform(low, high, count), 0)

    wary = rng.random(count) < 0.25
    traits = (
        np.where(wary, rng.uniform(0.3, 1.3, count), sometimes(0.5, 0.2, 1.2)),
        1 - sometimes(0.4, 0.2, 0.5),
        sometimes(0.3, 0.01, 0.1) - sometimes(0.25, 0.05, 0.4),
        sometimes(0.4, 0, 0.12),
        wary,
        ~wary & (rng.random(count) < 0.6),
        rng.uniform(0.22, 0.6, count),
        np.exp(rng.uniform(np.log(0.012), np.log(0.09), count)),
        sometimes(0.5, 0.05, 0.6),
    )
    return np.stack(traits, axis=1).astype(np.float32)


@inlined
def _belief(tails: Any, cups: int, suit: int, needed: int, credit: float) -> float:
    """The chance that their cup counts so many, if it is credited with some of them."""
    needed, part = needed - int(credit), credit % 1
    more, fewer = min(max(needed, 0), COUNTS), min(max(needed - 1, 0), COUNTS)
    return float((1 - part) * tails[cups, suit, more] + part * tails[cups, suit, fewer])


@kernel
def style_tables(
    tails: Any, joint_tails: Any, menus: Any, named: Any, styles: Any, styled: Any
) -> Any:
    """Logits, laid out as the network's are, for the states in which a style is on turn."""
    suits = menus.steps.shape[1]
    tables = np.zeros((len(styles), suits, TABLES, LEVELS), np.float32)
    for state in np.flatnonzero(styled):
        style, mine, theirs = styles[state], menus.cup_sets[state, 0], menus.cup_sets[state, 1]
        trust, sharpness = style[TRUST] * (theirs % SIZES / 5) ** 0.5, 1 / style[NOISE]
        tables[state, :, REVEAL] = FORBIDDEN
        tables[state, 0, CALL + 1 : STEP] = FORBIDDEN
        for suit in range(suits):
            credit = (
                trust
                * named[state, 1, suit]
                * min(3 * tails[theirs, suit, 1:].sum() / max(theirs % SIZES, 1), 1)
            )
            for step in range(menus.steps[state, suit]):
                needed = menus.needed[state, suit] + step
                doubt = 1 - joint_tails[mine, theirs % SIZES, suit, min(needed, 2 * COUNTS - 1)]
                for n in range(LEVELS):
                    true = _belief(tails, theirs, suit, needed - n, credit)
                    score = min(true, style[SAFE])
                    if style[WARY]:
                        # A true bid is challenged less often than a false one.
                        gain = true * doubt * (0.7 + 0.3 * doubt)
                        score = 0.5 + (gain - (1 - true) * doubt * (1.3 - 0.3 * doubt)) / 2
                    score += style[BOLD] * (2 * doubt - 1) + style[HONEST] * (n - 1.5)
                    tables[state, suit, STEP + step, n] = logit = score * sharpness
                    if not step or logit > tables[state, suit, OWN, n]:
                        tables[state, suit, OWN, n] = logit
            for n in range(LEVELS if suit == menus.standing[state] else 0):
                true = _belief(tails, theirs, suit, menus.claimed[state] - n, credit)
                score = (
                    style[DOUBT] - true if style[FOLLOWS] else 1 - true + (style[DOUBT] - 0.45) / 2
                )
                tables[state, suit, CALL, n] = score * sharpness
    return tables
