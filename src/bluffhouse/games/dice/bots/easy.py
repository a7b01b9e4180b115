"""A bot that a beginner can beat: honest, trusting, and rough with its odds."""

from random import Random

from bluffhouse.games.dice.bots.probability import chance_true
from bluffhouse.games.liars_dice.moves import CALZA, CHALLENGE, FACES, STAR, Bid, Move, Reveal
from bluffhouse.games.liars_dice.view import View

MISJUDGEMENT = 0.15  # how far its sense of a chance may be off
SAFE = 0.7  # it opens no higher than this chance
HOPELESS = 0.1  # it would rather challenge than make a raise this unlikely


class EasyBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        standing = view.bid
        if view.seat not in view.to_move:
            return CALZA if view.legal and standing and self._feels_exact(view, standing) else None
        bids = [move for move in view.legal if isinstance(move, Bid)]
        if standing is None:
            return self._open(view, bids)
        if not bids:
            return CHALLENGE
        lowest = list({bid.face: bid for bid in reversed(bids)}.values())
        best = max(lowest, key=lambda bid: self._felt(view, bid))
        chance, holds = chance_true(view, best), chance_true(view, standing)
        if view.must_raise or holds == 1:
            return best
        if self._felt(view, standing) < 0.35 or chance < HOPELESS:
            return CHALLENGE
        if view.options.reroll and chance < 0.5:
            good = tuple(die for die in view.cup if die in (best.face, STAR))
            if 0 < len(good) < len(view.cup):
                return Reveal(good)
        return best

    def _felt(self, view: View, bid: Bid) -> float:
        chance = chance_true(view, bid)
        if chance in (0, 1):
            return 2 * chance - 0.5  # even a beginner is sure of these
        return chance + self.rng.uniform(-MISJUDGEMENT, MISJUDGEMENT)

    def _open(self, view: View, bids: list[Bid]) -> Bid:
        face = max(FACES[:-1], key=lambda face: view.cup.count(face) + self.rng.random())
        safe = [bid for bid in bids if bid.face == face and chance_true(view, bid) >= SAFE]
        return self.rng.choice(safe[-2:]) if safe else Bid(1, face)

    def _feels_exact(self, view: View, bid: Bid) -> bool:
        exactly = chance_true(view, bid) - chance_true(view, Bid(bid.count + 1, bid.face))
        return exactly > 0.3 and self.rng.random() < exactly / 3
