"""Scripted sparring partners, drawn at random from a family of temperaments."""

from typing import Any

import numpy as np

from bluffhouse.games.dice.batch.jit import inlined, kernel
from bluffhouse.games.dice.batch.kernels import Game, act, draw
from bluffhouse.games.dice.bots.expert_network import Floats
from bluffhouse.games.dice.training.compiled import features as f
from bluffhouse.games.liars_dice import encoding as e

# The dice that it credits to each rival who has bid on a face; how often it bluffs; the chance
# under which it always challenges; how much it weighs a challenge against its best raise; the
# chance at which a bid is safe enough; how often it plays at random; and how often it reveals.
TRUST, BLUFF, DOUBT, WEIGH, SAFE, ERRATIC, REVEAL, TRAITS = range(8)


def new_styles(count: int, rng: np.random.Generator) -> Floats:
    def sometimes(share: float, low: float, high: float) -> Any:
        return np.where(rng.random(count) < share, rng.uniform(low, high, count), 0)

    traits = (
        sometimes(0.75, 0.2, 1.1),
        sometimes(0.7, 0.2, 0.9) ** 2,
        sometimes(0.5, 0.2, 0.65),
        rng.uniform(0.6, 1.2, count),
        1 - sometimes(0.5, 0.1, 0.55),
        sometimes(0.25, 0.1, 0.8) ** 2,
        sometimes(0.6, 0.1, 0.9),
    )
    return np.stack(traits, axis=1).astype(np.float32)


@inlined
def uniform(game: Game) -> float:
    return draw(game, 1 << 20) / (1 << 20)


@kernel
def _belief(seen: Any, bid: int, trust: float, pretended: int) -> float:
    """The chance of a bid, to one who half believes the others and imagines dice of its own."""
    face = bid % 6
    players, _, hidden = f.count_table(seen)
    known = float(f.support(seen, e.CUP, face) + f.lying_open(seen, players, face) + pretended)
    for place in range(1, players):
        block = e.FIRST_SEAT + place * e.SEAT_SIZE
        if seen[block + e.CLAIMS + face]:
            known += trust * (f.in_cup(seen, block) / 5) ** 0.5
    needed, part = bid // 6 + 1 - int(known), known % 1
    return (1 - part) * f.at_least(needed, hidden, face) + part * f.at_least(
        needed - 1, hidden, face
    )


@kernel
def take_choice(game: Game, action: int) -> bool:
    """Play one of the actions that `list_choices` gives. True if that ended the round."""
    if e.FIRST_PICK <= action < e.FIRST_BID:
        for face in (action - e.FIRST_PICK, e.STARS):
            game.picked[face] = game.cups[game.turn, face]
        action = e.REROLL
    return act(game, action)


@kernel
def _play_erratically(game: Game, actions: Any) -> bool:
    """Any raise at all, or any reveal, so that the learner meets moves that it would not make."""
    if actions[f.FIRST_REVEAL : f.FIRST_RAISE].max() >= 0 and draw(game, 2):
        for face in range(6):
            game.picked[face] = draw(game, game.cups[game.turn, face] + 1)
        if game.picked.any():
            return take_choice(game, e.REROLL)
    first = f.TRACK_PLACE[game.bid] + 1 if game.bid >= 0 else 0
    while True:
        bid = f.TRACK_ORDER[first + draw(game, draw(game, e.BIDS - first) + 1)]
        if bid < 6 * game.total:
            return take_choice(game, e.FIRST_BID + bid)


@kernel
def play_style(game: Game, style: Any, seen: Any, actions: Any) -> bool:
    """Move for the seat that is asked, given its observation and choices."""
    standing = _belief(seen, game.bid, style[TRUST], 0) if game.bid >= 0 else 1.0
    if actions[e.CALZA] >= 0:
        exact = standing - _belief(seen, game.bid + 6, style[TRUST], 0)
        calls = exact > 0.42 or uniform(game) < 0.2 * style[ERRATIC]
        return take_choice(game, e.CALZA if calls else e.DECLINE)
    if game.bid < 6 * game.total - 1 and uniform(game) < style[ERRATIC]:
        return _play_erratically(game, actions)

    bluffed = draw(game, 5) if uniform(game) < style[BLUFF] else -1
    best, best_score, safest = -1, -1.0, 0.0
    for choice in range(f.FIRST_RAISE, f.CHOICES):
        bid = actions[choice] - e.FIRST_BID
        if bid >= 0:
            chance = _belief(seen, bid, style[TRUST], 0)
            safest = max(safest, chance)
            if bid % 6 == bluffed:
                chance = _belief(seen, bid, style[TRUST], 2)
            score = chance + 0.03 * uniform(game)
            if chance > style[SAFE] + 1e-6:
                score += e.RANKS[bid] / 6
            if score > best_score:
                best, best_score = choice, score
    if actions[e.CHALLENGE] >= 0:
        if best < 0 or standing < style[DOUBT] or (1 - standing) * style[WEIGH] > safest:
            return take_choice(game, e.CHALLENGE)
        reveal = actions[f.FIRST_REVEAL + (best - f.FIRST_RAISE) // f.REACH]
        if reveal >= 0 and safest < 0.8 and uniform(game) < style[REVEAL]:
            return take_choice(game, reveal)
    return take_choice(game, actions[best])
