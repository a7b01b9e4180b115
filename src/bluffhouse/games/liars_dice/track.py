"""The bid track, and counting dice towards a bid."""

from functools import cache

from bluffhouse.games.liars_dice.moves import BOX, FACES, STAR, Bid, Dice

_ALL = sorted(
    (Bid(count, face) for count in range(1, BOX + 1) for face in FACES), key=lambda bid: bid.rank
)


@cache
def track(dice: int) -> tuple[Bid, ...]:
    """Every bid with this many dice in play, lowest first."""
    return tuple(bid for bid in _ALL if bid.count <= dice)


@cache
def raises(dice: int, standing: Bid | None) -> tuple[Bid, ...]:
    bids = track(dice)
    return bids if standing is None else bids[bids.index(standing) + 1 :]


def matching(dice: Dice, face: int) -> int:
    """How many of these dice count for a face. Stars count for every face."""
    return dice.count(STAR) if face == STAR else dice.count(face) + dice.count(STAR)
