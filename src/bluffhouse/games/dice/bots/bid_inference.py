"""What rivals' bids say about their cups."""

from functools import lru_cache

from bluffhouse.games.dice.bots.probability import spread
from bluffhouse.games.liars_dice.moves import STAR
from bluffhouse.games.liars_dice.view import View

Spread = tuple[float, ...]  # the chances of 0, 1, 2… dice that count

# How much likelier a rival is to name a face for each die of it that they hold.
PULL = 5.0
# The same for a face that they passed over.
PUSH = 0.95
BLUFFS = 0.1  # the share of bids that say nothing
SILENT, PASSED_OVER, NAMED = range(3)


def rivals_spread(view: View, face: int) -> Spread:
    """How many dice in the other cups count for a face."""
    cups = []
    for seat, dice in enumerate(view.scores):
        if seat != view.seat and (hidden := dice - len(view.shown[seat])):
            faces = [bid.face for bidder, bid in view.bids if bidder == seat]
            # Whoever has revealed has rolled again, and had to raise whatever came up.
            said = NAMED if face in faces else PASSED_OVER
            cups.append((hidden, said if faces and not view.shown[seat] else SILENT))
    return _together(tuple(sorted(cups)), STAR if face == STAR else 1)


@lru_cache(maxsize=16384)
def _together(cups: tuple[tuple[int, int], ...], face: int) -> Spread:
    if not cups:
        return (1.0,)
    return add(_together(cups[:-1], face), _one_cup(*cups[-1], face))


def _one_cup(dice: int, said: int, face: int) -> Spread:
    prior = spread(dice, face)
    tilt = (1.0, PUSH, PULL)[said]
    # A face is named for being the best in the cup, and beyond half the cup it always is.
    honest = [chance * tilt ** min(k, dice // 2 + 1) for k, chance in enumerate(prior)]
    total = sum(honest)
    return tuple(BLUFFS * p + (1 - BLUFFS) * h / total for p, h in zip(prior, honest, strict=True))


def add(first: Spread, second: Spread) -> Spread:
    total = [0.0] * (len(first) + len(second) - 1)
    for k, chance in enumerate(first):
        for more, other in enumerate(second):
            total[k + more] += chance * other
    return tuple(total)
