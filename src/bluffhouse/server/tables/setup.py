"""All about a table but its game's steps. It is stored as JSON, so a new field needs a default."""

import secrets
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


class Person(Struct):
    id: int
    digest: str  # of their token
    name: str
    wins: int = 0
    asking: bool = False
    wants: int | None = None  # the seat asked for
    reclaim: int | None = None  # the seat that was given away while they were gone


class Seat(Struct):
    """With both a person and a bot, the bot is standing in."""

    name: str
    person: int | None = None
    bot: str | None = None
    wins: int = 0  # a bot's; people keep their own


class Result(Struct):
    number: int
    game: str
    names: list[str]
    winner: int
    scores: list[int]


class Setup(Struct):
    code: str
    game: str
    options: dict[str, Any]
    seats: list[Seat | None]
    status: Literal["lobby", "playing", "finished"] = "lobby"
    number: int = 1
    first_version: int = 1  # of the current game
    first_turn: int = 0  # turns count on from game to game, so a late move never fits a rematch
    reseated: int = 0  # the last version at which a seat changed hands
    people: list[Person] = []
    next_id: int = 1
    host: int | None = None  # a person's id
    level: str = "normal"
    clock: int | None = None
    clock_from: float = 0  # when everyone last got their full time back
    coach: bool | None = None
    guided: bool = False
    paused: bool = False
    results: list[Result] = []

    @property
    def names(self) -> list[str]:
        return [seat.name if seat else "" for seat in self.seats]

    @property
    def coached(self) -> bool:
        if self.coach is not None:
            return self.coach
        return sum(1 for seat in self.seats if seat and seat.person) == 1

    def person(self, id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == id), None)

    def holder(self, token: str) -> Person | None:
        wanted = digest(token)
        return next((person for person in self.people if person.digest == wanted), None)

    def seat_of(self, person: int | None) -> int | None:
        if person is not None:
            for index, seat in enumerate(self.seats):
                if seat and seat.person == person:
                    return index
        return None

    def bots(self) -> dict[int, str]:
        """The seats that bots are playing, with their levels."""
        return {index: seat.bot for index, seat in enumerate(self.seats) if seat and seat.bot}
