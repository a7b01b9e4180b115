"""Group commit: all the changes that are waiting are stored together, with one flush to disk."""

import asyncio
import math
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import sqlalchemy as sa

from bluffhouse.server.store.channel import changed
from bluffhouse.server.store.database import is_sqlite
from bluffhouse.server.store.schema import changes, tables
from bluffhouse.table.changes import Change, Conflict, TableSummary

PATIENCE = 10  # seconds, after which a silent database counts as failed
# When changes come faster than this, each waits for others to share its flush.
CROWD_PER_SECOND = 1000
GATHER_SECONDS = 0.006
RATE_SECONDS = 0.1  # how far back that rate looks
LARGEST_BATCH = 100

_COLUMNS = ", ".join(Change._fields)
_ADD_TABLE = tables.insert()
_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("table"))
_DROP_SETUP = (
    changes.update()
    .where(changes.c.table_id == sa.bindparam("table"), changes.c.version == sa.bindparam("old"))
    .values(setup=sa.null())
)


class Job(NamedTuple):
    change: Change
    summary: TableSummary | None
    superseded: int | None
    done: asyncio.Future[None]


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        mark = "?" if is_sqlite(engine.url) else "%s"
        self._row = f"({', '.join([mark] * len(Change._fields))})"
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[Job] = []
        self._writing: asyncio.Task[None] | None = None
        self._recent, self._counted_at = 0.0, 0.0

    def submit(
        self, change: Change, summary: TableSummary | None, superseded: int | None
    ) -> asyncio.Future[None]:
        done = self._loop.create_future()
        self._waiting.append(Job(change, summary, superseded, done))
        self._writing = self._writing or self._loop.create_task(self._write_all())
        return done

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _write_all(self) -> None:
        while self._waiting:
            if self._recent > CROWD_PER_SECOND * RATE_SECONDS:
                await asyncio.sleep(GATHER_SECONDS)
            batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
            now = time.monotonic()
            self._recent *= math.exp((self._counted_at - now) / RATE_SECONDS)
            self._recent, self._counted_at = self._recent + len(batch), now
            try:
                async with asyncio.timeout(PATIENCE):
                    await self._write(batch)
            except Exception as error:
                _settle(batch, error)
        self._writing = None

    async def _write(self, batch: list[Job]) -> None:
        try:
            await self._loop.run_in_executor(self._thread, self._commit, batch)
        except sa.exc.IntegrityError:
            if len(batch) == 1:
                _settle(batch, Conflict())
            else:  # one by one, so that only the change in conflict fails
                for job in batch:
                    await self._write([job])
        else:
            _settle(batch, None)

    def _commit(self, batch: list[Job]) -> None:
        # Processes that take their locks in one order cannot deadlock.
        batch = sorted(batch, key=lambda job: job.change.table_id)
        with self._engine.begin() as connection:
            for change, summary, superseded, _ in batch:
                if superseded:
                    connection.execute(_DROP_SETUP, {"table": change.table_id, "old": superseded})
                if summary:
                    row = {"updated": change.at, **summary._asdict()}
                    if change.version == 1:
                        connection.execute(_ADD_TABLE, row | {"id": change.table_id})
                    else:
                        connection.execute(_UPDATE_TABLE, row | {"table": change.table_id})
            # One statement, since `executemany` competes for the interpreter lock at every row.
            rows = ", ".join([self._row] * len(batch))
            values = tuple(value for job in batch for value in job.change)
            connection.exec_driver_sql(f"INSERT INTO changes ({_COLUMNS}) VALUES {rows}", values)
            if not is_sqlite(self._engine.url):
                connection.execute(changed([job.change for job in batch]))


def _settle(batch: list[Job], failure: Exception | None) -> None:
    for *_, done in batch:
        if done.done():
            continue
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
