"""Scripted styles that the dice expert never met in training, as bots for the arena."""

from random import Random

from bluffhouse.games.dice.bots.expert.bot import ExpertBot as ExpertBot  # to take an argument
from bluffhouse.games.dice.engine.sight import Sight, chance_true
from bluffhouse.games.dice.rules.moves import FACES, Bid


class Style:
    """Challenges a bid that it believes less than `doubt`, and otherwise raises."""

    doubt = 0.4

    def __init__(self, seed=None):
        self.rng = Random(seed)

    def choose(self, view):
        if view.seat not in view.to_move:
            return None
        if view.stake > 1:
            return "accept"
        raises = [move for move in view.legal if isinstance(move, Bid)]
        if not raises or (view.bid and self.believes(view, view.bid) < self.doubt):
            return "challenge"
        return self.pick(view, raises)

    def believes(self, view, bid):
        return chance_true(view, bid)

    def pick(self, view, raises):
        return max(raises, key=lambda bid: self.believes(view, bid))


class Creeper(Style):
    """Always makes the smallest raise."""

    doubt = 0.3

    def pick(self, view, raises):
        return raises[0]


class Sceptic(Style):
    doubt = 0.6


class Trusting(Style):
    """Takes a rival who has bid on a face to hold about half a cup of it."""

    def believes(self, view, bid):
        unseen = sum(view.sizes) - len(view.cup)
        backers = {seat for seat, made in view.bids if made.face == bid.face and seat != view.seat}
        credit = sum((view.sizes[seat] + 1) // 3 for seat in backers)
        sight = Sight(view.options, view.mode, view.cup, (), (unseen - credit,))
        return sight.chance_true(view.options.bid(bid.count - credit, bid.suit))


class Leaper(Trusting):
    """Jumps to the highest bid that it thinks more likely true than not."""

    def pick(self, view, raises):
        likely = [bid for bid in raises if self.believes(view, bid) > 0.55]
        return likely[-1] if likely else super().pick(view, raises)


class Liar(Trusting):
    """Half the time, names the face that it holds least of."""

    def pick(self, view, raises):
        faces = [face for face in FACES if face != view.options.WILD]
        face = min(faces, key=lambda face: view.cup.count(face) + self.rng.random())
        lie = next((bid for bid in raises if bid.face == face), None)
        if lie and self.believes(view, lie) > 0.3 and self.rng.random() < 0.5:
            return lie
        return super().pick(view, raises)
