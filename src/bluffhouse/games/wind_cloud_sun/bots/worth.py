"""What plants, tokens and clovers are worth in coins, roughly, before they are sold or used."""

from functools import lru_cache

from bluffhouse.games.wind_cloud_sun.engine.choices import (
    BLACK_MARKET_LIMIT,
    PORT_LIMIT,
    may_use_basic,
)
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, CLOVER_POINTS, clover_score
from bluffhouse.games.wind_cloud_sun.engine.options import POWERS, Options
from bluffhouse.games.wind_cloud_sun.engine.state import Seat, State
from bluffhouse.games.wind_cloud_sun.engine.view import View

# A bot's own view, or a sampled state in a rollout. Only what the acting seat may see is read.
Position = View | State

# A clover by its special, under the usual rules. None is a special that is not known.
CLOVERS = {"tax": 2.8, "big": 2.5, "port": 2.1, "black": 2.0, "free": 1.9, BLANK: 1.8, None: 2.3}
KEPT_PLANT = 1.0
TRIANGLE = 0.55
# Roughly how often a clover collects each of these amounts, which house rules can change.
OWN_POWER_PAYMENTS = {"tax": 0.8, "big": 1.0, "black": 0.7}
BASIC_POWER_PAYMENTS = 0.3
END_POINT_PAYMENTS = 0.2


@lru_cache(maxsize=64)
def house_rule_bonus(options: Options) -> dict[str | None, float]:
    """How much more a clover with each special is worth at this table than usually."""
    more = {power: getattr(options.powers, power) - usual for power, usual in POWERS.items()}
    shared = BASIC_POWER_PAYMENTS * more["basic"]
    shared += END_POINT_PAYMENTS * (options.clover_points[0] - CLOVER_POINTS[0])
    bonus: dict[str | None, float] = dict.fromkeys(CLOVERS, shared)
    for special, payments in OWN_POWER_PAYMENTS.items():
        # However weak its special, a clover keeps its basic power.
        bonus[special] += max(payments * more[special], CLOVERS[BLANK] - CLOVERS[special])
    deck = options.specials or (BLANK,)
    bonus[None] = sum([bonus[special] for special in deck]) / len(deck)
    return bonus


@lru_cache(maxsize=64)
def clovers(options: Options) -> dict[str | None, float]:
    """A clover at this table, by its special."""
    bonus = house_rule_bonus(options)
    return {special: usual + bonus[special] for special, usual in CLOVERS.items()}


def is_last_round(position: Position) -> bool:
    return position.round == position.options.rounds or position.pile_ran_out


def token(position: Position, good: str) -> float:
    """A token that is kept."""
    if is_last_round(position):
        return 1
    return clovers(position.options)[None] / 2 if good == "x" else TRIANGLE


def gain(position: Position, seat: Seat, good: str) -> float:
    """One more plant or token from a duel."""
    market = seat.market
    if good in ("x", "triangle"):
        each = market.token_price if market and market.bazaar == good else token(position, good)
        if good == "triangle":
            return 1 - 2 * each if seat.triangles == 2 else each
        if not seat.xs:
            return each
        if not is_last_round(position):
            return clovers(position.options)[None] - each
        points, kept = seat.clover_points, max(0, len(seat.clovers) - 1)
        return clover_score(points, kept + 1) - clover_score(points, kept) - each
    if market is None:
        return KEPT_PLANT
    price = market.price(good)
    if market.bazaar or not seat.plants:
        return max(price, KEPT_PLANT)
    # Only one plant is sold at home, and only one kept.
    return max(price - market.price(seat.plants[0]), 0) + KEPT_PLANT * 0.8


def value_after_sales(
    position: Position, number: int, plants: tuple[str, ...], home: int, sold: int
) -> float:
    """What a seat's clover and its kept plant will bring, if it ends its sales like this."""
    seat, powers = position.seats[number], position.options.powers
    kept = KEPT_PLANT if plants else 0.0
    best = kept
    for clover in () if position.pile_ran_out else seat.clovers:
        if not clover.ready:
            continue
        if may_use_basic(seat):
            best = max(best, powers.basic + kept)
        if clover.special == "tax":
            best = max(best, powers.tax + kept - (0 if sold or seat.earned else 0.7))
        elif clover.special == "big":
            best = max(best, powers.big * sold + kept)
        elif plants:
            prices = _clover_prices(position, number, clover.special, plants, home)
            best = max(best, sum(prices) + (kept if len(prices) < len(plants) else 0))
    return best


def _clover_prices(
    position: Position, number: int, special: str | None, plants: tuple[str, ...], home: int
) -> list[int]:
    if special == "black":
        return [position.options.powers.black] * min(len(plants), BLACK_MARKET_LIMIT)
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
