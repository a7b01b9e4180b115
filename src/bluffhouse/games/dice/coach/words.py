"""Reasons, what a player could see, and a player's bluffs and calls, as messages."""

from collections import Counter
from collections.abc import Sequence

from bluffhouse.core.coaching import Decision, percent
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import (
    ACCEPT,
    CALZA,
    CHALLENGE,
    CONCEDE,
    DOUBLE,
    REDOUBLE,
    SPOT_ON,
    Bid,
    Call,
    Dice,
    Move,
    Reveal,
)

CLEAR = 0.05  # a difference between two chances that a reader would want explained


def _say(key: str, **args: object) -> Message:
    return Message(f"coach.dice.{key}", args)


def plain_chance(view: View, move: Move | None) -> float | None:
    """The chance that a move is right, by the dice in sight alone. A reveal has none."""
    sight = Sight.of(view)
    if isinstance(move, Bid | Reveal):
        return sight.chance_true(move) if isinstance(move, Bid) else None
    bidder, bid = view.bids[-1]
    if move in (CALZA, SPOT_ON):
        return sight.chance_exact(bid)
    if move is None and CALZA in view.legal:
        return 1 - sight.chance_exact(bid)
    wins = sight.chance_true(bid) if view.seat == bidder else 1 - sight.chance_true(bid)
    return 1 - wins if move in (None, CONCEDE) else wins


def _rivals_bids(view: View) -> list[Bid]:
    return [bid for seat, bid in view.bids if seat != view.seat]


def why(view: View, move: Move | None) -> Message:
    """What to do, and the reason."""
    rules, sight = view.options, Sight.of(view)
    do = {} if move is None else {"move": load_game(rules.GAME).describe(move)}
    if isinstance(move, Reveal):
        return _say("why-reveal" if len(move.dice) < len(view.cup) else "why-reveal-all", **do)
    bid = move if isinstance(move, Bid) else view.bids[-1][1]
    exactly = move in (CALZA, SPOT_ON) or (move is None and CALZA in view.legal)
    chance = (sight.chance_exact if exactly else sight.chance_true)(bid)
    if isinstance(move, Bid):
        key = _why_bid(view, sight, move)
    elif move is None:
        key = "no-calza" if exactly else "no-jump"
    else:
        key = "exact" if exactly else _why_call(view, move)
    return _say(f"why-{key}", **do, bid=rules.name(bid), chance=percent(chance))


def _why_bid(view: View, sight: Sight, bid: Bid) -> str:
    chance = sight.chance_true(bid)
    if chance >= 0.5:
        return "likely"
    if chance and any(said.face == bid.face for said in _rivals_bids(view)):
        return "follow"
    if CHALLENGE in view.legal and 1 - sight.chance_true(view.bids[-1][1]) > chance + CLEAR:
        return "trust"
    holds = view.options.count(view.cup, view.options.target(view.mode, bid.suit))
    return "bold" if holds and chance else "bluff"


def _why_call(view: View, call: Call) -> str:
    right = plain_chance(view, call) or 0
    if call in (DOUBLE, REDOUBLE, ACCEPT) and view.scores[view.seat or 0] <= max(
        view.stake // 2, 1
    ):
        return "last-life"
    if call == CONCEDE:
        return "concede" if right >= 0.5 else "concede-anyway"
    if call == ACCEPT:
        return "accept"
    if call == CHALLENGE:
        return "challenge" if right > 0.5 else "challenge-anyway"
    return "double" if right > 0.5 else "double-anyway"


def knew(view: View, move: Move, better: Move | None) -> list[Message]:
    rules, sight, dice = view.options, Sight.of(view), view.bidding.dice

    def named(faces: Dice) -> Message:
        return Message(f"{rules.GAME}.dice", {"dice": sorted(faces)})

    lines = [_say("knew-cup" if view.cup else "knew-no-cup", cup=named(view.cup), dice=dice)]
    if sight.shown:
        lines.append(_say("knew-shown", shown=named(sight.shown)))
    if view.mode:
        lines.append(_say("knew-no-wilds"))
    if bid := view.bid:
        exactly = move in (CALZA, SPOT_ON) or better in (CALZA, SPOT_ON)
        chance = percent((sight.chance_exact if exactly else sight.chance_true)(bid))
        key = "knew-calza" if exactly else "knew-standing"
        lines.append(_say(key, seat=view.bidder, bid=rules.name(bid), chance=chance))
    for other in (move, better):
        if isinstance(other, Bid):
            chance = percent(sight.chance_true(other))
            lines.append(_say("knew-bid", bid=rules.name(other), chance=chance))
    return [*lines, *_despite_the_odds(view, move, better)]


def _despite_the_odds(view: View, move: Move, better: Move | None) -> list[Message]:
    """Why the advice is `better`, if by the dice alone the move that was made looks the sounder."""
    made, advised = plain_chance(view, move), plain_chance(view, better)
    if made is None or advised is None or advised >= made:
        return []
    if view.stake > 1:
        return [_say("knew-stakes")]
    earlier = _rivals_bids(view)
    if isinstance(move, Bid) and isinstance(better, Bid):
        # Between two bids on one face, or on faces that nobody named, those bids settle nothing.
        faces = {bid.face for bid in earlier}
        if move.face == better.face or not faces & {move.face, better.face}:
            return [_say("knew-bolder")]
    return [_say("knew-earlier-bids", bids=[view.options.name(bid) for bid in earlier[-3:]])]


def summarise(decisions: Sequence[Decision]) -> tuple[dict[str, int], list[Message]]:
    names = ("bids", "bluffs", "challenges", "challenges_won", "calzas", "calzas_won")
    stats = Counter(dict.fromkeys(names, 0))
    for decision in decisions:
        move, showdown = decision.move, decision.after.showdown
        if isinstance(move, Bid):
            stats["bids"] += 1
            stats["bluffs"] += Sight.of(decision.view).chance_true(move) < 0.5
        elif move in (CHALLENGE, CALZA, SPOT_ON):
            calls = f"{move}s".replace("-", "_")
            stats[calls] += 1
            stats[f"{calls}_won"] += showdown.verdict == ("fewer" if move == CHALLENGE else "exact")
        elif move in (DOUBLE, REDOUBLE):
            stats["doubles"] += 1
    kinds = ["bids" if stats["bids"] else "no-bids"]
    kinds += [kind for kind in ("challenges", "calzas", "spot_ons", "doubles") if stats[kind]]
    if not (stats["challenges"] or stats["doubles"]):
        kinds.insert(1, "no-challenges")
    return dict(stats), [_say(kind.replace("_", "-"), **stats) for kind in kinds]
