"""A Liar's Dice bot to start from. Copy it, change it, and see whether it got better:

    bluffhouse arena liars-dice examples/dice_bot.py:DiceBot odds normal

The fields of a view are in docs/bot-authors/library.md.
"""

from math import comb
from random import Random

from bluffhouse.games.liars_dice import STAR, Bid


class DiceBot:
    def __init__(self, seed=None):
        self.rng = Random(seed)  # draw from this, and a run can be repeated

    def choose(self, view):
        if view.seat not in view.to_move:
            return None  # a chance to call Calza, which this bot lets go
        raises = [move for move in view.legal if isinstance(move, Bid)]
        if not raises:
            return "challenge"
        best = max(raises, key=lambda bid: chance(view, bid) + 0.05 * self.rng.random())
        if view.bid and 1 - chance(view, view.bid) > chance(view, best):
            return "challenge"
        return best


def chance(view, bid):
    """How likely a bid is to be true, if whoever bid its face has one die of it."""
    seen = sum(view.shown, view.cup)
    backers = {seat for seat, other in view.bids if other.face == bid.face and seat != view.seat}
    needed = bid.count - sum(die in (bid.face, STAR) for die in seen) - len(backers)
    unseen = max(0, sum(view.scores) - len(seen) - len(backers))
    p = 1 / 6 if bid.face == STAR else 1 / 3
    enough = range(max(0, needed), unseen + 1)
    return sum(comb(unseen, k) * p**k * (1 - p) ** (unseen - k) for k in enough)
