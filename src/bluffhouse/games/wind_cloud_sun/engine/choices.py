"""The legal moves of each phase. An empty answer means that the seat is not asked."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations, permutations, product

from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS, SEATS, WEATHER, Market
from bluffhouse.games.wind_cloud_sun.engine.moves import (
    PASS,
    Draw,
    Keep,
    Move,
    Offer,
    Sell,
    Stash,
    Use,
    Weather,
)
from bluffhouse.games.wind_cloud_sun.engine.state import Seat, State

PORT_LIMIT = 2
BLACK_MARKET_LIMIT = 3

_OFFERS = {plant: [Offer(plant, host) for host in range(SEATS)] for plant in PLANTS}


@cache
def stashes(top: tuple[str, ...]) -> tuple[Stash, ...]:
    return tuple(map(Stash, dict.fromkeys(permutations(top))))


@cache
def weathers(last: tuple[str, ...] | None) -> tuple[Weather, ...]:
    return tuple(
        Weather(cards)
        for cards in permutations(WEATHER)
        if last is None or all(card != before for card, before in zip(cards, last, strict=True))
    )


@cache
def draws(deck_has_card: bool, stash: int) -> tuple[Draw, ...]:
    from_stash = tuple(map(Draw, range(stash)))
    return (Draw(None), *from_stash) if deck_has_card else from_stash


@lru_cache(maxsize=8192)
def sales(market: Market, plants: tuple[str, ...], triangles: int, xs: int) -> tuple[Move, ...]:
    held = plants + ("triangle",) * triangles + ("x",) * xs
    goods = tuple(good for good in held if market.price(good))
    lots = _lots(goods, 1, len(goods) if market.bazaar else 1)
    return (*map(Sell, lots), PASS) if lots else ()


def offers(state: State, seller: int) -> tuple[Move, ...]:
    found = [
        _OFFERS[plant][number]
        for plant in dict.fromkeys(state.seats[seller].plants)
        for number, host in enumerate(state.seats)
        if number != seller
        and number not in state.asked
        and plant not in host.bought
        and host.price(plant)
    ]
    return (*found, PASS) if found else ()


def uses(state: State, number: int) -> tuple[Move, ...]:
    seat = state.seats[number]
    ready = dict.fromkeys([c.special for c in seat.clovers if c.ready and c.special])
    if not ready:
        return ()
    found = [Use(special, True) for special in ready] if may_use_basic(seat) else []
    for special in ready:
        if special == "port":
            found += _sell_with("port", seat.plants, 1, PORT_LIMIT - seat.sold_at_home)
        elif special == "black":
            found += _sell_with("black", seat.plants, 0, BLACK_MARKET_LIMIT)
        elif special == "free":
            found += _free_trades(state, number)
        elif special in ("big", "tax"):
            found.append(Use(special))
    return tuple(found) or (PASS,)


def may_use_basic(seat: Seat) -> bool:
    return not seat.won or not all(map(seat.price, seat.won))


@cache
def keeps(plants: tuple[str, ...]) -> tuple[Keep, ...]:
    kinds = dict.fromkeys(plants)
    return tuple(map(Keep, kinds)) if len(kinds) > 1 else ()


def _lots(goods: tuple[str, ...], fewest: int, most: int) -> list[tuple[str, ...]]:
    sizes = range(fewest, most + 1)
    return list(dict.fromkeys(lot for size in sizes for lot in combinations(goods, size)))


@cache
def _sell_with(special: str, plants: tuple[str, ...], fewest: int, most: int) -> tuple[Use, ...]:
    return tuple(Use(special, plants=lot) for lot in _lots(plants, fewest, most))


def _free_trades(state: State, seller: int) -> Iterator[Use]:
    held = state.seats[seller].plants
    kinds = dict.fromkeys(held)
    hosts = [host for host in range(SEATS) if host != seller]
    wanted = [("", *filter(state.seats[host].price, kinds)) for host in hosts]
    for picks in product(*wanted):
        if all(picks.count(plant) <= held.count(plant) for plant in kinds):
            where = tuple([host for host, plant in zip(hosts, picks, strict=True) if plant])
            yield Use("free", False, tuple(filter(None, picks)), where)
