"""A whole position, secrets included."""

from itertools import compress

from msgspec import Struct

from bluffhouse.games.dice.rules.moves import Bid, Dice
from bluffhouse.games.dice.rules.rule_set import Bidding, RuleSet, Scores

Bids = tuple[tuple[int, Bid], ...]  # each with its bidder's seat, oldest first
Reveals = tuple[tuple[int, int, Dice], ...]  # the number of bids before each, its seat, its dice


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
    changes: tuple[int, ...]  # in each score
    bids: Bids
    call: str  # "challenge", "calza" or "spot-on"
    mode: int
    stake: int  # what the challenge was played for, or what conceding it cost
    conceded: int | None  # the seat that did

    @property
    def verdict(self) -> str:
        """How the dice found compare with the dice bid."""
        surplus = self.found - self.bid.count
        return "more" if surplus > 0 else "fewer" if surplus else "exact"

    @property
    def doubled(self) -> int:
        """1 after a double, and 2 after a redouble."""
        return self.stake.bit_length() - (self.conceded is None)


class State(Struct, frozen=True, gc=False):
    options: RuleSet
    scores: Scores
    bidding: Bidding
    cups: tuple[Dice, ...]
    shown: tuple[Dice, ...]
    round: int = 0  # 0 until the first opener is drawn
    on_turn: int = 0
    to_roll: tuple[int, ...] = ()
    showdown: Showdown | None = None
    had_palifico: tuple[int, ...] = ()  # the seats that have opened such a round
    bids: Bids = ()
    must_raise: bool = False  # the player on turn has just revealed
    stake: int = 1  # 2 while a double awaits its answer, and 4 while a redouble does
    doubler: int | None = None
    straights: tuple[tuple[int, Dice], ...] = ()  # shown and rolled again this round, with seats
    to_move: tuple[int, ...] = ()
    may_interrupt: tuple[int, ...] = ()
    winner: int | None = None
    reveals: Reveals = ()

    @property
    def mode(self) -> int:
        return self.bidding.mode


def still_in(scores: Scores) -> tuple[int, ...]:
    return tuple(compress(range(len(scores)), scores))


def first_in(scores: Scores, seat: int) -> int:
    """The first player still in, looking clockwise from `seat` itself."""
    while not scores[seat % len(scores)]:
        seat += 1
    return seat % len(scores)
