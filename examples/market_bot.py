"""A Wind Cloud Sun bot to start from. Copy it, change it, and see whether it got better:

    bluffhouse arena wind-cloud-sun examples/market_bot.py:MarketBot easy normal

The fields of a view are in docs/bot-authors/library.md.
"""

from random import Random

# The special cards that it likes to stash, best first.
SPECIALS = ["tax", "big", "black", "free", "port"]


class MarketBot:
    def __init__(self, seed=None):
        self.rng = Random(seed)  # draw from this, and a run can be repeated

    def choose(self, view):
        return max(view.legal, key=lambda move: self.worth(view, move) + 0.1 * self.rng.random())

    def worth(self, view, move):
        if move.kind == "stash":
            return -SPECIALS.index(move.cards[0])
        # Weather pays nothing at once, so it is left to luck. That is the place to improve:
        # view.seats[n].last_weather holds the cards that seat n may not repeat.
        return view.pays(move)
