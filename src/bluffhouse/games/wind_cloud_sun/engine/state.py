"""A whole position, secrets included.

A state never changes once a step has returned it. Each step works on a `copy`, which is cheap
because every field but `seats` is immutable.
"""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bluffhouse.games.wind_cloud_sun.engine.components import (
    CLOVER_POINTS,
    NPC,
    PILE,
    SEATS,
    Clover,
    Market,
    Stashed,
    clover_score,
)
from bluffhouse.games.wind_cloud_sun.engine.moves import Move, Offer
from bluffhouse.games.wind_cloud_sun.engine.options import Options

# All four seats clockwise, from each seat.
CLOCKWISE = tuple(tuple((seat + step) % SEATS for step in range(SEATS)) for seat in range(SEATS))


class Seat(Struct, gc=False):
    """The fields are described in docs/bot-authors/library.md."""

    market: Market | None = None
    coins: int = 0
    plants: tuple[str, ...] = ()
    triangles: int = 0
    xs: int = 0
    clovers: tuple[Clover, ...] = ()
    weather: tuple[str, ...] | None = None
    last_weather: tuple[str, ...] | None = None
    opening_coins: int = 0
    won: tuple[str, ...] = ()
    sold_at_home: int = 0
    sold: int = 0
    bought: tuple[str, ...] = ()
    clover_points: tuple[int, ...] = CLOVER_POINTS  # the table's option, which `score` needs

    def price(self, good: str) -> int:
        assert self.market is not None, "every market is open by the harvest"
        return self.market.price(good)

    @property
    def earned(self) -> bool:
        return self.coins > self.opening_coins

    @property
    def score(self) -> int:
        """What it would score if the game ended now."""
        goods = self.triangles + self.xs + bool(self.plants)
        return self.coins + goods + clover_score(self.clover_points, len(self.clovers))

    def items(self) -> dict[str, int]:
        """The score, item by item."""
        return {
            "coins": self.coins,
            "triangles": self.triangles,
            "xs": self.xs,
            "plant": min(1, len(self.plants)),
            "clovers": clover_score(self.clover_points, len(self.clovers)),
        }


class State(Struct, gc=False):
    options: Options
    players: int
    seats: tuple[Seat, ...]
    bank: int
    pile: int = PILE
    pile_ran_out: bool = False
    deck: tuple[str, ...] = ()
    stash: tuple[Stashed, ...] = ()
    round: int = 0
    phase: str = "start"
    first_farmer: int = 0
    farmer: int = 0
    acting: int | None = None  # whose decision this is; the farmer makes the NPC's
    to_draw: tuple[int, ...] = ()  # the seats that have yet to draw a market
    due: tuple[tuple[int, str], ...] = ()  # the seats and gains that have yet to be settled
    seller: int | None = None
    asked: tuple[int, ...] = ()  # the hosts that this seller has asked
    offer: Offer | None = None
    to_move: tuple[int, ...] = ()
    choices: tuple[Move, ...] = ()  # the legal moves, except for weather
    ending: str | None = None
    winner: int | None = None

    @property
    def may_interrupt(self) -> tuple[int, ...]:
        return ()

    @property
    def scores(self) -> tuple[int, ...]:
        players = self.seats[: self.players]
        if self.winner is None:
            return tuple([seat.coins for seat in players])
        return tuple([seat.score for seat in players])

    @property
    def turn_order(self) -> list[int]:
        """The players, clockwise from the first farmer."""
        return [(self.first_farmer + step) % self.players for step in range(self.players)]

    def is_npc(self, seat: int) -> bool:
        return seat == NPC and self.players < SEATS

    def decider(self, seat: int) -> int:
        """Who decides for a seat, and sees its secrets."""
        return seat if seat < self.players else self.farmer

    def copy(self) -> "State":
        state = replace(self)
        a, b, c, d = self.seats
        state.seats = replace(a), replace(b), replace(c), replace(d)
        return state


class PublicState(Protocol):
    """What is open to all once the weather is revealed. A state and a view both have it."""

    @property
    def options(self) -> Options: ...
    @property
    def seats(self) -> Sequence[Seat]: ...
    @property
    def bank(self) -> int: ...
    @property
    def acting(self) -> int | None: ...
    @property
    def offer(self) -> Offer | None: ...
