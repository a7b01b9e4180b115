"""The baseline that trusts its own dice and nothing else."""

from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import ACCEPT, CHALLENGE, CONCEDE, Bid, Move
from bluffhouse.games.dice.rules.probability import pooled, ways_of


class OddsBot:
    """Makes the likeliest raise, unless the standing bid is more likely false than that is true.

    It makes no other call, but accepts a double if it would win more than one time in four.
    """

    def __init__(self, seed: int | None = None) -> None:
        """It makes no random choice."""

    def choose(self, view: View) -> Move | None:
        if view.seat is None or view.seat not in view.to_move:
            return None
        rules, standing = view.options, view.bid
        shown = view.shown[view.seat]
        others = pooled(rules, [n for seat, n in enumerate(view.sizes) if seat != view.seat])
        targets = rules.targets[view.mode]
        # Whole numbers of rolls, so that ties are exact.
        rolls = ways_of(rules, others, targets[rules.SUITS[0]], 0)

        def true_in(bid: Bid) -> int:
            target = targets[bid.suit]
            return ways_of(rules, others, target, bid.count - rules.count(view.cup, target, shown))

        if standing and view.stake > 1:
            wins = true_in(standing) if view.seat == view.bidder else rolls - true_in(standing)
            return ACCEPT if 4 * wins > rolls else CONCEDE
        best = max(rules.lowest_bids(view.bidding, standing), key=true_in, default=None)
        if best is None:
            return CHALLENGE
        if standing and not view.must_raise and rolls - true_in(standing) > true_in(best):
            return CHALLENGE
        return best
