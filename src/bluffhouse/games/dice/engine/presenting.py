"""A view as the board draws it, with all that the board would otherwise need a rule for.

These go to every seat after every move, so the parts that repeat are kept ready encoded.
"""

from functools import lru_cache
from typing import Any

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import asdict

from bluffhouse.games.dice.engine.state import Showdown
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import DOUBLE, SUIT_OF, Bid, Dice, Suit
from bluffhouse.games.dice.rules.rule_set import (
    ANSWERS,
    MODES,
    ORDINARY,
    PALIFICO,
    Bidding,
    RuleSet,
    Target,
    stake_of,
    tally,
)

UNMARKED = SUIT_OF[2]  # stands for any bid that is neither pure nor on the wild face


def present(view: View) -> dict[str, Any]:
    rules, bidding = view.options, view.bidding
    shown = asdict(view)
    del shown["legal"], shown["history"], shown["bidding"], shown["reveals"]
    shown |= _of_bid(rules, bidding, view.bid, view.stake)
    shown["sizes"], shown["loser"] = view.sizes, view.loser
    shown["showdown"] = view.showdown and _showdown(rules, view.showdown)
    shown |= present_own(view)
    return shown


def present_own(view: View) -> dict[str, Any]:
    seat, cup = view.seat, view.cup
    rules, shown = view.options, () if seat is None else view.shown[seat]
    held = _held(rules, _targets(rules, view.bidding), cup, shown) if cup or shown else ()
    # Those who hold no dice are told what the player on turn may do.
    viewer = seat if seat is not None and cup else view.on_turn
    last_die = view.mode == PALIFICO and rules.bidding(view.scores, PALIFICO, viewer).last_die
    return {"seat": seat, "cup": cup, "held": held, "last_die": last_die}


@lru_cache(maxsize=1024)
def _of_round(rules: RuleSet, bidding: Bidding) -> dict[str, Any]:
    interruptions = rules.interruptions_among(bidding.players)
    return {
        "options": Raw(encode(rules)),
        "extra_seats": (),
        "calls": (*dict.fromkeys(map(str, (*rules.calls, *interruptions))),),
        "wild_face": rules.target(ORDINARY, UNMARKED).wild or None,
        "mode": MODES[bidding.mode],
        **rules.board(bidding.dice),
    }


@lru_cache(maxsize=4096)
def _of_bid(rules: RuleSet, bidding: Bidding, standing: Bid | None, stake: int) -> dict[str, Any]:
    suits = []
    for suit in _suits(rules, bidding):
        counts = rules.next_counts(bidding, standing, suit) or [None]
        faces = rules.target(bidding.mode, suit).faces
        suits.append({**suit._asdict(), "counts": faces, "low": counts[0], "high": counts[-1]})
    suit = standing.suit if standing else UNMARKED
    offered = ANSWERS.get(stake) or [call for call in rules.calls if call == DOUBLE]
    return _of_round(rules, bidding) | {
        "wild": rules.WILD if rules.is_wild(bidding.mode, suit) else None,
        "counts": rules.target(bidding.mode, suit).faces if standing else (),
        "suits": Raw(encode(suits)),
        "stakes": {str(call): stake_of(call, stake) for call in offered},
    }


@lru_cache(maxsize=1024)
def _suits(rules: RuleSet, bidding: Bidding) -> list[Suit]:
    """Those that can be bid in this round, lowest first."""
    suits = {bid.suit for bid in rules.bids(bidding)}
    return sorted(suits, key=lambda suit: rules.rank(bidding.mode, rules.bid(1, suit)))


@lru_cache(maxsize=1024)
def _targets(rules: RuleSet, bidding: Bidding) -> tuple[Target, ...]:
    return tuple([rules.target(bidding.mode, suit) for suit in _suits(rules, bidding)])


@lru_cache(maxsize=4096)
def _held(rules: RuleSet, targets: tuple[Target, ...], cup: Dice, shown: Dice) -> tuple[int, ...]:
    return tuple([rules.count(cup, target, shown) for target in targets])


@lru_cache(maxsize=2048)
def _showdown(rules: RuleSet, showdown: Showdown) -> Raw:
    target = rules.target(showdown.mode, showdown.bid.suit)
    hands = zip(showdown.cups, showdown.shown, strict=True)
    more = {
        "verdict": showdown.verdict,
        "doubled": showdown.doubled,
        "mode": MODES[showdown.mode],
        "wild": rules.WILD if rules.is_wild(showdown.mode, showdown.bid.suit) else None,
        "counts": target.faces,
        "tallies": [tally(rules, cup, target, shown) for cup, shown in hands],
    }
    return Raw(encode(asdict(showdown) | more))
