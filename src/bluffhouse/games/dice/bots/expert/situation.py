"""What a seat knows at a decision, in the form that the table network's features are made from.

Training fills the same fields into a NumPy record. Places count clockwise from the seat itself,
over the players still in, and suits are numbered as `suit_order` lists them.
"""

from functools import cache, lru_cache
from itertools import accumulate
from types import SimpleNamespace
from typing import Any

import numpy as np

from bluffhouse.games.dice.compiled.records import BIDS, CALLS, SEATS, SUITS
from bluffhouse.games.dice.encoding import dice_encoding
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import MOST_SURPLUS
from bluffhouse.games.dice.rules.moves import CHALLENGE, Reveal, Suit
from bluffhouse.games.dice.rules.probability import pooled, spread
from bluffhouse.games.dice.rules.rule_set import RuleSet, Target

Situation = Any

HOUSE_FLAGS, OPTION_ENTRIES = 9, 12
HOUSE = HOUSE_FLAGS + OPTION_ENTRIES
TAIL = MOST_SURPLUS + 2

SITUATION = np.dtype(
    [
        *[(name, np.int64) for name in ("suits", "players", "total", "hidden", "mode", "stake")],
        *[(name, np.int64) for name in ("on_turn", "must_raise", "may_reveal", "made")],
        ("house", np.float32, HOUSE),
        ("tails", np.float32, 2 * TAIL),
        ("may_call", np.int64, len(CALLS)),
        # By place.
        *[(name, np.int64, SEATS) for name in ("scores", "dice", "in_cup")],
        # By suit: whether a face is wild for it, and the counts that may be bid on it.
        *[(name, np.int64, SUITS) for name in ("wild", "low", "high")],
        # The cup's dice of its face; what the cup, the seat's open dice and all open dice count.
        *[(name, np.int64, SUITS) for name in ("own", "held", "own_shown", "shown")],
        # By bid, oldest first.
        *[(name, np.int64, BIDS) for name in ("bid_counts", "bid_suits", "bid_places")],
    ],
    align=True,
)


@cache
def suit_order(rules: type[RuleSet]) -> tuple[Suit, ...]:
    """Five plain faces, then the face that can be wild, then any pure suits. What a network has
    learnt of one game then carries over to another."""
    return tuple(sorted(rules.SUITS, key=lambda suit: (suit.zhai, suit.face == rules.WILD)))


@lru_cache(maxsize=256)
def house(rules: RuleSet) -> list[float]:
    """What the rules do, in terms that all the games share, and then the game's own options."""
    too_high, exact = rules.payout(CHALLENGE, -2), rules.payout(CHALLENGE, 0)
    capped, encoding = rules.most_held < rules.MOST_DICE, dice_encoding(rules.GAME)
    options = zip(encoding.encode_options(rules), encoding.high.tolist(), strict=False)
    entries = [value / most for value, most in options]
    assert len(entries) <= OPTION_ENTRIES
    return [
        capped * rules.dice / 5,
        too_high.bidder == -1,
        exact.bidder > 0,
        not (exact.bidder or exact.others),
        rules.reveals,
        bool(rules.interruptions),
        exact.bidder_opens,
        too_high.bidder_opens,
        capped,
        *entries,
        *[0] * (OPTION_ENTRIES - len(entries)),
    ]


@lru_cache(maxsize=4096)
def tails(rules: RuleSet, hidden: int) -> list[float]:
    """The chances that hidden dice count at least 0, 1, 2…: with no wild face, then with one."""
    # Where it matters how the dice are shared out, every cup is full.
    sizes = pooled(rules, (rules.dice,) * (hidden // rules.dice) + (hidden % rules.dice,))
    rows = [(*spread(rules, sizes, target), *[0.0] * TAIL) for target in (Target(2), Target(2, 1))]
    return [chance for row in rows for chance in [*accumulate(row[::-1])][::-1][:TAIL]]


def situation(view: View) -> Situation:
    seat, rules, sizes = view.seat, view.options, view.sizes
    assert seat is not None
    seats = [other for other in (*range(seat, len(sizes)), *range(seat)) if sizes[other]]
    in_cup = [sizes[other] - len(view.shown[other]) for other in seats]
    suits, shown = suit_order(type(rules)), sum(view.shown, ())
    targets = [rules.target(view.mode, suit) for suit in suits]
    counts = [rules.next_counts(view.bidding, view.bid, suit) for suit in suits]
    on_turn = seat in view.to_move
    calls = view.legal if view.stake > 1 or not on_turn else ()
    if on_turn and view.stake == 1 and view.bids and not view.must_raise:
        calls = rules.calls
    return SimpleNamespace(
        suits=len(suits),
        players=len(seats),
        total=sum(sizes),
        hidden=sum(in_cup[1:]),
        mode=view.mode,
        stake=view.stake,
        on_turn=on_turn,
        must_raise=view.must_raise,
        may_reveal=isinstance(view.legal[-1], Reveal),
        made=len(view.bids),
        house=house(rules),
        tails=tails(rules, sum(in_cup[1:])),
        may_call=[call in calls if call else not on_turn for call in CALLS],
        scores=[view.scores[other] for other in seats],
        dice=[sizes[other] for other in seats],
        in_cup=in_cup,
        wild=[target.wild > 0 for target in targets],
        low=[run.start for run in counts],
        high=[run.stop - 1 for run in counts],
        own=[view.cup.count(suit.face) for suit in suits],
        held=[rules.count(view.cup, target) for target in targets],
        own_shown=[target.matches(view.shown[seat]) for target in targets],
        shown=[target.matches(shown) for target in targets],
        bid_counts=[bid.count for _, bid in view.bids],
        bid_suits=[suits.index(bid.suit) for _, bid in view.bids],
        bid_places=[seats.index(bidder) for bidder, _ in view.bids],
    )
