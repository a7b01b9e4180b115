"""The table's options."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self

from msgspec import Struct

from bluffhouse.core.options import Cards, Counts, Flag, Number, Option
from bluffhouse.games.wind_cloud_sun.engine.components import (
    PLANTS,
    SEATS,
    SPECIALS,
    TOKENS,
    Market,
)

# The source gives only the two bazaars. The other prices are our reconstruction.
MARKETS = {
    "corn-sugar": {"corn": 2, "sugar": 1, "dye": 0},
    "corn-dye": {"corn": 2, "sugar": 0, "dye": 1},
    "sugar-corn": {"corn": 1, "sugar": 2, "dye": 0},
    "sugar-dye": {"corn": 0, "sugar": 2, "dye": 1},
    "dye-corn": {"corn": 1, "sugar": 0, "dye": 2},
    "dye-sugar": {"corn": 0, "sugar": 1, "dye": 2},
    "flat": {"corn": 1, "sugar": 1, "dye": 1},
    "triangle-bazaar": {"corn": 2, "sugar": 2, "dye": 2, "bazaar": "triangle"},
    "x-bazaar": {"corn": 2, "sugar": 2, "dye": 2, "bazaar": "x"},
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
        Cards("markets", MARKETS, 5, 50, PLANTS, 0, 20, {"bazaar": TOKENS}),
    )


class Options(Struct, frozen=True, gc=False):
    rounds: int
    balance: bool
    hidden_markets: bool
    bank: int
    specials: tuple[str, ...]  # every special card
    markets: tuple[Market, ...]

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        specials = tuple(kind for kind in SPECIALS for _ in range(given["specials"][kind]))
        # The usual cards come in their usual order, so that a seed deals the same from any file.
        cards = given["markets"]
        names = dict.fromkeys([*(name for name in MARKETS if name in cards), *cards])
        markets = tuple(Market(name, **cards[name]) for name in names)
        return cls(**{**given, "specials": specials, "markets": markets})
