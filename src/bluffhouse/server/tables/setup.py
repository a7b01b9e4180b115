"""All about a table but its game's steps. It is stored as JSON, so a new field needs a default."""

import secrets
import string
from hashlib import sha256
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from bluffhouse.core.game import State
from bluffhouse.core.names import name_key

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
CODE_LENGTH = 6
# Letters and digits only, since chat apps take a link's last `-` or `_` for punctuation.
TOKEN_LETTERS = string.ascii_letters + string.digits
TOKEN_LENGTH = 32
RESULTS_LISTED = 50
WINNERS_KEPT = 50

Status = Literal["lobby", "playing", "finished"]


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def new_token() -> str:
    return "".join(secrets.choice(TOKEN_LETTERS) for _ in range(TOKEN_LENGTH))


def digest(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


class Person(Struct, omit_defaults=True):
    id: int
    digest: str  # of their token
    name: str
    wins: int = 0  # as release 0.1.0 stored them; see `Setup.wins`
    asking: bool = False
    origin: str | None = None  # while asking: the same for all who ask from one address
    wants: int | None = None  # the seat asked for
    reclaim: int | None = None  # the seat that was given away while they were gone
    seen_by: str | None = None  # who has seen that seat's secrets since
    latecomer: bool = False  # they were given their seat during this game


class Seat(Struct, omit_defaults=True):
    """With both a person and a bot, the bot is standing in."""

    name: str
    person: int | None = None
    bot: str | None = None
    wins: int = 0  # a bot's, as release 0.1.0 stored them
    resting: bool = False  # its player asked for the stand-in
    from_round: int | None = None  # until this round, its player is only a spectator


class Result(Struct):
    number: int
    game: str
    names: list[str]
    winner: int
    scores: list[int]
    counted: bool = True  # false if the host ended the game


class Setup(Struct):
    code: str
    game: str
    options: dict[str, Any]
    seats: list[Seat | None]
    status: Status = "lobby"
    number: int = 1
    first_version: int = 1  # of the current game
    first_turn: int = 0  # turns count on from game to game, so a late move never fits a rematch
    reseated: int = 0  # the last version at which a seat changed hands
    people: list[Person] = []
    next_id: int = 1
    host: int | None = None  # a person's id
    absent_host: int | None = None  # who is host again on returning
    language: str = "en"  # of the bots' names
    level: str = "normal"
    clock: int | None = None
    clock_from: float = 0  # when everyone last got their full time back
    coach: bool | None = None
    guided: bool = False
    paused: bool = False
    locked: bool = False
    chat: bool = True
    club: str | None = None  # the id of the club that dealt this table, for one game
    results: list[Result] = []
    wins: dict[str, int] = {}  # by `name_key`, so that they outlast a seat and a token

    def __post_init__(self) -> None:
        for winner in (*self.people, *self.seats):
            if winner and winner.wins:
                key = name_key(winner.name)
                self.wins[key], winner.wins = max(self.wins.get(key, 0), winner.wins), 0

    @property
    def names(self) -> list[str]:
        return [seat.name if seat else "" for seat in self.seats]

    @property
    def coached(self) -> bool:
        if self.coach is not None:
            return self.coach
        return len(self.seated()) == 1

    def person(self, id: int | None) -> Person | None:
        return next((person for person in self.people if person.id == id), None)

    def holder(self, token: str) -> Person | None:
        # Release 0.1.0 made tokens that may end in `-` or `_`, which a chat app may have trimmed.
        missing = TOKEN_LENGTH - len(token)
        endings = product("-_", repeat=missing) if 0 < missing <= 3 else [()]
        wanted = [digest(token + "".join(ending)) for ending in endings]
        return next((person for person in self.people if person.digest in wanted), None)

    def seated(self) -> list[int]:
        """The people who have a seat."""
        return [seat.person for seat in self.seats if seat and seat.person]

    def seat_of(self, person: int | None) -> int | None:
        if person is not None:
            for index, seat in enumerate(self.seats):
                if seat and seat.person == person:
                    return index
        return None

    def playing_seat(self, person: int | None) -> int | None:
        """The seat whose secrets this person may see, and whose moves they may make."""
        if person is not None:
            for index, seat in enumerate(self.seats):
                if seat and seat.person == person and not seat.from_round:
                    return index
        return None

    def names_in_use(self, but: int | None = None) -> list[str]:
        """The names of those who have, or may take back, any seat but that one."""
        seated = [seat.name for index, seat in enumerate(self.seats) if seat and index != but]
        return seated + [person.name for person in self.people if person.reclaim not in (None, but)]

    def finish_game(self, winner: int, state: State, counted: bool) -> None:
        self.status, self.paused = "finished", False
        result = Result(self.number, self.game, self.names, winner, list(state.scores), counted)
        self.results = [*self.results, result][-RESULTS_LISTED:]
        self.add_wins(self.names[winner], int(counted))

    def add_wins(self, name: str, wins: int) -> None:
        if not wins:
            return
        self.wins[name_key(name)] = self.wins.pop(name_key(name), 0) + wins
        if len(self.wins) > WINNERS_KEPT:
            del self.wins[next(iter(self.wins))]  # whose last win is the oldest

    def bots(self) -> dict[int, str]:
        """The seats that bots are playing, with their levels."""
        return {index: seat.bot for index, seat in enumerate(self.seats) if seat and seat.bot}
