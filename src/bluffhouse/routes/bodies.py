"""The JSON that the routes take, and that the public ones answer."""

from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from bluffhouse.core.study import StudyPosition
from bluffhouse.table.talk import Phrase
from bluffhouse.table.tokens import TOKEN_LENGTH, TOKEN_LETTERS

Clock = Annotated[int, Meta(ge=5, le=3600)]
SeatNumber = Annotated[int, Meta(ge=0, le=99)]
Token = Annotated[str, Meta(pattern=f"^[{TOKEN_LETTERS}_-]{{{TOKEN_LENGTH - 3},{TOKEN_LENGTH}}}$")]
GameNumber = Annotated[int | None, Meta(description="An earlier game at this table, from 1.")]


class Named(TypedDict):
    name: str


class TableSettings(TypedDict, total=False):
    players: int
    options: dict[str, Any] | None
    clock: Clock | None
    coach: bool | None
    guided: bool
    level: str
    locked: bool
    chat: bool


class TableChange(TableSettings, total=False):
    """A field that is left out stays as it is."""

    game: str


class NewTable(TableSettings):
    """Only `game` and `name` are needed."""

    game: str
    name: str
    start: NotRequired[bool]
    passphrase: NotRequired[str | None]  # where the operator has set one


class PlayOn(Named):
    position: StudyPosition
    passphrase: NotRequired[str | None]


class NewMove(TypedDict):
    turn: int
    move: str


class Talk(TypedDict, total=False):
    text: str | None
    phrase: Phrase | None


class BotChoice(TypedDict, total=False):
    level: str | None


class Newcomer(Named, total=False):
    token: Token | None
    earlier: Token | None


class SeatRequest(Newcomer, total=False):
    seat: SeatNumber | None


class SeatGrant(TypedDict):
    seat: SeatNumber


class NextGame(TypedDict, total=False):
    start: bool


class Options(TypedDict):
    options: dict[str, Any]


class Ticket(TypedDict):
    table: str
    tokens: NotRequired[Annotated[list[str], Meta(max_length=20)]]


class Tickets(TypedDict):
    tables: Annotated[list[Ticket], Meta(max_length=50)]


class Joined(TypedDict):
    seat: int
    token: str


class Created(Joined):
    table: str


class Stored(TypedDict):
    version: int


class Position(Stored):
    finished: bool
    view: dict[str, Any] | None
    legal: list[str]
    turn: int


class GameRecord(TypedDict):
    format: int
    game: str
    players: list[str]
    options: dict[str, Any]
    steps: list[str]
