"""Reading moves as people type them, in English or Chinese, and the chance steps of a record."""

import re
from functools import lru_cache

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

OTHER_WORDS = {
    "sun": "太陽 日",
    "wind": "風",
    "cloud": "雲",
    "corn": "玉米",
    "sugar": "糖",
    "dye": "染料",
    "triangle": "triangles 三角鐵",
    "x": "× ✕",
    "port": "交易港口 港口",
    "big": "大市場",
    "tax": "稅官",
    "black": "黑市",
    "free": "自由貿易",
    "blank": "空白",
    "basic": "基本能力 基本",
    "stash": "農夫卡 放",
    "deck": "牌堆",
    "weather": "氣象",
    "draw": "抽",
    "sell": "賣",
    "offer": "外銷",
    "accept": "yes y ok 接受 同意 好",
    "refuse": "no n 拒絕",
    "use": "使用 用",
    "keep": "保留 留",
    "pass": "skip 跳過 不賣 過",
    "": "market collector trade to seat 給 座位",
}
MEANING = {word: meaning for meaning, words in OTHER_WORDS.items() for word in words.split()}
# Chinese has no spaces, so its words are picked out longest first.
CHINESE = sorted((word for word in MEANING if not word.isascii()), key=len, reverse=True)
WORD = re.compile(rf"[a-z]+|[0-9]{{1,4}}(?![0-9])|{'|'.join(CHINESE)}|[^ ,、@]")
BARE: dict[str, Move] = {"pass": moves.PASS, "accept": moves.ACCEPT, "refuse": moves.REFUSE}
MARKET = re.compile(r"\s*market\s+(\d{1,4})\s+(\S+)\s*", re.IGNORECASE)


def read_move(text: str) -> Move:
    move = _read_folded(fold(text).rstrip("!.。 "))
    if move is None:
        raise UnreadableMove("wind-cloud-sun.unreadable", text=excerpt(text.strip()))
    return move


@lru_cache(maxsize=1024)
def _read_folded(text: str) -> Move | None:
    words = [meant for word in WORD.findall(text) if (meant := MEANING.get(word, word))]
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
