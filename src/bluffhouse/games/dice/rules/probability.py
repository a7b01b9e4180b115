"""What hidden cups count for a bid, if nothing is known of them but their sizes."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod
from typing import Self, TypeVar

from msgspec import Struct

from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import FACES, Bid, Dice, Suit
from bluffhouse.games.dice.rules.rule_set import RuleSet, Target, is_straight, tally

Sizes = tuple[int, ...]  # of some cups
Spread = tuple[float, ...]  # the chances of a count of 0, 1, 2…
Number = TypeVar("Number", int, float)


@cache
def cups(size: int) -> tuple[Dice, ...]:
    """Every cup that so many dice can show."""
    return tuple(combinations_with_replacement(FACES, size))


@lru_cache(maxsize=256)
def cup_ways(rules: RuleSet, size: int) -> tuple[int, ...]:
    """How many rolls give each of `cups(size)`. None give a cup that is rolled again."""
    return tuple(
        rules.stands(cup) * factorial(size) // prod(map(factorial, Counter(cup).values()))
        for cup in cups(size)
    )


def add(first: tuple[Number, ...], second: tuple[Number, ...]) -> tuple[Number, ...]:
    """The ways, or the chances, of the sum of two independent counts."""
    total = [first[0] * 0] * (len(first) + len(second) - 1)
    for k, weight in enumerate(first):
        for more, other in enumerate(second):
            total[k + more] += weight * other
    return tuple(total)


@lru_cache(maxsize=16384)
def ways(rules: RuleSet, sizes: Sizes, target: Target) -> tuple[int, ...]:
    """How many rolls of these cups count 0, 1, 2…"""
    if len(sizes) != 1:
        return (
            add(ways(rules, sizes[:-1], target), ways(rules, sizes[-1:], target)) if sizes else (1,)
        )
    size, misses = sizes[0], 6 - len(target.faces)
    found: Counter[int] = Counter()
    for own in range(size + 1):
        for wilds in range(size - own + 1 if target.wild else 1):
            rolls = comb(size, own) * comb(size - own, wilds) * misses ** (size - own - wilds)
            found[own + wilds + rules.bonus(size, own, wilds)] += rolls
    for straight in filter(is_straight, combinations(FACES, size)):
        found[target.matches(straight)] -= factorial(size)
        found[rules.count(straight, target)] += factorial(size) * rules.stands(straight)
    return tuple(found[count] for count in range(max(found) + 1))


@lru_cache(maxsize=16384)
def spread(rules: RuleSet, sizes: Sizes, target: Target) -> Spread:
    counted = ways(rules, sizes, target)
    rolls = sum(counted)
    return tuple(count / rolls for count in counted)


@lru_cache(maxsize=65536)
def chance_of(rules: RuleSet, sizes: Sizes, target: Target, needed: int) -> float:
    """The chance that these cups count at least so many."""
    counted = ways(rules, sizes, target)
    return sum(counted[max(needed, 0) :]) / sum(counted)


def pooled(rules: RuleSet, sizes: Iterable[int]) -> Sizes:
    """Cups that count as these do. Most rules ignore whose die is whose, so one cup will do."""
    return tuple(sorted(filter(None, sizes))) if rules.cups_matter else (sum(sizes),)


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
        target = self.rules.targets[self.mode][suit]
        return tally(self.rules, self.cup, target).found + target.matches(self.shown)

    def unseen(self, suit: Suit) -> Spread:
        return spread(self.rules, self.hidden, self.rules.target(self.mode, suit))

    def expected(self, suit: Suit) -> float:
        counted = ways(self.rules, self.hidden, self.rules.target(self.mode, suit))
        return self.held(suit) + sum(k * rolls for k, rolls in enumerate(counted)) / sum(counted)

    def chance_true(self, bid: Bid) -> float:
        rules = self.rules
        target = rules.targets[self.mode][bid.suit]
        needed = bid.count - tally(rules, self.cup, target).found
        if self.shown:
            needed -= target.matches(self.shown)
        return chance_of(rules, self.hidden, target, needed)

    def chance_exact(self, bid: Bid) -> float:
        needed, chances = bid.count - self.held(bid.suit), self.unseen(bid.suit)
        return chances[needed] if 0 <= needed < len(chances) else 0.0


def chance_true(view: View, bid: Bid) -> float:
    """The chance that a bid is true, given this seat's cup and the open dice."""
    return Sight.of(view).chance_true(bid)
