"""Reading moves as people type them, in any language, and the chance steps of a record."""

import re
from functools import cache, lru_cache

from bluffhouse.core.errors import UnreadableMove, excerpt
from bluffhouse.core.text_input import fold
from bluffhouse.games.wind_cloud_sun.engine import moves
from bluffhouse.games.wind_cloud_sun.engine.components import (
    BLANK,
    GOODS,
    PLANTS,
    SPECIALS,
    WEATHER,
    in_goods_order,
)
from bluffhouse.games.wind_cloud_sun.engine.moves import Move, Outcome
from bluffhouse.locales import typed_words

VERBS = ("stash", "weather", "draw", "sell", "offer", "accept", "refuse", "use", "keep", "pass")
RECORD_WORDS = (*WEATHER, *GOODS, *SPECIALS, BLANK, "basic", "deck", *VERBS)
BARE: dict[str, Move] = {"pass": moves.PASS, "accept": moves.ACCEPT, "refuse": moves.REFUSE}
MARKET = re.compile(r"\s*market\s+(\d{1,4})\s+(\S+)\s*", re.IGNORECASE)


def read_move(text: str) -> Move:
    move = _read_folded(fold(text).rstrip("!.。 "))
    if move is None:
        raise UnreadableMove("wind-cloud-sun.unreadable", text=excerpt(text.strip()))
    return move


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    """The record's word for each typed word (empty for a filler), and a pattern that finds them."""
    meanings = {
        fold(typed): "" if word == "filler" else word
        for word in (*RECORD_WORDS, "filler")
        for typed in typed_words(f"wind-cloud-sun.typed.{word}")
    }
    # Chinese has no spaces, so its words are picked out longest first.
    unspaced = sorted((word for word in meanings if not word.isascii()), key=len, reverse=True)
    patterns = (*map(re.escape, unspaced), "[a-z]+", "[0-9]{1,4}(?![0-9])", "[^ ,、@]")
    return meanings, re.compile("|".join(patterns))


@lru_cache(maxsize=1024)
def _read_folded(text: str) -> Move | None:
    meanings, pattern = _vocabulary()
    words = [meant for word in pattern.findall(text) if (meant := meanings.get(word, word))]
    match words:
        case [word] if word in BARE:
            return BARE[word]
        case ["stash", *cards] if _all_of(cards, SPECIALS):
            return moves.Stash(tuple(cards))
        case ["weather", *cards] | [*cards] if len(cards) == 3 and _all_of(cards, WEATHER):
            return moves.Weather(tuple(cards))
        case ["draw", "deck"]:
            return moves.Draw(None)
        case ["draw", "stash", place] if _is_number(place):
            return moves.Draw(int(place))
        case ["sell", *goods] if _all_of(goods, GOODS):
            return moves.Sell(in_goods_order(goods))
        case ["offer", plant, host] if plant in PLANTS and _is_number(host):
            return moves.Offer(plant, int(host))
        case ["keep", plant] if plant in PLANTS:
            return moves.Keep(plant)
        case ["use", *rest] | [*rest]:
            return _read_use(rest)
    return None


def _read_use(words: list[str]) -> Move | None:
    match words:
        case ["basic", special] if special in (*SPECIALS, BLANK):
            return moves.Use(special, basic=True)
        case [special] if special in SPECIALS:
            return moves.Use(special)
        case ["port" | "black" as special, *plants] if _all_of(plants, PLANTS):
            return moves.Use(special, plants=in_goods_order(plants))
        case ["free", *sales] if len(sales) % 2 == 0 and _all_of(sales[::2], PLANTS):
            if all(map(_is_number, sales[1::2])):
                by_host = sorted(zip(map(int, sales[1::2]), sales[::2], strict=True))
                hosts, sold = zip(*by_host, strict=True)
                return moves.Use("free", plants=sold, hosts=hosts)
    return None


def read_outcome(text: str) -> Outcome:
    if market := MARKET.fullmatch(text):
        return moves.MarketDraw(int(market[1]), market[2])
    match fold(text).split():
        case ["start", seat] if _is_number(seat):
            return moves.Start(int(seat))
        case ["deck", *cards] if set(cards) <= set(SPECIALS):
            return moves.Deck(tuple(cards))
        case ["npc", *cards] if _all_of(cards, WEATHER):
            return moves.NpcWeather(tuple(cards))
    raise UnreadableMove("core.not-a-step")


def _all_of(words: list[str], known: tuple[str, ...]) -> bool:
    return bool(words) and set(words) <= set(known)


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()
