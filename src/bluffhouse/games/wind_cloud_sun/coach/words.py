"""Reasons, and what a player could see, as messages."""

from collections.abc import Sequence
from typing import Any

from bluffhouse.coach.protocol import Decision
from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.engine import moves
from bluffhouse.games.wind_cloud_sun.engine.components import GROWS, PLANTS, SEATS
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.presenting import describe
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View


def _say(key: str, **args: object) -> Message:
    return Message(f"coach.market.{key}", args)


def facts(view: View) -> dict[str, Any]:
    """None: the view already says what each move pays."""
    return {}


def summarise(decisions: Sequence[Decision]) -> tuple[dict[str, int], list[Message]]:
    """Nothing: the final score is already told item by item."""
    return {}, []


def why(view: View, move: Move) -> Message:
    coins = view.pays(move)
    match move:
        case moves.Weather():
            return _why_weather(view, move)
        case moves.Sell() | moves.Use() | moves.Offer() | moves.Pass():
            most = max(map(view.pays, view.legal))
            if coins < most:
                return _say("why-less", coins=coins, most=most)
            if not coins:
                return _say("why-nothing")
            return _say("why-offer" if isinstance(move, moves.Offer) else "why-most", coins=coins)
        case moves.Accept() | moves.Refuse():
            return _say(
                f"why-{move.kind}",
                seat=view.seller,
                gain=_sellers_gain(view),
                fee=view.pays(moves.ACCEPT),
            )
        case moves.Draw(place=int(place)) if special := view.stash[place].special:
            return _say("why-draw-known", special=special)
        case moves.Stash(cards=[kept, *_]):
            return _say("why-stash", special=kept)
    return _say(f"why-{move.kind}")


def _why_weather(view: View, move: moves.Weather) -> Message:
    assert view.seat is not None
    own = view.seats[view.seat]
    if own.last_weather is None:
        return _say("why-first-weather")
    prices = {card: own.price(GROWS[card]) for card in move.cards}
    card = max(prices, key=prices.__getitem__)
    if prices[card] == min(prices.values()):
        return _say("why-weather")
    rival = (view.seat + 1 + move.cards.index(card)) % SEATS
    return _say("why-weather-plant", card=card, plant=GROWS[card], rival=rival)


def _sellers_gain(view: View) -> int:
    assert view.offer is not None
    return view.pays(view.offer)


def knew(view: View, move: Move, better: Move) -> list[Message]:
    assert view.seat is not None
    number = view.seat if view.acting is None else view.acting
    seat = view.seats[number]
    lines = [] if number == view.seat else [_say("knew-npc", seat=number)]
    rivals = [coins for other, coins in enumerate(view.scores) if other != view.seat]
    lines.append(_say("knew-coins", coins=view.scores[view.seat], most=max(rivals)))
    lines.append(_say("knew-market", **{plant: seat.price(plant) for plant in PLANTS}))
    if goods := [*seat.plants, *["triangle"] * seat.triangles, *["x"] * seat.xs]:
        lines.append(_say("knew-goods", goods=goods))
    if view.phase == "clover":
        lines.append(_say("knew-clovers", specials=[clover.special for clover in seat.clovers]))
    if view.phase == "weather":
        order = _say("knew-order", rivals=CLOCKWISE[number][1:])
        return [*lines, order, *_barred(view, number)]
    if view.offer is not None and view.phase == "answer":
        offer = {"plant": view.offer.plant, "gain": _sellers_gain(view)}
        lines.append(_say("knew-offer", seat=view.seller, **offer))
    paying = [choice for choice in (move, better) if view.pays(choice)]
    return lines + [_say("knew-pays", move=describe(m), coins=view.pays(m)) for m in paying]


def _barred(view: View, number: int) -> list[Message]:
    """The card that each rival played against this seat last round, and so may not play again."""
    barred = [
        _say("barred", seat=rival, card=last[(number - rival) % SEATS - 1])
        for rival in range(view.players)
        if rival != number and (last := view.seats[rival].last_weather)
    ]
    return [_say("knew-barred", barred=barred)] if barred else []
