"""How many unseen dice count for a face, if nothing is known of them."""

from functools import cache
from math import comb

from bluffhouse.games.liars_dice.moves import STAR, Bid
from bluffhouse.games.liars_dice.track import matching
from bluffhouse.games.liars_dice.view import View


@cache
def ways(dice: int, face: int) -> tuple[int, ...]:
    """Of the 6**dice rolls, how many have 0, 1, 2… dice that count."""
    good = 1 if face == STAR else 2
    return tuple(comb(dice, k) * good**k * (6 - good) ** (dice - k) for k in range(dice + 1))


@cache
def ways_at_least(needed: int, dice: int, face: int) -> int:
    return sum(ways(dice, face)[max(needed, 0) :])


@cache
def spread(dice: int, face: int) -> tuple[float, ...]:
    """The chances that 0, 1, 2… of these dice count."""
    return tuple(count / 6**dice for count in ways(dice, face))


def at_least(needed: int, dice: int, face: int) -> float:
    rolls: int = 6**dice
    return ways_at_least(needed, dice, face) / rolls


def chance_true(view: View, bid: Bid) -> float:
    """The chance that a bid is true, given this seat's cup and the open dice."""
    seen = sum(view.shown, view.cup)
    return at_least(bid.count - matching(seen, bid.face), sum(view.scores) - len(seen), bid.face)
