"""The market cards, and what to call one whose prices have been edited."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from bluffhouse.games.wind_cloud_sun.engine.components import PLANTS, Market

# The source gives only the two bazaars. The other prices are our reconstruction.
MARKETS: dict[str, dict[str, Any]] = {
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


def market_deck(cards: Mapping[str, Mapping[str, Any]], token_price: int) -> tuple[Market, ...]:
    # The usual cards come in their usual order, so that a seed deals the same from any file.
    names = dict.fromkeys([*(name for name in MARKETS if name in cards), *cards])
    return tuple([_market(name, token_price, **cards[name]) for name in names])


@lru_cache(maxsize=1024)
def _market(
    name: str, token_price: int, corn: int, sugar: int, dye: int, bazaar: str | None = None
) -> Market:
    card = {"corn": corn, "sugar": sugar, "dye": dye, "bazaar": bazaar}
    return Market(name, corn, sugar, dye, bazaar, token_price, title(name, card))


def title(name: str, card: Mapping[str, Any]) -> str:
    """The usual names describe their cards, so an edited one takes the name that fits it now.

    Titles with a message are translated. Each is a usual name or has a space, which a card's name
    cannot, so a designer's own name is never taken for one.
    """
    if name not in MARKETS:
        return name
    if bazaar := card.get("bazaar"):
        return f"{bazaar}-bazaar"
    # Of two plants at one price, the one that the old name has first stays first.
    best, second, worst = sorted(PLANTS, key=lambda plant: (-card[plant], name.find(plant)))
    if card[best] == card[worst]:
        return "flat"
    return f"{best} market" if card[second] == card[worst] else f"{best}-{second}"
