"""What `normal` makes of each move, in dice or lives: its own change less its rivals' mean one."""

from functools import lru_cache
from math import floor
from operator import mul

from bluffhouse.games.dice.bots.scripted.bid_inference import Rivals
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.state import first_in
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import (
    CHALLENGE,
    DOUBLE,
    REDOUBLE,
    Bid,
    Call,
    Move,
    Reveal,
)
from bluffhouse.games.dice.rules.probability import Spread, add, chance_of, spread
from bluffhouse.games.dice.rules.rule_set import RuleSet, Scores, next_bids

REVEAL_COST = 0.05  # what showing dice gives away
SUSPICION = 1.2  # how much keener a rival is to challenge a bid that is in fact false
JUMPS = 3  # the counts of each suit that it weighs, from the lowest likely one
CONCESSIONS = 0.5  # how often a rival who would lose a double gives it up
SPARED = 0.75  # of what a right challenge brings, the share that comes of leaving it to others


class Payoffs:
    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self.view, self.seat, self.rules = view, view.seat, view.options
        self.public = public = Sight.of(view, public=True)
        rules, rivals, seat = self.rules, Rivals(view), view.seat
        following = first_in(view.scores, seat + 1)
        self.if_challenged = _worth(rules, view.scores, CHALLENGE, seat, following, seat, 1)
        only_calls = view.stake > 1 or seat not in view.to_move
        suits = (view.bids[-1][1].suit,) if only_calls else rules.SUITS
        self.targets = targets = rules.targets[public.mode]
        self.held = {suit: rules.count(view.cup, targets[suit], public.shown) for suit in suits}
        self.unseen = {suit: rivals.spread(suit) for suit in suits}

    def value(self, move: Move | None) -> float:
        """None stands for not interrupting."""
        if isinstance(move, Bid):
            return self._raise(move, self.unseen[move.suit], self.public)
        if isinstance(move, Reveal):
            return self._reveals().get(move, -float("inf"))
        return self._stand_aside() if move is None else self._call(move)

    def likely_moves(self) -> dict[Move, float]:
        """The values of the moves that are worth weighing, for the player on turn."""
        view = self.view
        if view.stake > 1:
            return {move: self.value(move) for move in view.legal}
        values: dict[Move, float] = {}
        allowed = next_bids(self.rules, view.bidding, view.bid).counts
        for suit, unseen in self.unseen.items():
            counts, bids = allowed[suit], self.rules.bids_by_suit[suit]
            expected = self.held[suit] + sum(map(mul, range(len(unseen)), unseen))
            likely = floor(expected - JUMPS + 0.5) + 1
            near = range(max(counts.start, likely), counts.stop) or counts[-1:]
            for count in near[:JUMPS]:
                values[bids[count]] = self._raise(bids[count], unseen, self.public)
        if view.bids and not view.must_raise:
            values.update({call: self._call(call) for call in self.rules.calls})
            if self.rules.reveals:
                values.update(self._reveals())
        return values

    def _call(self, call: Call) -> float:
        view, seat = self.view, self.seat
        bidder, bid = view.bids[-1]
        caller = seat if view.doubler is None else view.doubler

        def worth(call: Call) -> dict[int, float]:
            return _worth(self.rules, view.scores, call, seat, caller, bidder, view.stake)

        payoffs = worth(call)
        if call in (DOUBLE, REDOUBLE):
            undoubled = worth(CHALLENGE)  # which is what a rival pays who concedes
            payoffs = {
                surplus: CONCESSIONS * undoubled[surplus] + (1 - CONCESSIONS) * more
                if more > 0
                else more
                for surplus, more in payoffs.items()
            }
        surplus = self.held[bid.suit] - bid.count
        return sum(p * payoffs[surplus + k] for k, p in enumerate(self.unseen[bid.suit]))

    def _stand_aside(self) -> float:
        """A false bid will probably be challenged anyway, and at no risk to this seat."""
        if CHALLENGE not in self.view.legal:
            return 0.0
        return SPARED / (self.view.bidding.players - 1)

    def _reveals(self) -> dict[Move, float]:
        """For each suit: show the dice that count, roll the rest, and make its lowest raise."""
        view, rules, public = self.view, self.rules, self.public
        assert rules.REVEAL is not None
        values: dict[Move, float] = {}
        for bid in sorted(rules.lowest_bids(view.bidding, view.bid), key=lambda bid: -bid.face):
            suit = bid.suit
            target = self.targets[suit]
            good = target.pick(view.cup)
            if 0 < len(good) < len(view.cup):
                rest = len(view.cup) - len(good)
                unseen = add(self.unseen[suit], spread(rules, (rest,), target))
                hidden = (sum(public.hidden) - len(good),)
                after = Sight(rules, public.mode, (), public.shown + good, hidden)
                value, reveal = self._raise(bid, unseen, after) - REVEAL_COST, rules.REVEAL(good)
                values[reveal] = max(value, values.get(reveal, value))
        return values

    def _raise(self, bid: Bid, unseen: Spread, public: Sight) -> float:
        """What a challenge of this bid would bring, by the chance that the next player makes it."""
        suit, payoffs = bid.suit, self.if_challenged
        target = self.targets[suit]
        needed = bid.count - public.held(suit) if public.shown else bid.count
        doubt = 1 - chance_of(self.rules, public.hidden, target, needed)
        if_true, if_false = doubt**SUSPICION, doubt ** (1 / SUSPICION)
        surplus = self.held[suit] - bid.count
        return sum(
            [
                p * payoffs[k] * (if_true if k >= 0 else if_false)
                for k, p in enumerate(unseen, surplus)
            ]
        )


@lru_cache(maxsize=4096)
def _worth(
    rules: RuleSet, scores: Scores, call: Call, seat: int, caller: int, bidder: int, stake: int
) -> dict[int, float]:
    """What a showdown is worth to `seat`, by the dice found less the dice bid."""
    rivals, most = sum(map(bool, scores)) - 1, max(scores)

    def worth(surplus: int) -> float:
        after, _ = rules.settle(scores, call, caller, bidder, surplus, stake)
        own = after[seat] - scores[seat]
        return own - (sum(after) - sum(scores) - own) / rivals

    near = {surplus: worth(surplus) for surplus in range(-most, most + 1)}
    dice = sum(rules.sizes(scores)) + 2 * len(scores)  # a full cup counts up to two more
    return {surplus: near[max(-most, min(most, surplus))] for surplus in range(-dice, dice + 1)}
