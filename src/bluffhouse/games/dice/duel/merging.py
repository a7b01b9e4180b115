"""Merging the lowest opening bids.

Each bid that the opener may skip doubles the tree, and the lowest are seldom worth challenging.
If the other player answers some of them alike, and always with a raise, the opener needs only the
highest of those, and one subtree serves for all. The best response may still challenge it, so the
exploitability shows whether the merging costs anything.
"""

from collections.abc import Sequence

from bluffhouse.games.dice.duel.rounds import Duel
from bluffhouse.games.dice.rules.probability import spread

SAFE = 0.6  # a bid that is less likely than this to be true is sure to be challenged at times


def safe_openings(duel: Duel) -> range:
    """The openings up to the last of the likeliest, if that is safe."""
    round, sizes = duel.round, duel.rules.sizes(duel.position)
    chances = []
    for turn in round.leads[0]:
        ending = round.ends[turn][0]
        target = round.targets[round.target_of[ending]]
        chances.append(sum(spread(duel.rules, sizes, target)[round.claimed[ending] :]))
    chance, last = max((chance, opening) for opening, chance in enumerate(chances))
    return range(last + 1 if chance >= SAFE else 0)


def mergeable(duel: Duel, openings: Sequence[int]) -> list[int]:
    """The last of some openings, after the others that all its raises may also answer."""
    round = duel.round

    def raises(opening: int) -> set[int]:
        turn = round.leads[0][opening]
        return {after for after in round.leads[turn] if round.turns[after].stake == 1}

    answers = raises(openings[-1]) if openings else set()
    merged = [opening for opening in openings if answers and answers <= raises(opening)]
    return merged if len(merged) > 1 else []
