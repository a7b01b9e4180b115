"""What plants, tokens and clovers are worth in coins, roughly, before they are sold or used."""

from bluffhouse.games.wind_cloud_sun.engine.choices import (
    BLACK_MARKET_LIMIT,
    PORT_LIMIT,
    may_use_basic,
)
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, TOKEN_PRICE, clover_score
from bluffhouse.games.wind_cloud_sun.engine.payouts import (
    BASIC,
    BIG_MARKET_BONUS,
    BLACK_MARKET_PRICE,
    TAX_WHEN_EARNED,
)
from bluffhouse.games.wind_cloud_sun.engine.state import Seat, State
from bluffhouse.games.wind_cloud_sun.engine.view import View

# A bot's own view, or a sampled state in a rollout. Only what the acting seat may see is read.
Position = View | State

CLOVER = 2.3
SPECIALS = {
    "tax": 2.8,
    "big": 2.5,
    "port": 2.1,
    "black": 2.0,
    "free": 1.9,
    BLANK: 1.8,
    None: CLOVER,
}
KEPT_PLANT = 1.0
X = CLOVER / 2
TRIANGLE = 0.55


def is_last_round(position: Position) -> bool:
    return position.round == position.options.rounds or position.pile_ran_out


def token(good: str, last: bool) -> float:
    """A token that is kept."""
    return 1 if last else X if good == "x" else TRIANGLE


def gain(seat: Seat, good: str, last: bool) -> float:
    """One more plant or token from a duel."""
    market = seat.market
    if good in ("x", "triangle"):
        each = TOKEN_PRICE if market and market.bazaar == good else token(good, last)
        if good == "triangle":
            return 1 - 2 * each if seat.triangles == 2 else each
        if not seat.xs:
            return each
        kept = max(0, len(seat.clovers) - 1)
        return (clover_score(kept + 1) - clover_score(kept) if last else CLOVER) - each
    if market is None:
        return KEPT_PLANT
    price = market.price(good)
    if market.bazaar or not seat.plants:
        return max(price, KEPT_PLANT)
    # Only one plant is sold at home, and only one kept.
    return max(price - market.price(seat.plants[0]), 0) + KEPT_PLANT * 0.8


def outlook(
    position: Position, number: int, plants: tuple[str, ...], home: int, sold: int
) -> float:
    """What a seat's clover and its kept plant will bring, if it ends its sales like this."""
    seat = position.seats[number]
    kept = KEPT_PLANT if plants else 0.0
    best = kept
    for clover in () if position.pile_ran_out else seat.clovers:
        if not clover.ready:
            continue
        if may_use_basic(seat):
            best = max(best, BASIC + kept)
        if clover.special == "tax":
            best = max(best, TAX_WHEN_EARNED + kept - (0 if sold or seat.earned else 0.7))
        elif clover.special == "big":
            best = max(best, BIG_MARKET_BONUS * sold + kept)
        elif plants:
            prices = _clover_prices(position, number, clover.special, plants, home)
            best = max(best, sum(prices) + (kept if len(prices) < len(plants) else 0))
    return best


def _clover_prices(
    position: Position, number: int, special: str | None, plants: tuple[str, ...], home: int
) -> list[int]:
    if special == "black":
        return [BLACK_MARKET_PRICE] * min(len(plants), BLACK_MARKET_LIMIT)
    if special == "port":
        prices = sorted((max(1, position.seats[number].price(p)) for p in plants), reverse=True)
        return prices[: max(0, PORT_LIMIT - home)]
    prices = []
    if special == "free":
        hosts = [host for other, host in enumerate(position.seats) if other != number]
        for plant in plants[: len(hosts)]:
            asks = [host.price(plant) for host in hosts]
            if price := max(asks):
                prices.append(price)
                del hosts[asks.index(price)]
    return prices
