"""A bid's chances, by the dice that one player can see."""

from typing import Self

from msgspec import Struct

from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Dice, Suit
from bluffhouse.games.dice.rules.probability import Sizes, Spread, chance_of, pooled, spread, ways
from bluffhouse.games.dice.rules.rule_set import RuleSet, tally


class Sight(Struct, frozen=True, gc=False):
    """The dice that somebody can see, and the cups that they cannot."""

    rules: RuleSet
    mode: int
    cup: Dice
    shown: Dice
    hidden: Sizes

    @classmethod
    def of(cls, view: View, public: bool = False) -> Self:
        """The seat's own, or what is `public` of it."""
        rules, shown, own = view.options, sum(view.shown, ()), None if public else view.seat
        hidden = [*rules.sizes(view.scores)]
        if shown:
            hidden = [size - len(dice) for size, dice in zip(hidden, view.shown, strict=True)]
        if own is not None:
            del hidden[own]
        cup = () if own is None else view.cup
        return cls(rules, view.bidding.mode, cup, shown, pooled(rules, hidden))

    def held(self, suit: Suit) -> int:
        """What the dice in sight count."""
        return self.rules.count(self.cup, self.rules.target(self.mode, suit), self.shown)

    def unseen(self, suit: Suit) -> Spread:
        return spread(self.rules, self.hidden, self.rules.target(self.mode, suit))

    def expected(self, suit: Suit) -> float:
        counted = ways(self.rules, self.hidden, self.rules.target(self.mode, suit))
        return self.held(suit) + sum(k * rolls for k, rolls in enumerate(counted)) / sum(counted)

    def chance_true(self, bid: Bid) -> float:
        rules = self.rules
        target = rules.targets[self.mode][bid.suit]
        needed = bid.count - tally(rules, self.cup, target, self.shown).found
        return chance_of(rules, self.hidden, target, needed)

    def chance_exact(self, bid: Bid) -> float:
        needed, chances = bid.count - self.held(bid.suit), self.unseen(bid.suit)
        return chances[needed] if 0 <= needed < len(chances) else 0.0


def chance_true(view: View, bid: Bid) -> float:
    """The chance that a bid is true, given this seat's cup and the open dice."""
    return Sight.of(view).chance_true(bid)
