"""What a route needs from whatever runs it."""

from collections.abc import Awaitable, Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from bluffhouse.routes.bodies import Stored
from bluffhouse.routes.jobs import Source
from bluffhouse.table.changes import Change
from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal
from bluffhouse.table.operations import finished_number
from bluffhouse.table.results import FinishedGame, finished_game
from bluffhouse.table.table import Table, damaged

P = ParamSpec("P")
T = TypeVar("T")


class Archive(Protocol):
    async def latest(self, ids: Collection[str]) -> Sequence[Change]:
        """The last change of each of these tables that exists, with the table's latest setup."""

    async def game(self, table: str, number: int) -> Sequence[Change]: ...


@dataclass
class Visit:
    """A request to one table."""

    table: Table
    person: int | None = None
    digest: str | None = None

    @classmethod
    def by(cls, token: str | None, table: Table) -> "Visit":
        if token is None:
            return cls(table)
        person = table.identify(token)
        return cls(table, person.id, person.digest)

    @property
    def caller(self) -> str:
        if self.digest is None:
            raise Refusal(401, "server.no-token")
        return self.digest

    async def act(
        self, action: Callable[Concatenate[Draft, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> Stored:
        await self.table.act(self.caller, action, *args, **kwargs)
        return self.done()

    def done(self) -> Stored:
        return {"version": self.table.ledger.version}


class Call(Protocol):
    """One request, and what it may use."""

    @property
    def language(self) -> str: ...

    @property
    def address(self) -> str: ...

    @property
    def archive(self) -> Archive: ...

    async def create_table(
        self, game: str, players: int, initialise: Callable[[Draft], None], passphrase: str | None
    ) -> Table: ...

    async def ask_expert(self, game: str, job: Callable[..., T], *args: Any) -> T:
        """Do a job that needs the game's expert, and takes a fraction of a second."""

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        """Do a job that takes a second or two at most."""

    async def report(
        self, job: Callable[[Source], object], key: Hashable, load: Callable[[], Awaitable[Source]]
    ) -> object:
        """The answer from a job that may be slow. The same `key` always has the same answer."""

    def limit_talk(self, visit: Visit) -> None:
        """Refuse somebody who has said too much."""

    async def seats_changed(self, table: Table) -> None: ...


async def stored_game(call: Call, table: Table, number: int | None) -> FinishedGame:
    changes = await call.archive.game(table.id, finished_number(table.ledger.setup, number))
    try:
        return finished_game(changes)
    except (ValueError, LookupError) as error:
        raise damaged(table.id, error) from None
