"""A hint in words: what to do, and why."""

from bluffhouse.core.messages import Message
from bluffhouse.games.wind_cloud_sun.bots import weather
from bluffhouse.games.wind_cloud_sun.bots.evaluation import special_premiums
from bluffhouse.games.wind_cloud_sun.bots.memory import remembered_top
from bluffhouse.games.wind_cloud_sun.coach.words import describe, words
from bluffhouse.games.wind_cloud_sun.engine import moves
from bluffhouse.games.wind_cloud_sun.engine.components import BEATS, GROWS, PLANTS, SEATS
from bluffhouse.games.wind_cloud_sun.engine.goods import without
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View

STRONG_PREMIUM = 0.3  # a special that is worth this many coins more than the average one


def why(view: View, move: Move) -> Message:
    return words("hint", move=describe(view, move), reason=_reason(view, move))


def _reason(view: View, move: Move) -> Message:
    match move:
        case moves.Weather():
            return _weather(view, move)
        case moves.Stash():
            return _stash(view, move)
        case moves.Draw():
            return _draw(view, move)
        case moves.Keep():
            return _keep(view, move)
        case moves.Accept() | moves.Refuse() if view.offer:
            amounts = {"gain": view.pays(view.offer), "fee": view.pays(moves.ACCEPT)}
            key = f"why-{move.kind}" if view.acting == view.seat else "why-npc-answer"
            return words(key, seat=view.seller, **amounts)
    return _earning(view, move)


def _weather(view: View, move: moves.Weather) -> Message:
    assert view.seat is not None
    own = view.seats[view.seat]
    if own.last_weather is None:
        return words("why-first-weather")
    chances = weather.chances(view, view.seat)
    if chances[view.legal.index(move)] < max(chances) / 2:
        return words("why-weather-surprise")
    # A card is safe if the rival played the one that beats it last round.
    safe = [
        (card, rival)
        for card, rival in zip(move.cards, CLOCKWISE[view.seat][1:], strict=True)
        if rival < view.players
        and (last := view.seats[rival].last_weather)
        and BEATS[last[(view.seat - rival) % SEATS - 1]] == card
    ]
    if not safe:
        return words("why-weather")
    card, rival = max(safe, key=lambda duel: own.price(GROWS[duel[0]]))
    return words("why-weather-safe", card=card, rival=rival, barred=BEATS[BEATS[card]])


def _stash(view: View, move: moves.Stash) -> Message:
    if view.round == view.options.rounds:
        return words("why-last-special")
    premiums = special_premiums(view.options)
    kept, best = move.cards[0], max(move.cards, key=premiums.__getitem__)
    if premiums[best] - premiums[kept] < STRONG_PREMIUM:
        return words("why-stash-best" if premiums[kept] >= STRONG_PREMIUM else "why-stash-any")
    return words("why-stash-top" if move.cards[1] == best else "why-stash-weak", special=best)


def _draw(view: View, move: moves.Draw) -> Message:
    if view.round == view.options.rounds:
        return words("why-last-special")
    if move.place is None:
        top = remembered_top(view)
        return words("why-draw-top", special=top) if top else words("why-draw")
    card = view.stash[move.place]
    if card.special:
        return words("why-draw-known")
    return words("why-draw" if card.by is None else "why-draw-chosen")


def _keep(view: View, move: moves.Keep) -> Message:
    held = [seat.market for seat in view.seats]
    free = [market for market in view.options.markets if market not in held]
    prices = {
        keep: sum([market.price(keep.plant) for market in free])
        for keep in view.legal
        if isinstance(keep, moves.Keep)
    }
    best = prices[move] == max(prices.values()) > min(prices.values())
    return words("why-keep-price" if best else "why-keep")


def _earning(view: View, move: Move) -> Message:
    """The reason for a sale, an offer, a clover's use, or passing them up."""
    assert view.acting is not None
    coins, most = view.pays(move), max(map(view.pays, view.legal))
    if view.acting != view.seat:
        return words("why-npc")
    if isinstance(move, moves.Offer):
        return words("why-offer" if coins else "why-offer-even", coins=coins)
    if coins == most:
        return words("why-most", coins=coins) if coins else words("why-nothing")
    seat = view.seats[view.acting]
    richest = max(view.legal, key=view.pays)
    if (
        isinstance(move, moves.Use)
        and isinstance(richest, moves.Use)
        and richest.special != move.special
    ):
        return words("why-less-clover", coins=coins, most=most, special=richest.special)
    held = seat.plants + ("triangle",) * seat.triangles + ("x",) * seat.xs
    spared = [good for good in without(held, _sold(move)) if good in _sold(richest)]
    if not spared:
        return words("why-less", coins=coins, most=most)
    key = "why-less-plant" if spared[0] in PLANTS else "why-less-token"
    return words(key, coins=coins, most=most, good=spared[0])


def _sold(move: Move) -> tuple[str, ...]:
    if isinstance(move, moves.Offer):
        return (move.plant,)
    if isinstance(move, moves.Sell):
        return move.goods
    return move.plants if isinstance(move, moves.Use) else ()
