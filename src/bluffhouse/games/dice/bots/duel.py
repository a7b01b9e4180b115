"""Rounds between two players, as the solver and the solved strategies both see them.

Player 0 is the round's opener. A position is each player's number of dice, and its value is the
opener's: +1 for a sure win of the whole game, -1 for a sure loss.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.liars_dice.moves import FACES, Dice
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.penalties import after_challenge, opener_after_challenge
from bluffhouse.games.liars_dice.track import matching, track

Position = tuple[int, int]
Floats = NDArray[np.float64]


@cache
def cups(dice: int) -> tuple[Dice, ...]:
    """Every cup that so many dice can show."""
    return tuple(combinations_with_replacement(FACES, dice))


@cache
def cup_chances(dice: int) -> Floats:
    rolls = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=dice))
    return np.array([rolls[cup] / rolls.total() for cup in cups(dice)])


@cache
def cup_matches(dice: int) -> NDArray[np.int64]:
    """`[face - 1, cup]`: how many of the cup's dice count for the face."""
    return np.array([[matching(cup, face) for cup in cups(dice)] for face in FACES])


@cache
def follow(options: Options, position: Position, bidder: int, surplus: int) -> tuple[Position, int]:
    """The position after a challenge, and which of this round's players opens it."""
    changes = after_challenge(options, position, bidder, 1 - bidder, surplus)
    left = [dice + change for dice, change in zip(position, changes, strict=True)]
    opener = opener_after_challenge(options, bidder, 1 - bidder, surplus)
    return (left[opener], left[1 - opener]), opener


def sequels(options: Options, position: Position) -> set[Position]:
    """The unfinished positions that can come next."""
    dice = sum(position)
    ends = product((0, 1), range(-dice, dice))
    return {after for end in ends if all(after := follow(options, position, *end)[0])}


def payoffs(options: Options, position: Position, values: Mapping[Position, float]) -> Floats:
    """`[bidder, place on the track, dice found]`: what a challenge is worth to the opener."""
    dice = sum(position)
    table = np.empty((2, len(track(dice)), dice + 1))
    for bidder, (place, bid), found in product((0, 1), enumerate(track(dice)), range(dice + 1)):
        after, opener = follow(options, position, bidder, found - bid.count)
        value = values[after] if all(after) else 1 if after[0] else -1
        table[bidder, place, found] = -value if opener else value
    return table
