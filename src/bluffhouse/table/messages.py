"""What a table sends to the page. `scripts/client_types.py` turns these into `server.d.ts`."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from bluffhouse.core.messages import Event, Message
from bluffhouse.table.roles import Action
from bluffhouse.table.setup import Result, Status


class Summary(Struct):
    table: str
    code: str
    game: str
    status: Status
    number: int
    names: list[str | None]
    winner: str | None
    your_turn: bool
    updated: float


class Seat(Struct):
    id: int | None
    follows: int | None
    name: str
    bot: str | None
    person: bool
    online: bool
    takeable: bool
    wins: int
    next_round: bool


class SeatRequest(Struct):
    id: int
    name: str
    seat: int | None


class You(Struct):
    id: int
    name: str
    seat: int | None
    host: bool
    asking: bool
    parting: Message | None


class Table(Struct):
    id: str
    code: str
    status: Status
    number: int
    game: str
    players: int
    options: dict[str, Any]
    clock: int | None
    coach: bool
    guided: bool
    level: str
    paused: bool
    locked: bool
    chat: bool
    club: str | None
    host: int | None
    host_name: str | None
    seats: list[Seat | None]
    requests: list[SeatRequest]
    games: list[Result]
    you: You | None
    may: list[Action]


class Position(Struct, gc=False):
    version: int
    finished: bool
    view: Any
    legal: list[str]
    turn: int
    waiting: tuple[int, ...]
    clock: float | None
    skippable: bool
    out: list[int]
    coach: dict[str, Any] | None


class TablePosition(Position):
    table: Table


class State(Position, tag="state", omit_defaults=True):
    events: list[Event]
    partial: bool = False  # `view` has only the entries that may have changed
    reset: bool = False
    table: Table | UnsetType = UNSET
    ack: int | UnsetType = UNSET
    more: bool = False  # the history goes on in the next message


class Refused(Message, frozen=True, kw_only=True, tag="error"):
    status: int
    turn: int | None
    message: str


class Pong(Struct, tag="pong"):
    pass


Incoming = State | Refused | Pong
