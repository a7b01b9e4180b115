"""Dudo: aces are wild and bid at half the count, and a last die brings a palifico round."""

from functools import cached_property

from bluffhouse.core.options import Choice, Flag, Number, Option
from bluffhouse.games.dice.rules import moves
from bluffhouse.games.dice.rules.hands import WithHands, hands_option
from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, SPOT_ON, Call, Suit
from bluffhouse.games.dice.rules.rule_set import (
    NO_COUNTS,
    ORDINARY,
    PALIFICO,
    Bidding,
    Payout,
    at_least,
)

ACE = 1


class Bid(moves.Bid, frozen=True):
    pass


class Rules(WithHands, frozen=True):
    GAME = "dudo"
    PRESETS = {
        "classic": {},
        "calza": {"calza": True},
        "pirates": {"ones": "wild", "palifico": False},
        "saloon": {"ones": "plain", "palifico": False, "spot_on": True},
    }
    CALLS = (CHALLENGE, CALZA, SPOT_ON)
    BID = Bid

    ones: str
    raises: str
    palifico: bool
    calza: bool
    spot_on: bool

    @classmethod
    def schema(cls, players: int) -> tuple[Option, ...]:
        return (
            Number("dice", 5, 1, 6),
            Choice("ones", "aces", ("aces", "wild", "plain")),
            Choice("raises", "any", ("any", "strict")),
            Flag("palifico", True),
            Flag("calza", False),
            Flag("spot_on", False),
            hands_option(players, 6),
        )

    def is_wild(self, mode: int, suit: Suit) -> bool:
        return mode == ORDINARY and self.ones != "plain"

    def _is_wild_ace(self, mode: int, suit: Suit) -> bool:
        return suit.face == ACE and self.is_wild(mode, suit)

    def rank(self, mode: int, bid: moves.Bid) -> tuple[int, ...]:
        return (2 * bid.count, 7) if self._is_wild_ace(mode, bid.suit) else (bid.count, bid.face)

    def opening_counts(self, mode: int, suit: Suit) -> range:
        return NO_COUNTS if self._is_wild_ace(mode, suit) else at_least(1)

    def raising_counts(self, mode: int, last_die: bool, standing: moves.Bid, suit: Suit) -> range:
        count = standing.count
        if self._is_wild_ace(mode, suit) and self.ones == "wild":
            return NO_COUNTS
        if suit.face == standing.face:
            return at_least(count + 1)
        if self._is_wild_ace(mode, suit):
            return at_least((count + 1) // 2)
        if self._is_wild_ace(mode, standing.suit):
            return at_least(2 * count + 1)
        if mode == PALIFICO and not last_die:
            return NO_COUNTS
        if self.raises == "strict":
            return range(count, count + (suit.face > standing.face))
        return at_least(count + (suit.face < standing.face))

    def refusal(self, bidding: Bidding, standing: moves.Bid | None, bid: moves.Bid) -> str:
        to_aces = self._is_wild_ace(bidding.mode, bid.suit)
        if to_aces and self.ones == "wild":
            return "aces-only-wild"
        if standing is None:
            return "open-on-aces"
        if bid.face == standing.face:
            return "too-low"
        if to_aces or self._is_wild_ace(bidding.mode, standing.suit):
            return "to-aces" if to_aces else "from-aces"
        if bidding.mode == PALIFICO and not bidding.last_die:
            return "palifico-face"
        return "strict" if self.raises == "strict" else "too-low"

    def opening_mode(self, players: int, score: int, lost: bool, had_palifico: bool) -> int:
        palifico = self.palifico and lost and score == 1 and not had_palifico and players >= 3
        return PALIFICO if palifico else ORDINARY

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        return (CHALLENGE, SPOT_ON) if self.spot_on else (CHALLENGE,)

    @cached_property
    def interruptions(self) -> tuple[Call, ...]:
        return (CALZA,) if self.calza else ()

    def may_interrupt(self, mode: int, score: int) -> bool:
        return mode != PALIFICO and score < self.dice

    def payout(self, call: Call, surplus: int) -> Payout:
        if call == CHALLENGE:
            return super().payout(call, surplus)
        if surplus:
            return Payout(caller=-1)
        return Payout(caller=1) if call == CALZA else Payout(bidder=-1, others=-1)
