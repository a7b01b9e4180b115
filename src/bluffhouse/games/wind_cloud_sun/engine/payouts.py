"""What moves pay. The rules, the bots and the page all take their figures from here."""

from bluffhouse.games.wind_cloud_sun.engine.components import FEE
from bluffhouse.games.wind_cloud_sun.engine.moves import Accept, Move, Offer, Sell, Use
from bluffhouse.games.wind_cloud_sun.engine.state import Table

BASIC = 2
BIG_MARKET_BONUS = 2
BLACK_MARKET_PRICE = 2
TAX_WHEN_EARNED = 3
TAX_WHEN_NOBODY_EARNED = 4


def pays(table: Table, move: Move) -> int:
    """The coins that the acting seat gains by a legal move; by an offer, if it is accepted."""
    if table.acting is None:
        return 0
    if isinstance(move, Sell):
        return min(table.bank, sum(map(table.seats[table.acting].price, move.goods)))
    if isinstance(move, Offer):
        return min(table.bank, table.seats[move.host].price(move.plant)) - FEE
    if isinstance(move, Use):
        payers = taxed(table, table.acting, move)
        return len(payers) or min(table.bank, _from_bank(table, table.acting, move))
    return FEE if isinstance(move, Accept) else 0


def taxed(table: Table, collector: int, use: Use) -> list[int]:
    """The seats that pay for a clover's use. With none, the bank pays."""
    if use.special != "tax" or use.basic or table.seats[collector].earned:
        return []
    return [number for number, seat in enumerate(table.seats) if seat.earned]


def _from_bank(table: Table, number: int, use: Use) -> int:
    seat = table.seats[number]
    if use.basic:
        return BASIC
    if use.special == "port":
        return sum(max(1, seat.price(plant)) for plant in use.plants)
    if use.special == "big":
        return BIG_MARKET_BONUS * seat.sold
    if use.special == "tax":
        return TAX_WHEN_EARNED if seat.earned else TAX_WHEN_NOBODY_EARNED
    if use.special == "black":
        return BLACK_MARKET_PRICE * len(use.plants)
    sales = zip(use.plants, use.hosts, strict=True)
    return sum(table.seats[host].price(plant) for plant, host in sales)
