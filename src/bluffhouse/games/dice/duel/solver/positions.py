"""Reading a position, ordering those after it, and refusing what cannot be solved."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from numbers import Integral, Real

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.text_input import fold
from bluffhouse.games.dice.duel.rounds import Position, reachable, spell_position
from bluffhouse.games.dice.rules.rule_set import RuleSet
from bluffhouse.locales import typed_words

MOST_DICE = 10
FINEST_TARGET = 1e-6  # the sums are float32
# What a position's tree may need at a target of 1e-2, by its number of dice. With ten dice that
# grows as fast as the target falls. A smaller tree is nearer to whole, and grows more slowly.
MEGABYTES = {2: 10, 3: 30, 4: 100, 5: 150, 6: 300, 7: 400, 8: 700, 9: 1200, 10: 2000}
# By its number of dice, the target that a position reaches in a small part of a larger one's time.
QUICK_TARGETS = {5: 3e-3, 6: 6e-3, 7: 1e-2, 8: 1.5e-2, 9: 2e-2, 10: 2e-2}


@cache
def _position() -> re.Pattern[str]:
    versus = "|".join(map(re.escape, typed_words("solver.typed.versus")))
    return re.compile(rf"\d{{1,4}}(?: ?(?:{versus}) ?\d{{1,4}})+")


def read_position(text: str) -> Position:
    """`2v1`: the opener's dice or lives, then the other player's."""
    if not isinstance(text, str) or not _position().fullmatch(fold(text)):
        raise BluffhouseError("solver.position", text=excerpt(text))
    scores = [int(count) for count in re.findall(r"\d+", fold(text))]
    if len(scores) > 2:
        raise BluffhouseError("solver.players", players=len(scores))
    return scores[0], scores[1]


def groups(rules: RuleSet, *starts: Position) -> Iterator[list[Position]]:
    """All that can be reached, in the order for solving. A group's members lead to one another."""
    ahead = {each: reachable(rules, each) for each in reachable(rules, *starts)}
    for each in sorted(ahead, key=lambda position: (sum(position), len(ahead[position]))):
        group = [other for other in ahead[each] if each in ahead[other]]
        if each == group[0]:
            yield group


def following_target(rules: RuleSet, position: Position, target: float) -> float:
    """For a position that can follow: a tenth of the target, as far as that is quick to reach."""
    quick = QUICK_TARGETS.get(sum(rules.sizes(position)), FINEST_TARGET)
    return min(target, max(target / 10, quick))


def check_task(rules: RuleSet, position: Position, target: object, threads: object) -> None:
    name, lives = spell_position(position), rules.SCORE == "lives"
    if min(position) < 1:
        raise BluffhouseError("solver.no-lives" if lives else "solver.no-dice", position=name)
    if rules.reveals:
        raise BluffhouseError("solver.reroll")
    dice = sum(rules.sizes(position))
    if dice > MOST_DICE and lives:
        raise BluffhouseError("solver.cups-too-large", dice=rules.dice, most=MOST_DICE // 2)
    if dice > MOST_DICE:
        raise BluffhouseError("solver.too-large", position=name, dice=dice, most=MOST_DICE)
    if max(position) > rules.highest_score:
        if lives:
            raise BluffhouseError("solver.too-many-lives", position=name, lives=rules.highest_score)
        raise BluffhouseError("solver.impossible", position=name, dice=rules.dice)
    if not isinstance(target, Real) or not FINEST_TARGET <= float(target) <= 1:
        raise BluffhouseError("solver.target", target=excerpt(target), finest=FINEST_TARGET)
    if threads is not None and (not isinstance(threads, Integral) or int(threads) < 1):
        raise BluffhouseError("solver.threads", threads=excerpt(threads))
    trees = max(map(len, groups(rules, position)))
    needed = round(trees * MEGABYTES[dice] * (1e-2 / float(target)) ** (dice / 10))
    if needed > (present := _megabytes_of_memory()):
        raise BluffhouseError("solver.memory", position=name, needed=needed, present=present)


def _megabytes_of_memory() -> float:
    if sys.platform == "win32":
        return float("inf")  # it has no sysconf, but it reports a failed allocation
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    except (ValueError, OSError):
        return float("inf")
