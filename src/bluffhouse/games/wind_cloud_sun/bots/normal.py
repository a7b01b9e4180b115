"""A sound player: values prices and clovers, and mixes its weather."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from bluffhouse.games.wind_cloud_sun.bots import weather, worth
from bluffhouse.games.wind_cloud_sun.bots.worth import Position
from bluffhouse.games.wind_cloud_sun.engine import moves
from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS
from bluffhouse.games.wind_cloud_sun.engine.goods import without
from bluffhouse.games.wind_cloud_sun.engine.moves import Move
from bluffhouse.games.wind_cloud_sun.engine.payouts import WAGE_FROM, pays, split_sale, taxed, wage
from bluffhouse.games.wind_cloud_sun.engine.view import View

RIVAL_COIN = 0.35  # what a rival's coin costs, in its own
TIE_NOISE = 0.01  # breaks ties


class NormalBot:
    def __init__(self, seed: int | None = None) -> None:
        self.rng = Random(seed)

    def choose(self, view: View) -> Move | None:
        if view.seat is None or not view.legal:
            return None
        if view.acting is None:
            return weather.choose(view, view.seat, self.rng)
        return best_move(view, view.acting, view.legal, self.rng)


def best_move(position: Position, number: int, legal: Sequence[Move], rng: Random) -> Move:
    """The choice of the acting seat, in any phase but the weather."""
    if len(legal) == 1:
        return legal[0]
    value = (VALUES if number < position.players else NPC_VALUES)[position.phase]
    return max(legal, key=lambda move: value(position, number, move) + TIE_NOISE * rng.random())


def _stash(position: Position, number: int, move: moves.Stash) -> float:
    # The best card is there for its own next draw, and the worst is likely to go to a rival.
    kept, *returned = map(worth.clovers(position.options).__getitem__, move.cards)
    return kept - (RIVAL_COIN * returned[0] if returned else 0)


def _draw(position: Position, number: int, move: moves.Draw) -> float:
    clovers = worth.clovers(position.options)
    if move.place is None:
        return clovers[None]
    card = position.stash[move.place]
    if card.by == number:
        return clovers[card.special]
    return clovers[None] + (0.0 if card.by is None else 0.3)  # another farmer's best of three


def _sell(position: Position, number: int, move: Move) -> float:
    goods = move.goods if isinstance(move, moves.Sell) else ()
    plants = tuple([good for good in goods if good in PLANTS])
    left = without(position.seats[number].plants, plants)
    value = pays(position, move) + worth.value_after_sales(
        position, number, left, len(plants), len(plants)
    )
    for token in goods[len(plants) :]:
        value -= worth.token(position, token)
    return value + 0.1 * len(plants)  # a coin now is safer than an estimate


def _offer(position: Position, number: int, move: Move) -> float:
    seat = position.seats[number]
    if not isinstance(move, moves.Offer):
        return worth.value_after_sales(position, number, seat.plants, seat.sold_at_home, seat.sold)
    left = without(seat.plants, (move.plant,))
    value = worth.value_after_sales(position, number, left, seat.sold_at_home, seat.sold + 1)
    gain, fee = split_sale(position, move)
    if move.host < position.players:
        value -= RIVAL_COIN * fee + 0.002 * (position.seats[move.host].coins - seat.coins)
    return value + gain


def _answer(position: Position, number: int, move: Move) -> float:
    offer, seller = position.offer, position.seller
    if not isinstance(move, moves.Accept) or offer is None or seller is None:
        return 0
    gain, fee = _at_full_price(position, offer)
    return fee if seller >= position.players else fee - RIVAL_COIN * gain


def _at_full_price(position: Position, offer: moves.Offer) -> tuple[int, int]:
    """The seller's gain and the host's fee, supposing that the bank can pay."""
    price = position.seats[offer.host].price(offer.plant)
    fee = min(position.options.fee, price)
    return price - fee, fee


def _use(position: Position, number: int, move: moves.Use) -> float:
    value = pays(position, move) + RIVAL_COIN * len(taxed(position, number, move))
    if len(move.plants) < len(position.seats[number].plants):
        value += worth.KEPT_PLANT - 2 * TIE_NOISE
    if worth.is_last_round(position):
        return value
    return value - worth.clovers(position.options)[move.special]


def _keep(position: Position, number: int, move: moves.Keep) -> float:
    markets = position.options.markets
    return sum([market.price(move.plant) for market in markets]) / len(markets)


def _wage(position: Position, number: int, coins: int) -> float:
    """The farmer's wage, if the NPC gains these coins, with a little for getting nearer to it."""
    npc = position.seats[number]
    up = npc.coins - npc.opening_coins + coins
    return wage(position, up) if up >= WAGE_FROM else 0.3 * up * wage(position, WAGE_FROM)


def _npc_sell(position: Position, number: int, move: Move) -> float:
    sold = len(move.goods) if isinstance(move, moves.Sell) else 0
    # What it does not need for the wage may yet bring the farmer a fee.
    return _wage(position, number, pays(position, move)) - 0.1 * sold


def _npc_offer(position: Position, number: int, move: Move) -> float:
    value = _wage(position, number, pays(position, move))
    if isinstance(move, moves.Offer):
        _, fee = split_sale(position, move)
        value += fee if move.host == position.farmer else -RIVAL_COIN * fee
    return value


def _npc_answer(position: Position, number: int, move: Move) -> float:
    value = _wage(position, number, pays(position, move))
    if isinstance(move, moves.Accept) and position.offer:
        net, _ = _at_full_price(position, position.offer)
        value += net + 0.1 if position.seller == position.farmer else -RIVAL_COIN * (net + 0.1)
    return value


def _npc_use(position: Position, number: int, move: moves.Use) -> float:
    payers = taxed(position, number, move)
    taxes = sum(-1 if payer == position.farmer else RIVAL_COIN for payer in payers)
    return _wage(position, number, pays(position, move)) + taxes


Valuer = Callable[[Position, int, Any], float]
VALUES: dict[str, Valuer] = {
    "stash": _stash,
    "harvest": _draw,
    "balance": _draw,
    "sell": _sell,
    "offer": _offer,
    "answer": _answer,
    "clover": _use,
    "keep": _keep,
}
# The farmer decides for the NPC, and for the farmer's own good.
NPC_VALUES: dict[str, Valuer] = {
    "sell": _npc_sell,
    "offer": _npc_offer,
    "answer": _npc_answer,
    "clover": _npc_use,
    "keep": _keep,
}
