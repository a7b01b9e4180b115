"""Exact chances from the dice that one player can see, taking nothing from the bidding."""

from functools import lru_cache
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.games.dice.bots.probability import at_least, spread
from bluffhouse.games.liars_dice.moves import BOX, FACES, STAR, Bid, Dice, spell
from bluffhouse.games.liars_dice.parsing import read_dice, read_move
from bluffhouse.games.liars_dice.track import matching, raises, track
from bluffhouse.games.liars_dice.view import View


def chance_true(bid: Bid, dice: int, seen: Dice) -> float:
    return at_least(bid.count - matching(seen, bid.face), dice - len(seen), bid.face)


def chance_exact(bid: Bid, dice: int, seen: Dice) -> float:
    needed, chances = bid.count - matching(seen, bid.face), spread(dice - len(seen), bid.face)
    return chances[needed] if 0 <= needed < len(chances) else 0.0


def in_sight(view: View) -> tuple[int, Dice]:
    """The number of dice in play, and those of them that the seat can see."""
    return sum(view.scores), tuple(sorted(sum(view.shown, view.cup)))


def facts(view: View) -> dict[str, Any]:
    if view.seat is None or not view.to_move or not view.scores[view.seat]:
        return {}
    return {"chances": dict(_chances(*in_sight(view)))}


@lru_cache(maxsize=4096)  # a seat is sent the same ones at every bid of a round
def _chances(dice: int, seen: Dice) -> dict[str, float]:
    return {_spell(bid): _rounded(chance_true(bid, dice, seen)) for bid in track(dice)}


def _rounded(chance: float) -> float:
    """Short, but 0 or 1 only when the dice settle it."""
    return min(max(round(chance, 4), 0.0001), 0.9999) if 0 < chance < 1 else chance


def _spell(bid: Bid) -> str:
    return str(bid).removeprefix("bid ")


def read_bid(text: str) -> Bid:
    try:
        bid = read_move(text)
    except BluffhouseError as error:
        if error.reason != "liars-dice.unreadable":
            raise
        bid = None
    if not isinstance(bid, Bid):
        raise BluffhouseError("coach.odds.not-a-bid", text=excerpt(text))
    return bid


def odds(text: str, dice: int, mine: str = "") -> dict[str, Any]:
    """For a table of real dice: the chances of a bid, and of the lowest raise on each face."""
    bid, seen = read_bid(text), read_dice(mine)
    if not 1 <= dice <= BOX:
        raise BluffhouseError("coach.odds.dice", dice=excerpt(dice), most=BOX)
    if len(seen) > dice:
        raise BluffhouseError("coach.odds.too-many", mine=len(seen), dice=dice)
    if not 1 <= bid.count <= dice:
        raise BluffhouseError("liars-dice.count-range", dice=dice)
    held, unseen = matching(seen, bid.face), dice - len(seen)
    lowest = {other.face: other for other in reversed(raises(dice, bid))}
    return {
        "bid": _spell(bid),
        "dice": dice,
        "mine": spell(seen),
        "held": held,
        "expected": held + unseen / (6 if bid.face == STAR else 3),
        "chance": chance_true(bid, dice, seen),
        "exact": chance_exact(bid, dice, seen),
        "raises": {
            _spell(lowest[face]): chance_true(lowest[face], dice, seen)
            for face in FACES
            if face in lowest
        },
    }
