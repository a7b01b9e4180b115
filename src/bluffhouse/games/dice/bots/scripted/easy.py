"""A bot that a beginner can beat: honest, trusting, and rough with its odds."""

from itertools import takewhile
from random import Random

from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import (
    ACCEPT,
    CALZA,
    CHALLENGE,
    CONCEDE,
    DOUBLE,
    FACES,
    SPOT_ON,
    SUIT_OF,
    Bid,
    Move,
)

MISJUDGEMENT = 0.15  # how far its sense of a chance may be off
SAFE = 0.7  # it opens no higher than this chance
HOPELESS = 0.1  # it would rather challenge than make a raise this unlikely


class EasyBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if not view.legal:
            return None
        sight, standing = Sight.of(view), view.bid
        if standing is None:
            return self._open(view, sight)
        holds = sight.chance_true(standing)
        if view.seat not in view.to_move:
            if CALZA in view.legal:
                return CALZA if self._feels_exact(sight, standing) else None
            return CHALLENGE if holds < HOPELESS / 4 else None
        if view.stake > 1:
            felt = self._felt(sight, standing)
            return CONCEDE if (felt if view.seat == view.bidder else 1 - felt) < 0.25 else ACCEPT
        return self._answer(view, sight, standing, holds)

    def _answer(self, view: View, sight: Sight, standing: Bid, holds: float) -> Move:
        rules = view.options
        lowest = sorted(rules.lowest_bids(view.bidding, standing), key=lambda bid: -bid.face)
        if not lowest:
            return CHALLENGE
        best = max(lowest, key=lambda bid: self._felt(sight, bid))
        chance = sight.chance_true(best)
        if view.must_raise or holds == 1:
            return best
        if self._felt(sight, standing) < 0.35 or chance < HOPELESS:
            if SPOT_ON in rules.calls and sight.chance_exact(standing) > 1 - holds:
                return SPOT_ON
            return DOUBLE if DOUBLE in rules.calls and holds < HOPELESS else CHALLENGE
        if rules.reveals and rules.REVEAL and chance < 0.5:
            good = rules.target(view.mode, best.suit).pick(view.cup)
            if 0 < len(good) < len(view.cup):
                return rules.REVEAL(good)
        return best

    def _felt(self, sight: Sight, bid: Bid) -> float:
        chance = sight.chance_true(bid)
        if chance in (0, 1):
            return 2 * chance - 0.5  # even a beginner is sure of these
        return chance + self.rng.uniform(-MISJUDGEMENT, MISJUDGEMENT)

    def _open(self, view: View, sight: Sight) -> Bid:
        rules = view.options
        faces = [face for face in FACES if face != rules.WILD]
        suit = SUIT_OF[max(faces, key=lambda face: view.cup.count(face) + self.rng.random())]
        counts = rules.next_counts(view.bidding, None, suit)
        bids = (rules.bid(count, suit) for count in counts)
        safe = [*takewhile(lambda bid: sight.chance_true(bid) >= SAFE, bids)]
        return self.rng.choice(safe[-2:]) if safe else rules.bid(counts[0], suit)

    def _feels_exact(self, sight: Sight, bid: Bid) -> bool:
        exactly = sight.chance_exact(bid)
        return exactly > 0.3 and self.rng.random() < exactly / 3
