"""A table's state, apart from its game. It is stored as JSON, so a new field needs a default."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from bluffhouse.core.messages import Message
from bluffhouse.table.errors import Refusal
from bluffhouse.table.tokens import digest

Status = Literal["lobby", "playing", "finished"]
REPLACED = "server.parted.replaced"  # the only `parting` that does not revoke the token


class Request(Struct, omit_defaults=True):
    origin: str  # a short hash of the address that the request came from
    claims: int | None = None  # the id of the seated person that the asker claims to be


class Person(Struct, omit_defaults=True):
    id: int
    digest: str  # of their token
    name: str
    was: list[int] = []  # the ids that they had in other browsers, as the host confirmed
    follows: int | None = None  # the browser's previous user, so that a new name stays muted
    request: Request | None = None
    parting: Message | None = None  # why they lost their seat, or why their request ended


class Seat(Struct, omit_defaults=True):
    """With both a person and a bot, the bot is standing in."""

    name: str
    person: int | None = None
    bot: str | None = None
    resting: bool = False  # its holder asked for the stand-in
    since: int = 0  # the version at which its holder took it


class Result(Struct):
    number: int
    game: str
    names: list[str]
    winner: int | None  # nobody, if the host ended the game
    scores: list[int]
    counted: bool = True
    players: list[int | None] = []  # by seat, the person who played it; None for a bot


class Setup(Struct):
    code: str
    game: str
    options: dict[str, Any]
    seats: list[Seat | None]
    status: Status = "lobby"
    number: int = 1
    first_version: int = 1  # of the current game
    first_turn: int = 0  # turns count on from game to game, so a late move never fits a rematch
    people: list[Person] = []
    next_id: int = 1
    host: int | None = None  # a person's id; at a club's table, the organiser's
    deputy: int | None = None  # who does the host's job while the host is away
    language: str = "en"  # of the bots' names
    level: str = "normal"
    clock: int | None = None
    clock_from: float = 0  # when the turn clock was last restarted for everyone
    coach: bool | None = None  # None means on in a solo game, and off in any other
    solo: bool = False  # one person began this game with bots, and nobody has joined it
    guided: bool = False
    paused: bool = False
    locked: bool = False
    chat: bool = True
    club: str | None = None  # the id of the club that dealt this table, for one game
    results: list[Result] = []
    earlier_wins: dict[str, int] = {}  # wins that `results` does not account for; see `results.py`

    @property
    def names(self) -> list[str]:
        return [seat.name if seat else "" for seat in self.seats]

    @property
    def coached(self) -> bool:
        if self.coach is not None:
            return self.coach
        return len(self.seated()) == 1 if self.status == "lobby" else self.solo

    def person(self, id: int | None) -> Person | None:
        for person in self.people:
            if person.id == id:
                return person
        return None

    def token_owner(self, digest: str | None) -> Person | None:
        """The person whose token has that digest, even if they have left."""
        for person in self.people:
            if person.digest == digest:
                return person
        return None

    def identify(self, token: str) -> Person:
        person = self.token_owner(digest(token))
        if person is None:
            raise Refusal(401, "server.bad-token")
        if parting := self.why_revoked(person):
            raise Refusal(401, parting.key, **parting.args)
        return person

    def why_revoked(self, person: Person) -> Message | None:
        """Why this person's token no longer works, if it does not."""
        parting = person.parting
        return parting if parting and parting.key != REPLACED and person.id != self.host else None

    def seated(self) -> list[int]:
        """The people who have a seat."""
        return [seat.person for seat in self.seats if seat and seat.person]

    def seat_of(self, person: int | None) -> int | None:
        if person is not None:
            for index, seat in enumerate(self.seats):
                if seat and seat.person == person:
                    return index
        return None

    def other_names(self, index: int | None) -> list[str]:
        return [name for other, name in enumerate(self.names) if other != index]

    def bots(self, dealt: int) -> dict[int, str]:
        """The seats that bots play, with their levels, if the latest deal was at that version."""
        return {
            index: seat.bot or self.level
            for index, seat in enumerate(self.seats)
            if seat and (seat.bot or (self.status == "playing" and seat.since > dealt))
        }


read_setup = msgspec.json.Decoder(Setup).decode
