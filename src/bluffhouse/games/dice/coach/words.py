"""Reasons, what a player could see, and a player's bluffs and challenges, as messages."""

from collections.abc import Sequence

from bluffhouse.coach.protocol import Decision, percent
from bluffhouse.core.messages import Message
from bluffhouse.games.dice.coach.odds import chance_exact, chance_true, in_sight
from bluffhouse.games.liars_dice.moves import CALZA, CHALLENGE, Bid, Move, Reveal
from bluffhouse.games.liars_dice.track import matching
from bluffhouse.games.liars_dice.view import View


def _say(key: str, **args: object) -> Message:
    return Message(f"coach.dice.{key}", args)


def _name(bid: Bid) -> Message:
    return _say("bid", count=bid.count, face=bid.face)


def why(view: View, move: Move | None) -> Message:
    if isinstance(move, Reveal):
        return _say("why-reveal" if len(move.dice) < len(view.cup) else "why-reveal-all")
    bid = move if isinstance(move, Bid) else view.bid
    assert bid is not None
    if move is None or move == CALZA:
        exactly = percent(chance_exact(bid, *in_sight(view)))
        return _say("why-calza" if move else "why-no-calza", bid=_name(bid), chance=exactly)
    chance = chance_true(bid, *in_sight(view))
    if move == CHALLENGE:
        key = "why-challenge" if chance < 0.5 else "why-challenge-anyway"
    elif chance >= 0.5:
        key = "why-likely"
    elif any(said.face == bid.face for seat, said in view.bids if seat != view.seat):
        key = "why-follow"
    else:
        key = "why-bold" if matching(view.cup, bid.face) else "why-bluff"
    return _say(key, bid=_name(bid), chance=percent(chance))


def knew(view: View, move: Move, better: Move | None) -> list[Message]:
    dice, seen = in_sight(view)
    lines = [_say("knew-cup" if view.cup else "knew-no-cup", cup=view.cup, dice=dice)]
    if shown := sorted(sum(view.shown, ())):
        lines.append(_say("knew-shown", shown=shown))
    if view.bid is not None:
        key, measure = ("calza", chance_exact) if move == CALZA else ("standing", chance_true)
        chance = percent(measure(view.bid, dice, seen))
        lines.append(_say(f"knew-{key}", seat=view.bidder, bid=_name(view.bid), chance=chance))
    for bid in (move, better):
        if isinstance(bid, Bid):
            chance = percent(chance_true(bid, dice, seen))
            lines.append(_say("knew-bid", bid=_name(bid), chance=chance))
    return lines


def summarise(decisions: Sequence[Decision]) -> tuple[dict[str, int], list[Message]]:
    names = ("bids", "bluffs", "challenges", "challenges_won", "calzas", "calzas_won")
    stats = dict.fromkeys(names, 0)
    for decision in decisions:
        move, showdown = decision.move, decision.after.showdown
        if isinstance(move, Bid):
            stats["bids"] += 1
            stats["bluffs"] += chance_true(move, *in_sight(decision.view)) < 0.5
        elif move == CHALLENGE:
            stats["challenges"] += 1
            stats["challenges_won"] += showdown.found < showdown.bid.count
        elif move == CALZA:
            stats["calzas"] += 1
            stats["calzas_won"] += showdown.found == showdown.bid.count
    lines = [
        _say(kind if stats[kind] else f"no-{kind}", **stats) for kind in ("bids", "challenges")
    ]
    if stats["calzas"]:
        lines.append(_say("calzas", **stats))
    return stats, lines
