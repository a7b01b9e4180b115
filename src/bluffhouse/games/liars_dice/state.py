"""A whole position, secrets included."""

from msgspec import Struct

from bluffhouse.games.liars_dice.moves import Bid, Dice
from bluffhouse.games.liars_dice.options import Options

Bids = tuple[tuple[int, Bid], ...]  # each with its bidder's seat, oldest first


class Showdown(Struct, frozen=True, gc=False, cache_hash=True):
    """How a round ended. All of it is public."""

    round: int
    caller: int
    calza: bool
    bidder: int
    bid: Bid
    found: int
    cups: tuple[Dice, ...]
    shown: tuple[Dice, ...]
    changes: tuple[int, ...]  # dice gained or, if negative, lost
    bids: Bids


class State(Struct, frozen=True, gc=False):
    options: Options
    scores: tuple[int, ...]  # each seat's dice, open ones included
    cups: tuple[Dice, ...]
    shown: tuple[Dice, ...]
    round: int = 0  # 0 until the first opener is drawn
    on_turn: int = 0
    to_roll: tuple[int, ...] = ()
    bids: Bids = ()
    must_raise: bool = False  # the player on turn has just revealed
    showdown: Showdown | None = None
    to_move: tuple[int, ...] = ()
    may_interrupt: tuple[int, ...] = ()
    winner: int | None = None


def still_in(scores: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, dice in enumerate(scores) if dice])


def first_in(scores: tuple[int, ...], seat: int) -> int:
    """The first player still in, looking clockwise from `seat` itself."""
    while not scores[seat % len(scores)]:
        seat += 1
    return seat % len(scores)
