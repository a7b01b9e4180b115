"""Why a move is not allowed. A reason rests only on what the deciding player may see."""

from collections import Counter
from typing import Any

from bluffhouse.core.errors import IllegalMove
from bluffhouse.games.wind_cloud_sun.engine import choices, moves
from bluffhouse.games.wind_cloud_sun.engine.components import SEATS, TOKENS
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE, Seat, State


def why_not(state: State, seat: int, move: Move) -> IllegalMove:
    """The reason against a move that is not legal for the acting seat."""
    match state.phase, move:
        case "stash", moves.Stash():
            return _refusal("stash-cards", cards=state.deck[:3])
        case "weather", moves.Weather():
            return _weather(state.seats[seat], seat, move)
        case "harvest" | "balance", moves.Draw(place=None):
            return _refusal("deck-is-empty")
        case "harvest" | "balance", moves.Draw():
            return _refusal("stash-place", last=len(state.stash) - 1)
        case "sell", moves.Sell():
            return _sell(state.seats[seat], move)
        case "offer", moves.Offer():
            return _offer(state, seat, move)
        case "clover", moves.Use():
            return _use(state, seat, move)
        case "clover", moves.Pass():
            return _refusal("must-use")
        case "keep", moves.Keep():
            return _refusal("not-held", good=move.plant)
    return _refusal("wrong-phase", phase=state.phase)


def _refusal(reason: str, **args: Any) -> IllegalMove:
    return IllegalMove(f"wind-cloud-sun.{reason}", **args)


def _lacking(seat: Seat, wanted: tuple[str, ...]) -> IllegalMove | None:
    held = Counter(seat.plants) + Counter(triangle=seat.triangles, x=seat.xs)
    for good in Counter(wanted) - held:
        return _refusal("too-few" if held[good] else "not-held", good=good, count=held[good])
    return None


def _weather(seat: Seat, number: int, move: moves.Weather) -> IllegalMove:
    if len(set(move.cards)) == 3:
        last = seat.last_weather or ()
        for card, before, rival in zip(move.cards, last, CLOCKWISE[number][1:], strict=False):
            if card == before:
                return _refusal("weather-repeats", card=card, rival=rival)
    return _refusal("weather-differs")


def _sell(seat: Seat, move: moves.Sell) -> IllegalMove:
    if refusal := _lacking(seat, move.goods):
        return refusal
    for good in move.goods:
        if not seat.price(good):
            return _refusal("needs-bazaar" if good in TOKENS else "worthless", good=good)
    return _refusal("one-plant")


def _away(state: State, seller: int, plant: str, host: int) -> IllegalMove | None:
    if host == seller or host not in range(SEATS):
        return _refusal("other-market", hosts=sorted(CLOCKWISE[seller][1:]))
    if not state.seats[host].price(plant):
        return _refusal("worthless-there", good=plant, host=host)
    return None


def _offer(state: State, seller: int, move: moves.Offer) -> IllegalMove:
    refusal = _lacking(state.seats[seller], (move.plant,))
    if refusal := refusal or _away(state, seller, move.plant, move.host):
        return refusal
    if move.host in state.asked:
        return _refusal("asked-already", host=move.host)
    return _refusal("sold-there", good=move.plant, host=move.host)


def _use(state: State, number: int, move: moves.Use) -> IllegalMove:
    seat = state.seats[number]
    held = [clover for clover in seat.clovers if clover.special == move.special]
    if not any(clover.ready for clover in held):
        return _refusal("not-ready" if held else "no-such-clover", special=move.special)
    if move.basic:
        return _refusal("no-basic")
    if refusal := _lacking(seat, move.plants):
        return refusal
    if move.special == "port":
        if not move.plants:
            return _refusal("port-needs-plant")
        return _refusal("port-limit", most=choices.PORT_LIMIT, sold=seat.sold_at_home)
    if move.special == "black":
        return _refusal("black-limit", most=choices.BLACK_MARKET_LIMIT)
    for plant, host in zip(move.plants, move.hosts, strict=False):
        if refusal := _away(state, number, plant, host):
            return refusal
    return _refusal("free-limit")
