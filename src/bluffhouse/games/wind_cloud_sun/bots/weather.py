"""Choosing the weather. A layout is a seat's three cards, one against each rival."""

from functools import cache
from math import exp
from random import Random

from bluffhouse.games.wind_cloud_sun.bots import worth
from bluffhouse.games.wind_cloud_sun.bots.worth import Position
from bluffhouse.games.wind_cloud_sun.engine.choices import weathers
from bluffhouse.games.wind_cloud_sun.engine.components import GOODS, duel_gain
from bluffhouse.games.wind_cloud_sun.engine.dealing import npc_cards
from bluffhouse.games.wind_cloud_sun.engine.moves import Weather
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE

TEMPERATURE = 0.35  # a layout that is this many coins better is e times as likely


def chances(position: Position, number: int) -> list[float]:
    """The chance of each legal layout, the better ones likelier."""
    seat = position.seats[number]
    layouts = weathers(seat.last_weather)
    if seat.last_weather is None:
        return [1 / len(layouts)] * len(layouts)  # nothing is known, so all are alike
    gains = {good: worth.gain(position, seat, good) for good in GOODS}
    first, second = layouts
    lead = 0.0
    for step, rival in enumerate(CLOCKWISE[number][1:]):
        before = position.seats[rival].last_weather
        if rival < position.players:
            cards = _cards_left(before, 2 - step)
        else:
            cards = npc_cards(position.round, before)
        for good, more in _difference(first.cards[step], second.cards[step], cards):
            lead += more * gains[good]
    chance = 1 / (1 + exp(-max(-4.0, min(4.0, lead / TEMPERATURE))))
    return [chance, 1 - chance]


def choose(position: Position, number: int, rng: Random) -> Weather:
    layouts = weathers(position.seats[number].last_weather)
    return pick(layouts, chances(position, number), rng.random())


def pick(layouts: tuple[Weather, ...], chances: list[float], roll: float) -> Weather:
    for layout, chance in zip(layouts, chances, strict=True):
        roll -= chance
        if roll < 0:
            return layout
    return layouts[-1]


@cache
def _cards_left(last: tuple[str, ...] | None, place: int) -> tuple[str, ...]:
    return tuple(layout.cards[place] for layout in weathers(last))


@cache
def _difference(card: str, other: str, against: tuple[str, ...]) -> tuple[tuple[str, float], ...]:
    """How much more of each good `card` brings than `other`, against any of these cards."""
    more = dict.fromkeys(GOODS, 0.0)
    for theirs in against:
        more[duel_gain(card, theirs)] += 1 / len(against)
        more[duel_gain(other, theirs)] -= 1 / len(against)
    return tuple((good, share) for good, share in more.items() if share)
