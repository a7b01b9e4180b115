"""The game's cards and tokens."""

from msgspec import Struct

SEATS = 4
NPC = 3  # its seat, with three players
PILE = 18

WEATHER = ("sun", "wind", "cloud")
BEATS = {"sun": "wind", "wind": "cloud", "cloud": "sun"}
GROWS = {"sun": "corn", "wind": "sugar", "cloud": "dye"}
PLANTS = ("corn", "sugar", "dye")
TOKENS = ("triangle", "x")
GOODS = PLANTS + TOKENS
SPECIALS = ("port", "big", "tax", "black", "free")
BLANK = "blank"

TOKEN_PRICE = 2
CLOVER_POINTS = (1, 3, 6, 10, 15, 21, 28, 35)  # the source prints 35, not 36


class Market(Struct, frozen=True, gc=False, cache_hash=True):
    name: str
    corn: int
    sugar: int
    dye: int
    bazaar: str | None = None  # the token that it also buys
    token_price: int = TOKEN_PRICE
    title: str = ""  # what players see it called: its name, unless edits have made that untrue

    def price(self, good: str) -> int:
        if good in TOKENS:
            return self.token_price if good == self.bazaar else 0
        price: int = getattr(self, good)
        return price


class Clover(Struct, frozen=True, gc=False):
    special: str | None  # None in a view that may not see it
    ready: bool = False
    shown: bool = False


class Stashed(Struct, frozen=True, gc=False):
    """A special on the farmer card."""

    special: str | None  # None in a view that may not see it
    by: int | None  # None for a card that came unseen from the deck


def in_goods_order(goods: list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(goods, key=GOODS.index))


def duel_gain(card: str, against: str) -> str:
    """What playing `card` against another brings: a plant, a triangle or an X."""
    if card == against:
        return "triangle"
    return GROWS[card] if BEATS[card] == against else "x"


def clover_score(points: tuple[int, ...], clovers: int) -> int:
    """The last of the points holds for any more clovers."""
    return points[min(clovers, len(points)) - 1] if clovers else 0
