"""The baseline that trusts its own dice and nothing else."""

from bluffhouse.games.dice.bots.probability import ways_at_least
from bluffhouse.games.liars_dice.moves import CHALLENGE, Bid, Move
from bluffhouse.games.liars_dice.track import matching
from bluffhouse.games.liars_dice.view import View


class OddsBot:
    """Makes the likeliest raise, unless the standing bid is more likely false than that is true."""

    def __init__(self, seed: int | None = None) -> None:
        """It makes no random choice."""

    def choose(self, view: View) -> Move | None:
        if view.seat is None or view.seat not in view.to_move:
            return None
        mine = view.cup + view.shown[view.seat]
        others = sum(view.scores) - len(mine)

        def true_in(bid: Bid) -> int:
            # Whole numbers of rolls, so that ties are exact.
            return ways_at_least(bid.count - matching(mine, bid.face), others, bid.face)

        best = max(
            (move for move in view.legal if isinstance(move, Bid)), key=true_in, default=None
        )
        if best is None:
            return CHALLENGE
        if view.bid and not view.must_raise and 6**others - true_in(view.bid) > true_in(best):
            return CHALLENGE
        return best
