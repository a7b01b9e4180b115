"""Merging the lowest opening bids.

Each bid that the opener may skip doubles the tree, and the lowest are seldom worth challenging.
If the other player answers some of them alike, and always with a raise, the opener needs only the
highest of those, and one subtree serves for all. The best response may still challenge it, so the
exploitability shows whether the merging costs anything.
"""

from collections.abc import Sequence

from bluffhouse.games.dice.duel.rounds import Round
from bluffhouse.games.dice.rules.probability import Sizes, chance_of


def opening_chances(round: Round, sizes: Sizes) -> list[float]:
    """Each opening's chance of being true, by the unseen cups of these sizes."""
    endings = [round.ends[turn][0] for turn in round.leads[0]]
    return [
        chance_of(round.rules, sizes, round.targets[round.target_of[it]], int(round.claimed[it]))
        for it in endings
    ]


def mergeable(round: Round, openings: Sequence[int]) -> list[int]:
    """The last of some openings, after the others that all its raises may also answer."""

    def raises(opening: int) -> set[int]:
        turn = round.leads[0][opening]
        return {after for after in round.leads[turn] if round.turns[after].stake == 1}

    answers = raises(openings[-1]) if openings else set()
    merged = [opening for opening in openings if answers and answers <= raises(opening)]
    return merged if len(merged) > 1 else []
