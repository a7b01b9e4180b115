"""A sound player: reads the others' bids, weighs what is at stake, and sometimes bluffs."""

from random import Random

from bluffhouse.games.dice.bots.scripted.payoffs import Payoffs
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Call, Move

BLUFF_CHANCE = 0.15
BLUFF_BUDGET = 0.25  # the dice that it will give up, on average, to mislead
WAVER = 0.03  # noise in dice, so that near-equal moves are mixed


class NormalBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if not view.legal:
            return None
        judge = Payoffs(view)
        if view.seat not in view.to_move:
            calls = [move for move in view.legal if isinstance(move, Call)]
            return max([None, *calls], key=judge.value)
        values = judge.likely_moves()
        best = max(values, key=lambda move: values[move] + self.rng.gauss(0, WAVER))
        if isinstance(best, Bid) and self.rng.random() < BLUFF_CHANCE:
            bluffs = [
                bid
                for bid, value in values.items()
                if isinstance(bid, Bid)
                and judge.held[bid.suit] < judge.held[best.suit]
                and value > values[best] - BLUFF_BUDGET
            ]
            return self.rng.choice(bluffs or [best])
        return best
