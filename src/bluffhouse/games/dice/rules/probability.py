"""What hidden cups count for a bid, if nothing is known of them but their sizes."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement
from math import comb, factorial, prod
from typing import TypeVar

from bluffhouse.games.dice.rules.moves import FACES, Dice
from bluffhouse.games.dice.rules.rule_set import RuleSet, Target

Sizes = tuple[int, ...]  # of some cups
Spread = tuple[float, ...]  # the chances of a count of 0, 1, 2…
Number = TypeVar("Number", int, float)

# No rule favours a face, so these stand for every target without a wild face, and with one.
TYPICAL_TARGETS = (Target(2), Target(2, 1))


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
    size, hits, misses = sizes[0], len(target.faces), 6 - len(target.faces)
    if not rules.has_cup_rules:  # the cup may then be a whole table's dice, pooled
        return tuple(comb(size, n) * hits**n * misses ** (size - n) for n in range(size + 1))
    found: Counter[int] = Counter()
    for own in range(size + 1):
        for wilds in range(size - own + 1 if target.wild else 1):
            rolls = comb(size, own) * comb(size - own, wilds) * misses ** (size - own - wilds)
            found[rules.counted(size, 1, own, wilds)] += rolls
    # Those sums took no cup for a straight, so recount the cups whose faces all differ.
    for cup in combinations(FACES, size):
        own, wilds = cup.count(target.face), cup.count(target.wild)
        found[rules.counted(size, 1, own, wilds)] -= factorial(size)
        found[rules.count(cup, target)] += factorial(size) * rules.stands(cup)
    return tuple(found[count] for count in range(max(found) + 1))


@lru_cache(maxsize=16384)
def spread(rules: RuleSet, sizes: Sizes, target: Target) -> Spread:
    counted = ways(rules, sizes, target)
    rolls = sum(counted)
    return tuple(count / rolls for count in counted)


@lru_cache(maxsize=16384)
def _tail(rules: RuleSet, sizes: Sizes, target: Target) -> tuple[int, ...]:
    return tuple(accumulate(reversed(ways(rules, sizes, target)), initial=0))[::-1]


def ways_of(rules: RuleSet, sizes: Sizes, target: Target, needed: int) -> int:
    """How many rolls of these cups count at least so many."""
    tail = _tail(rules, sizes, target)
    return tail[min(max(needed, 0), len(tail) - 1)]


def chances_of(rules: RuleSet, sizes: Sizes, target: Target) -> list[float]:
    """The chances that these cups count at least 0, 1, 2…, ending with a 0."""
    tail = _tail(rules, sizes, target)
    return [rolls / tail[0] for rolls in tail]


@lru_cache(maxsize=65536)
def chance_of(rules: RuleSet, sizes: Sizes, target: Target, needed: int) -> float:
    """The chance that these cups count at least so many."""
    return ways_of(rules, sizes, target, needed) / ways_of(rules, sizes, target, 0)


def pooled(rules: RuleSet, sizes: Iterable[int]) -> Sizes:
    """Cups that count as these do. Most rules ignore whose die is whose, so one cup will do."""
    return tuple(sorted(filter(None, sizes))) if rules.has_cup_rules else (sum(sizes),)
