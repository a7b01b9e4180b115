"""Everything that the server asks of its database. Every query runs in another thread."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import starmap
from typing import Any, TypeVar

import sqlalchemy as sa

from bluffhouse.server.payer import payer
from bluffhouse.server.store.channel import News, notify
from bluffhouse.server.store.database import cause, is_sqlite
from bluffhouse.server.store.schema import changes, club_games, tables
from bluffhouse.server.store.writer import TIMEOUT_SECONDS, Entry, Work, Writer
from bluffhouse.table.changes import Change, Conflict, TableSummary
from bluffhouse.table.errors import Refusal, log

T = TypeVar("T")

LOG_EVERY = 10
ROW_BYTES = 80  # what a change takes on disk, apart from its texts
READ_COST = 500  # reading and replaying a change takes as long as sending so many bytes
PROBE_SECONDS = 0.1
DELETED_AT_ONCE = 10
# A game that has gone on for longer than this wakes only when somebody opens it.
LONGEST_GAME = 30 * 86400


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.shared = not is_sqlite(engine.url)  # other processes may be writing too
        self._loop = asyncio.get_running_loop()
        self._writer = Writer(engine)
        self._readers = ThreadPoolExecutor(4, "reader")
        self._logged = -math.inf
        self._next_probe: asyncio.Task[None] | None = None

    async def close(self) -> None:
        await self._writer.close()
        self._readers.shutdown(wait=False, cancel_futures=True)

    async def append(
        self, change: Change, summary: TableSummary | None = None, superseded: int | None = None
    ) -> None:
        payer.get().charge_storage(stored_bytes(change))
        try:
            await self._writer.submit(Entry(change, summary, superseded))
        except Conflict:
            raise
        except Exception as error:
            raise self._failed("server.not-stored", error) from None

    async def current_game(self, table: str) -> list[Change]:
        first = sa.select(tables.c.first_version).where(tables.c.id == table).scalar_subquery()
        return await self._changes(table, changes.c.version >= first)

    async def game(self, table: str, number: int) -> list[Change]:
        return await self._changes(table, changes.c.number == number)

    async def after(self, table: str, version: int) -> list[Change]:
        return await self._changes(table, changes.c.version > version)

    async def find(self, code: str) -> str | None:
        query = sa.select(tables.c.id).where(tables.c.code == code)
        found: str | None = await self.read(lambda connection: connection.scalar(query))
        return found

    async def missing(self, ids: Collection[str]) -> set[str]:
        """Those of these tables that have been deleted."""
        query = sa.select(tables.c.id).where(tables.c.id.in_(ids))
        return set(ids) - await self.read(lambda connection: set(connection.scalars(query)))

    async def latest(self, ids: Collection[str]) -> list[Change]:
        query = latest_changes().where(tables.c.id.in_(ids))
        return await self.read(lambda connection: [*starmap(Change, connection.execute(query))])

    async def overdue(self, moment: float) -> Sequence[str]:
        """The tables at which a bot or a clock should have acted by that moment."""
        query = _last_changes(tables.c.id).where(
            tables.c.status == "playing",
            tables.c.updated > moment - LONGEST_GAME,
            changes.c.due <= moment,
        )
        return await self.read(lambda connection: connection.scalars(query).all())

    async def delete_expired(self, moment: float, keep: Collection[str] = ()) -> int:
        """Delete and count the tables, other than clubs', that have not changed since a moment."""
        stale = (tables.c.updated < moment) & ~sa.exists().where(
            changes.c.table_id == tables.c.id, changes.c.at >= moment
        )
        stale &= ~sa.exists().where(club_games.c.table_id == tables.c.id)
        query = sa.select(tables.c.id).where(stale)
        found = await self.read(lambda connection: connection.scalars(query).all())
        old = [table for table in found if table not in keep]
        # A few at a time, so that no move waits long for the writer.
        for start in range(0, len(old), DELETED_AT_ONCE):
            await self._do(
                tables.delete().where(tables.c.id.in_(old[start : start + DELETED_AT_ONCE]), stale)
            )
            await asyncio.sleep(0.05)
        return len(old)

    async def announce(self, news: Sequence[News]) -> None:
        await self._do(notify(news))

    async def check(self) -> None:
        """Raise unless the database takes a write. Those who ask together share one."""
        self._next_probe = self._next_probe or asyncio.create_task(self._probe())
        await asyncio.shield(self._next_probe)

    async def _probe(self) -> None:
        await asyncio.sleep(PROBE_SECONDS)
        self._next_probe = None
        name = f"health-{secrets.token_hex(8)}"
        row = {"id": name, "code": name, "status": "lobby", "first_version": 1, "updated": 0}

        def write(connection: sa.Connection) -> None:
            connection.execute(tables.insert(), row)
            connection.execute(changes.insert(), Change(name, 1, 1, 0)._asdict())
            connection.execute(tables.delete().where(tables.c.id == name))

        await self.write(write)

    async def _changes(self, table: str, which: sa.ColumnElement[bool]) -> list[Change]:
        query = changes.select().where(changes.c.table_id == table, which).order_by("version")
        found = await self.read(lambda connection: [*map(Change._make, connection.execute(query))])
        payer.get().charge_work(READ_COST * len(found))
        return found

    async def _do(self, statement: sa.Executable) -> None:
        await self.write(lambda connection: connection.execute(statement).close())

    async def write(self, work: Work, entries: Sequence[Entry] = ()) -> None:
        """Do some work and store some changes, in one transaction. Raises Conflict."""
        try:
            await self._writer.write(work, entries)
        except (sa.exc.SQLAlchemyError, TimeoutError) as error:
            raise self._failed("server.not-stored", error) from None

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        """Nothing that `work` does is committed."""

        def connected() -> T:
            with self.engine.connect() as connection:
                return work(connection)

        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await self._loop.run_in_executor(self._readers, connected)
        except (sa.exc.SQLAlchemyError, TimeoutError) as error:
            raise self._failed("server.no-database", error) from None

    def _failed(self, reason: str, error: Exception) -> Refusal:
        if time.monotonic() - self._logged > LOG_EVERY:
            self._logged = time.monotonic()
            log("server.log.database", cause=cause(error))
        return Refusal(503, reason)


def stored_bytes(change: Change) -> int:
    return ROW_BYTES + len(change.steps) + len(change.notices or "") + len(change.setup or "")


def latest_changes() -> sa.Select[Any]:
    """The last change of each table, with the setup that then held."""
    earlier = changes.alias()
    setup = (
        sa.select(earlier.c.setup)
        .where(earlier.c.table_id == tables.c.id, earlier.c.setup.is_not(None))
        .order_by(earlier.c.version.desc())
        .limit(1)
    )
    # Only columns that every revision has, since the operator's commands do not migrate.
    return _last_changes(*list(changes.c)[:8], setup.scalar_subquery().label("setup"))


def _last_changes(*columns: Any) -> sa.Select[Any]:
    others = changes.alias()
    last = sa.select(sa.func.max(others.c.version)).where(others.c.table_id == tables.c.id)
    return sa.select(*columns).join_from(
        tables,
        changes,
        (changes.c.table_id == tables.c.id) & (changes.c.version == last.scalar_subquery()),
    )
