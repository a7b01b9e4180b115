"""Whether a rival has so far bid just what their own dice favour, as the opened cups show."""

from functools import lru_cache

from bluffhouse.games.dice.bots.probability import at_least
from bluffhouse.games.liars_dice.moves import Bid, Dice
from bluffhouse.games.liars_dice.track import matching, raises
from bluffhouse.games.liars_dice.view import View

ENOUGH_BIDS = 3  # sound play, too, often makes one or two such bids running
SLACK = 0.03  # by which a candid bid's chance may fall short of the likeliest raise's


def is_candid(view: View, rival: int) -> bool:
    """One bluff, once it is shown, ends this for the game. It needs cups that are not re-rolled."""
    shown = dice = 0
    standing: Bid | None = None
    made: list[tuple[Bid | None, Bid]] = []
    for event in view.history:
        kind, args = event.key.rpartition(".")[2], event.args
        if kind == "round":
            dice, standing, made = args["dice"], None, []
        elif kind == "bid":
            bid = Bid(args["count"], args["face"])
            if args["seat"] == rival:
                made.append((standing, bid))
            standing = bid
        elif kind == "cup" and args["seat"] == rival:
            if not all(_is_likeliest(bid, over, args["dice"], dice) for over, bid in made):
                return False
            shown += len(made)
    return shown >= ENOUGH_BIDS


@lru_cache(maxsize=4096)
def _is_likeliest(bid: Bid, standing: Bid | None, cup: Dice, dice: int) -> bool:
    def chance(bid: Bid) -> float:
        return at_least(bid.count - matching(cup, bid.face), dice - len(cup), bid.face)

    return chance(bid) >= max(map(chance, raises(dice, standing))) - SLACK
