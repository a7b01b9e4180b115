"""Group commit: all the changes that are waiting are stored together, with one flush to disk."""

import asyncio
import math
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, cast

import sqlalchemy as sa

from bluffhouse.server.store.channel import changed
from bluffhouse.server.store.database import is_sqlite
from bluffhouse.server.store.schema import Change, TableSummary, changes, tables

PATIENCE = 10  # seconds, after which a silent database counts as failed
# When changes come faster than this, each waits for company. A quieter server never waits.
CROWD_PER_SECOND = 1000
GATHER_SECONDS = 0.006
RATE_SECONDS = 0.1  # how far back that rate looks
# A disk that usually takes longer than this is not waited for on the event loop.
QUICK_SECONDS = 0.003

_INSERT = f"INSERT INTO changes ({', '.join(Change._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_UPDATE = "UPDATE tables SET code = ?, status = ?, first_version = ?, updated = ? WHERE id = ?"
_CREATE = "INSERT INTO tables (code, status, first_version, updated, id) VALUES (?, ?, ?, ?, ?)"


class Conflict(Exception):
    """That version, or a new table's code, exists already; or the table no longer does."""


class Job(NamedTuple):
    change: Change
    heading: TableSummary | None
    done: asyncio.Future[None]


class Writer:
    """Writes from a thread, or, while SQLite is unlocked and its disk quick, from the event loop.

    Going through a thread and SQLAlchemy takes longer than such a disk does.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[Job] = []
        self._writing: asyncio.Task[None] | None = None
        self._recent, self._counted_at = 0.0, 0.0
        self._usual_seconds = 0.0
        self._direct: sqlite3.Connection | None = None
        if is_sqlite(engine.url):
            self._pooled = engine.raw_connection()
            self._direct = direct = cast(sqlite3.Connection, self._pooled.driver_connection)
            direct.isolation_level = None
            direct.execute("PRAGMA busy_timeout = 0")

    def submit(self, change: Change, heading: TableSummary | None) -> asyncio.Future[None]:
        done = self._loop.create_future()
        self._waiting.append(Job(change, heading, done))
        if len(self._waiting) == 1 and not self._writing:
            self._flush_soon()
        return done

    async def close(self) -> None:
        while self._waiting or self._writing:
            await asyncio.sleep(0.01)
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._direct:
            self._pooled.invalidate()  # its settings are no use to the pool

    def _flush_soon(self) -> None:
        if self._recent > CROWD_PER_SECOND * RATE_SECONDS:
            self._loop.call_later(GATHER_SECONDS, self._flush)
        else:
            self._loop.call_soon(self._flush)

    def _flush(self) -> None:
        batch, self._waiting = self._waiting, []
        now = time.perf_counter()
        self._recent = self._recent * math.exp((self._counted_at - now) / RATE_SECONDS) + len(batch)
        self._counted_at = now
        if self._direct and self._usual_seconds < QUICK_SECONDS:
            try:
                _commit_directly(self._direct, batch)
            except sqlite3.Error:
                pass  # the thread can wait for a lock, and will find the cause
            else:
                self._note_time(time.perf_counter() - now)
                _settle(batch, None)
                return
        self._writing = self._loop.create_task(self._write(batch))

    def _note_time(self, seconds: float) -> None:
        # Capped, so that it takes a run of slow writes, not one.
        self._usual_seconds += (min(seconds, 2 * QUICK_SECONDS) - self._usual_seconds) / 16

    async def _write(self, batch: list[Job]) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await self._write_apart_if_needed(batch)
        except Exception as error:
            _settle(batch, error)
        self._writing = None
        if self._waiting:
            self._flush_soon()

    async def _write_apart_if_needed(self, batch: list[Job]) -> None:
        try:
            self._note_time(await self._loop.run_in_executor(self._thread, self._commit, batch))
        except sa.exc.IntegrityError:
            if len(batch) == 1:
                _settle(batch, Conflict())
            else:
                for job in batch:
                    await self._write_apart_if_needed([job])
        else:
            _settle(batch, None)

    def _commit(self, batch: list[Job]) -> float:
        """Returns the seconds that the flush to disk took."""
        # Processes that take their locks in one order cannot deadlock.
        batch = sorted(batch, key=lambda job: job.change.table_id)
        with self._engine.connect() as connection:
            for change, heading, _ in batch:
                if heading:
                    connection.execute(_write_heading(change, heading))
            connection.execute(changes.insert(), [job.change._asdict() for job in batch])
            if not is_sqlite(self._engine.url):
                connection.execute(changed([job.change for job in batch]))
            begun = time.perf_counter()
            connection.commit()
            return time.perf_counter() - begun


def _write_heading(change: Change, heading: TableSummary) -> sa.Executable:
    row = {"updated": change.at, **heading._asdict()}
    if change.version == 1:
        return tables.insert().values(id=change.table_id, **row)
    return tables.update().where(tables.c.id == change.table_id).values(row)


def _commit_directly(connection: sqlite3.Connection, batch: list[Job]) -> None:
    if len(batch) == 1 and not batch[0].heading:
        connection.execute(_INSERT, batch[0].change)
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for change, heading, _ in batch:
            if heading:
                sql = _CREATE if change.version == 1 else _UPDATE
                connection.execute(sql, (*heading, change.at, change.table_id))
        connection.executemany(_INSERT, [job.change for job in batch])


def _settle(batch: list[Job], failure: Exception | None) -> None:
    for _, _, done in batch:
        if done.done():
            continue
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
