"""What moves pay. The rules, the bots and the page all take their figures from here."""

from msgspec.structs import asdict

from bluffhouse.games.wind_cloud_sun.engine.moves import Accept, Move, Offer, Sell, Use
from bluffhouse.games.wind_cloud_sun.engine.options import Options
from bluffhouse.games.wind_cloud_sun.engine.state import PublicState

WAGE_FROM = 2  # the NPC pays its farmer once it is this many coins up on the round


def pays(table: PublicState, move: Move) -> int:
    """The coins that the acting seat gains by a legal move; by an offer, if it is accepted."""
    if table.acting is None:
        return 0
    if isinstance(move, Sell):
        return min(table.bank, sum(map(table.seats[table.acting].price, move.goods)))
    if isinstance(move, Offer):
        return split_sale(table, move)[0]
    if isinstance(move, Use):
        payers = taxed(table, table.acting, move)
        return len(payers) or min(table.bank, _from_bank(table, table.acting, move))
    return split_sale(table, table.offer)[1] if isinstance(move, Accept) and table.offer else 0


def split_sale(table: PublicState, offer: Offer) -> tuple[int, int]:
    """What an accepted offer leaves the seller, and the host's fee."""
    paid = min(table.bank, table.seats[offer.host].price(offer.plant))
    fee = min(table.options.fee, paid)
    return paid - fee, fee


def amounts(options: Options) -> dict[str, int]:
    """The sums of money that explanations of the rules name."""
    powers = options.powers
    return asdict(powers) | {
        "tax_if_none_earned": powers.tax_if_none_earned,
        "fee": options.fee,
        "wage": options.wage,
        "token_price": options.token_price,
    }


def wage(table: PublicState, up: int) -> int:
    """What the NPC pays its farmer when it is `up` this many coins on the round."""
    return min(table.options.wage, up) if up >= WAGE_FROM else 0


def taxed(table: PublicState, collector: int, use: Use) -> list[int]:
    """The seats that pay for a clover's use. With none, the bank pays."""
    if use.special != "tax" or use.basic or table.seats[collector].earned:
        return []
    return [number for number, seat in enumerate(table.seats) if seat.earned]


def _from_bank(table: PublicState, number: int, use: Use) -> int:
    seat, powers = table.seats[number], table.options.powers
    if use.basic:
        return powers.basic
    if use.special == "port":
        return sum(max(1, seat.price(plant)) for plant in use.plants)
    if use.special == "big":
        return powers.big * seat.sold
    if use.special == "tax":
        return powers.tax if seat.earned else powers.tax_if_none_earned
    if use.special == "black":
        return powers.black * len(use.plants)
    sales = zip(use.plants, use.hosts, strict=True)
    return sum(table.seats[host].price(plant) for plant, host in sales)
