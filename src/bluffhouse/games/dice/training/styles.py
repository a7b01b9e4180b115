"""Scripted opponents for training, each with a style of play that is drawn at random."""

from typing import Any

import numpy as np

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.bots.expert.situation import Situation
from bluffhouse.games.dice.compiled.jit import helper, inlined, share
from bluffhouse.games.dice.compiled.records import Game
from bluffhouse.games.dice.compiled.stepper import draw
from bluffhouse.games.dice.rules.arrays import (
    ACCEPT,
    CALZA,
    CHALLENGE,
    CONCEDE,
    DECLINE,
    DOUBLE,
    REDOUBLE,
    SPOT_ON,
    Rules,
)

share(f)  # for `table_kernels` too

# The entries of a style.
TRUST = 0  # the dice that it credits to each rival who has bid on a face
BLUFF = 1  # how often it bluffs
DOUBT = 2  # the chance under which it always challenges
WEIGH = 3  # how much it weighs a challenge against its best raise
SAFE = 4  # the chance at which a bid is safe enough
ERRATIC = 5  # how often it plays at random
REVEAL = 6  # how often it reveals
WARY = 7  # how well it thinks the next player spots a false bid, or 0 if it ignores that
TRAITS = 8


def new_styles(count: int, rng: np.random.Generator) -> Floats:
    def sometimes(share: float, low: float, high: float) -> Any:
        return np.where(rng.random(count) < share, rng.uniform(low, high, count), 0)

    wary = sometimes(0.6, 1, 1.5)
    traits = (
        np.where(wary, rng.uniform(0.5, 1.6, count), sometimes(0.75, 0.2, 1.1)),
        sometimes(0.7, 0.2, 0.9) ** 2,
        sometimes(0.5, 0.2, 0.65),
        rng.uniform(0.6, 1.2, count),
        1 - sometimes(0.5, 0.1, 0.55),
        sometimes(0.25, 0.1, 0.8) ** 2,
        sometimes(0.6, 0.1, 0.9),
        wary,
    )
    return np.stack(traits, axis=1).astype(np.float32)


@inlined
def uniform(game: Game) -> float:
    return draw(game, 1 << 20) / (1 << 20)


@helper
def _belief(rules: Rules, seen: Situation, count: int, suit: int, trust: float) -> float:
    """The chance of a bid, to one who half believes the others."""
    known, believed = float(seen.held[suit] + seen.shown[suit]), 1
    for index in range(seen.made):
        place = seen.bid_places[index]
        if seen.bid_suits[index] % 6 == suit % 6 and not believed >> place & 1:
            believed |= 1 << place
            known += trust * (seen.in_cup[place] / 5) ** 0.5 * (1 if seen.wild[suit] else 0.7)
    needed, part = count - int(known), known % 1
    fewer = f.at_least(rules, seen, needed - 1, suit)
    return (1 - part) * f.at_least(rules, seen, needed, suit) + part * fewer


@helper
def _any_raise(game: Game, seen: Situation) -> int:
    """Even one out of the network's reach, so the learner meets bids that it would not make."""
    for _ in range(20):
        suit = draw(game, seen.suits)
        room = seen.high[suit] - seen.low[suit] + 1
        if room > 0:
            return f.raise_action(seen.low[suit] + draw(game, draw(game, room) + 1), suit)
    return -1


@helper
def _best_raise(
    game: Game, rules: Rules, style: Any, seen: Situation, actions: Any
) -> tuple[int, float, float]:
    """Its favourite choice or -1, the chance of the safest, and a wary style's best gain."""
    bluffed = draw(game, seen.suits) if uniform(game) < style[BLUFF] else -1
    best, best_score, safest, most = -1, -2.0, 0.0, -1.0
    for choice in range(f.FIRST_RAISE, len(actions)):
        if actions[choice] < 0:
            continue
        count, suit = f.raise_of(actions[choice])
        true = _belief(rules, seen, count, suit, style[TRUST])
        safest = max(safest, true)
        if style[WARY]:  # it expects a challenge by how false a bid looks to one who sees no cup
            doubt = 1 - f.at_least(rules, seen, count - seen.shown[suit], suit, seen.in_cup[0])
            gain = true * doubt ** style[WARY] / (seen.players - 1)
            gain -= (1 - true) * doubt ** (1 / style[WARY])
            most, score = max(most, gain), gain + 0.08 * uniform(game) + 0.25 * (suit == bluffed)
        else:
            if suit == bluffed and suit != f.WILD_SUIT:
                true = _belief(rules, seen, count - 2, suit, style[TRUST])
            score = true + 0.03 * uniform(game)
            score += f.boldness(seen, count, suit) if true > style[SAFE] + 1e-6 else 0
        if score > best_score:
            best, best_score = choice, score
    return best, safest, most


@helper
def choose_in_style(game: Game, rules: Rules, style: Any, seen: Situation, actions: Any) -> int:
    """An action for the seat that is asked, given its situation and choices."""
    standing, exact, erratic = 1.0, 0.0, uniform(game) < style[ERRATIC]
    if seen.made:
        count, suit = seen.bid_counts[seen.made - 1], seen.bid_suits[seen.made - 1]
        standing = _belief(rules, seen, count, suit, style[TRUST])
        exact = standing - _belief(rules, seen, count + 1, suit, style[TRUST])
    if seen.stake > 1:
        winning = uniform(game) if erratic else standing if seen.stake == 2 else 1 - standing
        return (
            CONCEDE if winning < 0.3 else REDOUBLE if winning > 0.9 and seen.stake == 2 else ACCEPT
        )
    doubts = DOUBLE if seen.may_call[DOUBLE] and standing < 0.35 * uniform(game) else CHALLENGE
    if not seen.on_turn:
        rash = erratic and draw(game, 5) == 0
        if seen.may_call[CALZA]:
            return CALZA if exact > 0.42 or rash else DECLINE
        return doubts if standing < 0.3 * style[WEIGH] or rash else DECLINE
    action = _any_raise(game, seen) if erratic else -1
    if action >= 0:
        return action

    best, safest, gain = _best_raise(game, rules, style, seen, actions)
    if seen.may_call[SPOT_ON] and exact * style[WEIGH] > max(1 - standing, safest):
        return SPOT_ON
    challenges = standing < style[DOUBT] or (1 - standing) * style[WEIGH] > safest
    if style[WARY]:
        challenges = (1 - standing) * style[WEIGH] / (seen.players - 1) - standing > gain
    if seen.may_call[CHALLENGE]:
        if best < 0 or challenges:
            return doubts
        if seen.may_reveal and safest < 0.8 and uniform(game) < style[REVEAL]:
            action = actions[f.FIRST_REVEAL + (best - f.FIRST_RAISE) // f.REACH]
            if action >= 0:
                return int(action)
    return int(actions[best])
