"""The bodies of requests, and for the OpenAPI document those of the public answers."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from bluffhouse.table.talk import Phrase
from bluffhouse.table.tokens import TOKEN_LENGTH, TOKEN_LETTERS

Clock = Annotated[int, Field(ge=5, le=3600)]
SeatNumber = Annotated[int, Field(ge=0, le=99)]
Token = Annotated[str, Field(pattern=f"^[{TOKEN_LETTERS}_-]{{{TOKEN_LENGTH - 3},{TOKEN_LENGTH}}}$")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Named(Body):
    name: str


class TableChange(Body):
    """A field that is left out stays as it is."""

    game: str = ""
    players: int = 0
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    coach: bool | None = None
    guided: bool = False
    level: str = ""
    locked: bool = False
    chat: bool = True


class NewTable(TableChange):
    """Only `game` and `name` are needed."""

    game: str = Field(...)
    name: str
    start: bool = False
    passphrase: str | None = None  # where the operator has set one


class NewMove(Body):
    turn: int
    move: str


class Talk(Body):
    text: str | None = None
    phrase: Phrase | None = None


class BotChoice(Body):
    level: str | None = None


class NewToken(Body):
    token: Token


class Newcomer(Named):
    token: Token | None = None
    earlier: Token | None = None


class SeatRequest(Newcomer):
    seat: SeatNumber | None = None


class SeatGrant(Body):
    seat: SeatNumber


class NextGame(Body):
    start: bool = False


class QrText(Body):
    text: Annotated[str, Field(min_length=1, max_length=350)]


class Options(Body):
    options: dict[str, Any]


class Ticket(Body):
    table: str
    tokens: Annotated[list[str], Field(max_length=20)] = []


class Tickets(Body):
    tables: Annotated[list[Ticket], Field(max_length=50)]


class Joined(BaseModel):
    seat: int
    token: str


class Created(Joined):
    table: str


class Stored(BaseModel):
    version: int


class Position(Stored):
    finished: bool
    view: dict[str, Any] | None
    legal: list[str]
    turn: int


class GameRecord(BaseModel):
    format: int
    game: str
    players: list[str]
    options: dict[str, Any]
    steps: list[str]


class Error(BaseModel):
    key: str
    args: dict[str, Any]
    message: str
