"""The one thread that writes. All the changes that are waiting share one flush to disk."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import sqlalchemy as sa

from bluffhouse.server.store.channel import changed
from bluffhouse.server.store.database import PAGE_BYTES, checkpoint, is_sqlite
from bluffhouse.server.store.schema import changes, tables
from bluffhouse.table.changes import Change, Conflict, TableSummary

TIMEOUT_SECONDS = 10  # after which a silent database counts as failed
# When changes come faster than this, each waits for others to share its flush.
BUSY_PER_SECOND = 1000
GATHER_SECONDS = 0.006
RATE_SECONDS = 0.1  # how far back that rate looks
LARGEST_BATCH = 100
CHECKPOINT_PAGES = 4000
WORK_PAGES = 50  # a guess at what one `write` adds to the log

_COLUMNS = ", ".join(Change._fields)
_ADD_TABLE = tables.insert()
_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table"))
_DROP_SETUP = (
    changes.update()
    .where(changes.c.table_id == sa.bindparam("table"), changes.c.version == sa.bindparam("old"))
    .values(setup=sa.null())
)


class Entry(NamedTuple):
    change: Change
    summary: TableSummary | None = None
    superseded: int | None = None


Job = tuple[Entry, asyncio.Future[None]]
Work = Callable[[sa.Connection], None]


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._sqlite, self._log_pages = is_sqlite(engine.url), 0
        mark = "?" if self._sqlite else "%s"
        self._row = f"({', '.join([mark] * len(Change._fields))})"
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[Job] = []
        self._writing: asyncio.Task[None] | None = None
        self._recent, self._counted_at = 0.0, 0.0

    def submit(self, entry: Entry) -> asyncio.Future[None]:
        done = self._loop.create_future()
        self._waiting.append((entry, done))
        self._writing = self._writing or self._loop.create_task(self._write_all())
        return done

    async def write(self, work: Work | None, entries: Sequence[Entry]) -> None:
        """Do some work and store some changes, in one transaction. Raises Conflict."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._loop.run_in_executor(self._thread, self._commit, work, entries)
        except sa.exc.IntegrityError:
            raise Conflict from None

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _write_all(self) -> None:
        while self._waiting:
            if self._recent > BUSY_PER_SECOND * RATE_SECONDS:
                await asyncio.sleep(GATHER_SECONDS)
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            now = time.monotonic()
            self._recent *= math.exp((self._counted_at - now) / RATE_SECONDS)
            self._recent, self._counted_at = self._recent + len(batch), now
            await self._write_batch(batch)
        self._writing = None

    async def _write_batch(self, batch: list[Job]) -> None:
        failure = None
        try:
            await self.write(None, [entry for entry, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, Conflict) and len(batch) > 1:
            for job in batch:  # one by one, so that only the change in conflict fails
                await self._write_batch([job])
            return
        for _, done in batch:
            if not done.done():
                done.set_exception(failure) if failure else done.set_result(None)

    def _commit(self, work: Work | None, entries: Sequence[Entry]) -> None:
        if self._sqlite and self._log_pages > CHECKPOINT_PAGES:
            self._log_pages = 0
            checkpoint(self._engine)
        with self._engine.begin() as connection:
            if work:
                work(connection)
                self._log_pages += WORK_PAGES
            if entries:
                self._insert(connection, entries)

    def _insert(self, connection: sa.Connection, entries: Sequence[Entry]) -> None:
        # Processes that take their locks in one order cannot deadlock.
        entries = sorted(entries, key=lambda entry: entry.change.table_id)
        for change, summary, superseded in entries:
            self._log_pages += 1 + len(change.setup or "") // PAGE_BYTES
            if superseded:
                connection.execute(_DROP_SETUP, {"table": change.table_id, "old": superseded})
            if summary:
                row = {"updated": change.at, **summary._asdict()}
                if change.version == 1:
                    connection.execute(_ADD_TABLE, row | {"id": change.table_id})
                else:
                    connection.execute(_UPDATE_TABLE, row | {"table": change.table_id})
        # One statement, since `executemany` competes for the interpreter lock at every row.
        rows = ", ".join([self._row] * len(entries))
        values = tuple(value for entry in entries for value in entry.change)
        connection.exec_driver_sql(f"INSERT INTO changes ({_COLUMNS}) VALUES {rows}", values)
        if not self._sqlite:
            connection.execute(changed([entry.change for entry in entries]))
