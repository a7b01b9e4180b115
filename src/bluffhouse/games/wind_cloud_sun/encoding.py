"""Wind Cloud Sun as numbers, the same at every table. See docs/bot-authors/encodings.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.wind_cloud_sun.engine import moves
from bluffhouse.games.wind_cloud_sun.engine.choices import BLACK_MARKET_LIMIT, PORT_LIMIT
from bluffhouse.games.wind_cloud_sun.engine.components import (
    BLANK,
    GOODS,
    NPC,
    PILE,
    PLANTS,
    SEATS,
    SPECIALS,
    WEATHER,
)
from bluffhouse.games.wind_cloud_sun.engine.moves import Move, Offer, Use
from bluffhouse.games.wind_cloud_sun.engine.state import CLOCKWISE
from bluffhouse.games.wind_cloud_sun.engine.view import View

MOST_ROUNDS = 16  # and so the most cards in the stash
MOST_COINS = 1000
MOST_PLANTS = 4  # one kept and three won
UNDER_CLOVERS = (*SPECIALS, BLANK)
PHASES = ("stash", "weather", "harvest", "sell", "offer", "answer", "clover", "balance", "keep")

# An observation is TABLE and then SEAT for each seat. A field is its length and its greatest value.
TABLE = {
    "rounds": (1, MOST_ROUNDS),
    "balance": (1, 1),
    "hidden_markets": (1, 1),
    "specials": (len(SPECIALS), 20),
    "round": (1, MOST_ROUNDS),
    "phase": (len(PHASES), 1),
    "bank": (1, MOST_COINS),
    "pile": (1, PILE),
    "pile_ran_out": (1, 1),
    "deck": (1, 20 * len(SPECIALS)),
    "offer": (len(PLANTS), 1),
    "top": (3 * len(SPECIALS), 1),
    "stash_size": (1, MOST_ROUNDS),
    "stash": (MOST_ROUNDS * len(SPECIALS), 1),
}
SEAT = {
    "npc": (1, 1),
    "farmer": (1, 1),
    "first_farmer": (1, 1),
    "to_move": (1, 1),
    "acting": (1, 1),
    "seller": (1, 1),
    "asked": (1, 1),
    "coins": (1, MOST_COINS),
    "opening_coins": (1, MOST_COINS),
    "goods": (len(GOODS), 3),
    "due": (len(GOODS), 3),
    "market_seen": (1, 1),
    "prices": (len(GOODS), 20),
    "ready_clovers": (len(UNDER_CLOVERS) + 1, PILE),
    "new_clovers": (len(UNDER_CLOVERS) + 1, PILE),
    "shown_clovers": (1, PILE),
    "weather": (3 * len(WEATHER), 1),
    "last_weather": (3 * len(WEATHER), 1),
    "won": (len(PLANTS), 3),
    "bought": (len(PLANTS), 3),
    "sold_at_home": (1, MOST_PLANTS),
    "sold": (1, MOST_PLANTS),
}
_HIGH = [high for part in (TABLE, *[SEAT] * SEATS) for n, high in part.values() for _ in range(n)]


def _plant_combinations(fewest: int, most: int) -> list[tuple[str, ...]]:
    """Every handful of plants that a seat can hold. Nobody wins three of a kind in a round."""
    sizes = range(fewest, most + 1)
    lots = [lot for size in sizes for lot in combinations_with_replacement(PLANTS, size)]
    return [lot for lot in lots if len(lot) < MOST_PLANTS or len(set(lot)) > 1]


def _every_move() -> Iterator[Move]:
    """The moves in the order of their actions, as seat 0 would make them."""
    hosts = CLOCKWISE[0][1:]
    yield from (moves.PASS, moves.ACCEPT, moves.REFUSE)
    yield from map(moves.Weather, permutations(WEATHER))
    yield from map(moves.Keep, PLANTS)
    yield from (Offer(plant, host) for host in hosts for plant in PLANTS)
    yield from map(moves.Draw, (None, *range(MOST_ROUNDS)))
    yield from (Use(special, basic=True) for special in UNDER_CLOVERS)
    yield from (Use("big"), Use("tax"))
    yield from (Use("port", plants=lot) for lot in _plant_combinations(1, PORT_LIMIT))
    yield from (Use("black", plants=lot) for lot in _plant_combinations(0, BLACK_MARKET_LIMIT))
    for picks in product(("", *PLANTS), repeat=len(hosts)):
        where = tuple([host for host, plant in zip(hosts, picks, strict=True) if plant])
        yield Use("free", plants=tuple(filter(None, picks)), hosts=where)
    for tokens in ((), ("triangle",), ("triangle", "triangle"), ("x",)):
        yield from (
            moves.Sell(lot + tokens) for lot in _plant_combinations(0, MOST_PLANTS) if lot or tokens
        )
    for size in (3, 2, 1):
        yield from map(moves.Stash, product(SPECIALS, repeat=size))


_MOVES = tuple(_every_move())


def _made_by(seat: int, move: Move) -> Move:
    """The move with its hosts counted clockwise from `seat`."""
    if isinstance(move, Offer):
        return Offer(move.plant, CLOCKWISE[seat][move.host])
    if isinstance(move, Use) and move.hosts:
        where = [CLOCKWISE[seat][host] for host in move.hosts]
        hosts, plants = zip(*sorted(zip(where, move.plants, strict=True)), strict=True)
        return replace(move, plants=plants, hosts=hosts)
    return move


@cache
def _actions(seat: int) -> dict[Move | None, int]:
    return {_made_by(seat, move): action for action, move in enumerate(_MOVES)}


def _counts(held: Sequence[object], kinds: Iterable[object]) -> list[int]:
    return list(map(held.count, kinds))


def _one_hot(cards: Sequence[str | None], places: int, kinds: Sequence[str]) -> list[int]:
    """A row of flags for each place. It is all zeros for a card that is absent or face down."""
    flags = [0] * (places * len(kinds))
    for place, card in enumerate(cards):
        if card:
            flags[place * len(kinds) + kinds.index(card)] = 1
    return flags


def _table(view: View) -> list[int]:
    options = view.options
    return [
        *(options.rounds, options.balance, options.hidden_markets),
        *_counts(options.specials, SPECIALS),
        view.round,
        *_counts((view.phase,), PHASES),
        *(view.bank, view.pile, view.pile_ran_out, view.deck),
        *_one_hot([view.offer.plant] if view.offer else [], 1, PLANTS),
        *_one_hot(view.top, 3, SPECIALS),
        len(view.stash),
        *_one_hot([card.special for card in view.stash], MOST_ROUNDS, SPECIALS),
    ]


def _seat(view: View, number: int) -> list[int]:
    seat = view.seats[number]
    started = view.round > 0
    return [
        number == NPC and view.players < SEATS,
        started and number == view.farmer,
        started and number == view.first_farmer,
        *(number in view.to_move, number == view.acting),
        *(number == view.seller, number in view.asked),
        *(seat.coins, seat.opening_coins),
        *(*_counts(seat.plants, PLANTS), seat.triangles, seat.xs),
        *_counts([gain for taker, gain in view.due if taker == number], GOODS),
        seat.market is not None,
        *(map(seat.price, GOODS) if seat.market else [0] * len(GOODS)),
        *_counts([c.special for c in seat.clovers if c.ready], (*UNDER_CLOVERS, None)),
        *_counts([c.special for c in seat.clovers if not c.ready], (*UNDER_CLOVERS, None)),
        sum(clover.shown for clover in seat.clovers),
        *_one_hot(seat.weather or (), 3, WEATHER),
        *_one_hot(seat.last_weather or (), 3, WEATHER),
        *_counts(seat.won, PLANTS),
        *_counts(seat.bought, PLANTS),
        *(seat.sold_at_home, seat.sold),
    ]


class MarketEncoding:
    """Every move is a single action."""

    actions = len(_MOVES)

    @property
    def high(self) -> NDArray[np.int16]:
        return np.array(_HIGH, np.int16)

    def observe(self, view: View, pending: Sequence[int] = ()) -> NDArray[np.int16]:
        seen = _table(view)
        for number in CLOCKWISE[view.seat or 0]:
            seen += _seat(view, number)
        return np.array(seen, np.int16)

    def legal(self, view: View, pending: Sequence[int] = ()) -> list[int]:
        return sorted(map(_actions(view.acting or 0).__getitem__, view.legal))

    def complete(self, view: View, actions: Sequence[int]) -> bool:
        return len(actions) > 0

    def move(self, view: View, actions: Sequence[int]) -> Move:
        return _made_by(view.acting or 0, _MOVES[actions[0]])

    def spell(self, view: View, move: Move | None) -> tuple[int, ...]:
        return (_actions(view.acting or 0)[move],)

    def name(self, action: int) -> str:
        return str(_MOVES[action]).replace("@", "@+")


ENCODING = MarketEncoding()


def encoding(players: int, options: Mapping[str, Any]) -> MarketEncoding:
    return ENCODING
