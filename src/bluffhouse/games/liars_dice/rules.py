"""Liar's Dice: stars are wild, bids lie on one track, and a wrong guess costs the difference."""

from functools import cached_property
from typing import Any

from bluffhouse.core.options import Choice, Flag, Number, Option
from bluffhouse.games.dice.rules.hands import WithHands, hands_option
from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, Bid, Call, Calza, Suit
from bluffhouse.games.dice.rules.rule_set import Bidding, Payout, at_least
from bluffhouse.games.liars_dice import moves
from bluffhouse.games.liars_dice.moves import BOX, STAR


class Rules(WithHands, frozen=True):
    GAME = "liars-dice"
    PLAYERS = range(2, 7)
    PRESETS = {
        "classic": {},
        "perudo": {"penalty": "one"},
        "variant": {"exact": "transfer"},
        "reroll": {"reroll": True},
        "calza": {"calza": True},
    }
    MOST_DICE = BOX
    WILD = STAR
    CALLS = (CHALLENGE, CALZA)
    BID, ROLL, REVEAL = moves.Bid, moves.Roll, moves.Reveal

    penalty: str
    exact: str
    reroll: bool
    calza: bool
    opener: str
    cap: bool

    @classmethod
    def schema(cls, players: int) -> tuple[Option, ...]:
        return (
            Number("dice", 5, 1, 5),
            Choice("penalty", "difference", ("difference", "one")),
            Choice("exact", "others", ("others", "transfer", "challenger")),
            Flag("reroll", False),
            Flag("calza", False),
            Choice("opener", "challenger", ("challenger", "winner", "loser")),
            Flag("cap", False),
            hands_option(players, 5),
        )

    @cached_property
    def most_held(self) -> int:
        return self.dice if self.cap else BOX

    def rank(self, mode: int, bid: Bid) -> tuple[int, ...]:
        assert isinstance(bid, moves.Bid)
        return (bid.rank,)

    def raising_counts(self, mode: int, last_die: bool, standing: Bid, suit: Suit) -> range:
        count, face = standing.count, standing.face
        if face == STAR:
            return at_least(count + 1 if suit.face == STAR else 2 * count)
        return at_least(count // 2 + 1 if suit.face == STAR else count + (suit.face <= face))

    @cached_property
    def interruptions(self) -> tuple[Call, ...]:
        return (CALZA,) if self.calza else ()

    @cached_property
    def reveals(self) -> bool:
        return self.reroll

    def payout(self, call: Call, surplus: int) -> Payout:
        loss = -1 if self.penalty == "one" else -abs(surplus)
        if isinstance(call, Calza):
            return Payout(caller=loss if surplus else 1)
        bidder_opens = self.opener == ("loser" if surplus < 0 else "winner")
        if surplus < 0:
            return Payout(0, loss, 0, bidder_opens)
        if surplus > 0:
            return Payout(loss, 0, 0, bidder_opens)
        return Payout(-1, int(self.exact == "transfer"), -(self.exact == "others"), bidder_opens)

    def board(self, dice: int) -> dict[str, Any]:
        """The track's spaces in order: `3` holds the bids 3x1 to 3x5, and `2*` holds 2x*."""
        bids = self.bids(Bidding(dice, 2))
        return {
            "track": (*dict.fromkeys(f"{bid.count}{'*' * (bid.face == STAR)}" for bid in bids),)
        }
