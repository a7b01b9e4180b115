"""The table's options."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self

from msgspec import Struct

from bluffhouse.core.options import Cards, Choice, Counts, Flag, Number, Numbers, Option
from bluffhouse.games.wind_cloud_sun.engine.components import (
    CLOVER_POINTS,
    PILE,
    PLANTS,
    SEATS,
    SPECIALS,
    TOKEN_PRICE,
    TOKENS,
    Market,
)
from bluffhouse.games.wind_cloud_sun.engine.markets import MARKETS, market_deck

POWERS = {"basic": 2, "big": 2, "tax": 3, "black": 2}
# All but the first are ours, and docs/designers/balance.md says how they were found.
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "fair-three": {"ties": "earlier"},
    "tame-bazaars": {
        "markets": {
            name: {**card, **dict.fromkeys(PLANTS, 1)} if "bazaar" in card else card
            for name, card in MARKETS.items()
        }
    },
}


@cache
def schema(players: int) -> tuple[Option, ...]:
    with_npc = players < SEATS
    return (
        Number("rounds", 9 if with_npc else 8, 1, 16),
        Flag("balance", with_npc, forced=with_npc),
        Flag("hidden_markets", False),
        Number("bank", 108, 1, 1000),
        Counts("specials", dict.fromkeys(SPECIALS, 5), 0, 20),
        Choice("ties", "later", ("later", "earlier")),
        Numbers("coins", [], fewest=0, most=SEATS, low=0, high=20),
        Number("fee", 1, 0, 20),
        Number("wage", 1, 0, 20),
        Number("token_price", TOKEN_PRICE, 1, 20),
        Numbers("clover_points", list(CLOVER_POINTS), fewest=1, most=PILE, low=0, high=200),
        Counts("powers", POWERS, 0, 20),
        Cards("markets", MARKETS, 5, 50, PLANTS, 0, 20, {"bazaar": TOKENS}),
    )


class Powers(Struct, frozen=True, gc=False):
    """The coins that clovers bring."""

    basic: int
    big: int  # for each plant sold this round
    tax: int  # to a collector who has earned
    black: int  # for each plant

    @property
    def tax_if_none_earned(self) -> int:
        return self.tax + 1


class Options(Struct, frozen=True, gc=False, cache_hash=True):
    rounds: int
    balance: bool
    hidden_markets: bool
    bank: int
    specials: tuple[str, ...]  # every special card
    markets: tuple[Market, ...]
    ties: str
    coins: tuple[int, ...]
    fee: int
    wage: int
    token_price: int
    clover_points: tuple[int, ...]
    powers: Powers

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        converted = {
            "specials": tuple(kind for kind in SPECIALS for _ in range(given["specials"][kind])),
            "markets": market_deck(given["markets"], given["token_price"]),
            "coins": tuple(given["coins"]),
            "clover_points": tuple(given["clover_points"]),
            "powers": Powers(**given["powers"]),
        }
        return cls(**{**given, **converted})
