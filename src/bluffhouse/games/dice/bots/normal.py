"""A sound player: reads the others' bids, weighs the dice at stake, and sometimes bluffs."""

from functools import lru_cache
from random import Random

from bluffhouse.games.dice.bots.bid_inference import Spread, add, rivals_spread
from bluffhouse.games.dice.bots.probability import at_least, spread
from bluffhouse.games.liars_dice import penalties
from bluffhouse.games.liars_dice.moves import CALZA, CHALLENGE, FACES, STAR, Bid, Move, Reveal
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.state import first_in
from bluffhouse.games.liars_dice.track import matching
from bluffhouse.games.liars_dice.view import View

BLUFF_CHANCE = 0.15
BLUFF_BUDGET = 0.25  # the dice that it will give up, on average, to mislead
WAVER = 0.03  # noise in dice, so that near-equal moves are mixed
REVEAL_COST = 0.05  # what showing dice gives away
SUSPICION = 1.2  # how much keener a rival is to challenge a bid that is in fact false
JUMPS = 3  # the counts of each face that it weighs, from the lowest likely one


class NormalBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if view.seat is None or not view.legal:
            return None
        judge = Judge(view, view.seat)
        if view.seat not in view.to_move:
            return CALZA if judge.calza() > 0 else None
        values: dict[Move, float] = {bid: judge.raise_to(bid) for bid in judge.likely_raises()}
        if view.bids and not view.must_raise:
            values[CHALLENGE] = judge.challenge()
            if view.options.reroll:
                values.update(judge.reveals())
        best = max(values, key=lambda move: values[move] + self.rng.gauss(0, WAVER))
        if isinstance(best, Bid) and self.rng.random() < BLUFF_CHANCE:
            bluffs = [
                bid
                for bid, value in values.items()
                if isinstance(bid, Bid)
                and judge.held[bid.face] < judge.held[best.face]
                and value > values[best] - BLUFF_BUDGET
            ]
            return self.rng.choice(bluffs or [best])
        return best


class Judge:
    """Values moves in dice: its own change, less the mean change of its rivals."""

    def __init__(self, view: View, seat: int) -> None:
        self.view, self.seat = view, seat
        self.open = sum(view.shown, ())
        self.held = {face: matching(view.cup + self.open, face) for face in FACES}
        self.unseen = {face: rivals_spread(view, face) for face in FACES}
        self.bids = [move for move in view.legal if isinstance(move, Bid)]

    def likely_raises(self) -> list[Bid]:
        """For each face, its lowest raise and those near the count that it expects."""
        raises = []
        for face in FACES:
            bids = [bid for bid in self.bids if bid.face == face]
            expected = self.held[face] + sum(k * p for k, p in enumerate(self.unseen[face]))
            near = [bid for bid in bids if bid.count > expected - JUMPS + 0.5] or bids[-1:]
            raises += near[:JUMPS]
        return raises

    def challenge(self) -> float:
        bidder, bid = self.view.bids[-1]
        stakes = _stakes(self.view.options, self.view.scores, self.seat, bidder, self.seat)
        surplus = self.held[bid.face] - bid.count
        return sum(p * stakes[surplus + k] for k, p in enumerate(self.unseen[bid.face]))

    def calza(self) -> float:
        view, bid = self.view, self.view.bids[-1][1]
        surplus = self.held[bid.face] - bid.count
        return sum(
            p * penalties.after_calza(view.options, view.scores, self.seat, surplus + k)[self.seat]
            for k, p in enumerate(self.unseen[bid.face])
        )

    def raise_to(self, bid: Bid) -> float:
        return self._raise(bid, self.held[bid.face], self.unseen[bid.face], self.open)

    def reveals(self) -> dict[Move, float]:
        """For each face: show the dice that count, roll the rest, and make its lowest raise."""
        values: dict[Move, float] = {}
        cup = self.view.cup
        for face, bid in {bid.face: bid for bid in reversed(self.bids)}.items():
            good = tuple(die for die in cup if die in (face, STAR))
            if 0 < len(good) < len(cup):
                unseen = add(self.unseen[face], spread(len(cup) - len(good), face))
                value = self._raise(bid, self.held[face], unseen, self.open + good) - REVEAL_COST
                values[Reveal(good)] = max(value, values.get(Reveal(good), value))
        return values

    def _raise(self, bid: Bid, held: int, unseen: Spread, public: tuple[int, ...]) -> float:
        """What a challenge of this bid would bring, by the chance that the next player makes it."""
        view = self.view
        rival = first_in(view.scores, self.seat + 1)
        stakes = _stakes(view.options, view.scores, self.seat, self.seat, rival)
        needed = bid.count - matching(public, bid.face)
        hidden = sum(view.scores) - len(public)
        doubt = 1 - at_least(needed, hidden, bid.face)
        if_true, if_false = doubt**SUSPICION, doubt ** (1 / SUSPICION)
        surplus = held - bid.count
        return sum(
            p * stakes[surplus + k] * (if_true if surplus + k >= 0 else if_false)
            for k, p in enumerate(unseen)
        )


@lru_cache(maxsize=4096)
def _stakes(
    options: Options, scores: tuple[int, ...], seat: int, bidder: int, challenger: int
) -> dict[int, float]:
    """What a challenge is worth to `seat`, by the dice found less the dice bid."""
    rivals = sum(map(bool, scores)) - 1

    def worth(surplus: int) -> float:
        changes = penalties.after_challenge(options, scores, bidder, challenger, surplus)
        return changes[seat] - (sum(changes) - changes[seat]) / rivals

    dice, most = sum(scores), max(scores)
    near = {surplus: worth(surplus) for surplus in range(-most, most + 1)}
    return {surplus: near[max(-most, min(most, surplus))] for surplus in range(-dice, dice + 1)}
