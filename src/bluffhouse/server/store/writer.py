"""Group commit: one thread stores all the changes that are waiting, with one flush to disk."""

import asyncio
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

import sqlalchemy as sa

from bluffhouse.server.store.channel import changed
from bluffhouse.server.store.database import is_sqlite
from bluffhouse.server.store.schema import Change, Heading, changes, tables

LARGEST_BATCH = 100


class Conflict(Exception):
    """That version, or a new table's code, exists already; or the table no longer does."""


class Job(NamedTuple):
    change: Change
    heading: Heading | None
    done: asyncio.Future[None]


class Writer:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread = Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, change: Change, heading: Heading | None) -> asyncio.Future[None]:
        done = self._loop.create_future()
        self._jobs.put(Job(change, heading, done))
        return done

    def close(self, seconds: float) -> None:
        self._jobs.put(None)
        self._thread.join(seconds)

    def _run(self) -> None:
        while True:
            taken = [self._jobs.get()]
            with suppress(Empty):
                while len(taken) < LARGEST_BATCH:
                    taken.append(self._jobs.get_nowait())
            # A job that is done already has been refused for waiting too long.
            if batch := [job for job in taken if job and not job.done.done()]:
                self._store(batch)
            if None in taken:
                return

    def _store(self, batch: list[Job]) -> None:
        failure: Exception | None = None
        try:
            self._commit(batch)
        except sa.exc.IntegrityError:
            if len(batch) > 1:
                for job in batch:
                    self._store([job])
                return
            failure = Conflict()
        except Exception as error:
            failure = error
        self._loop.call_soon_threadsafe(_settle, batch, failure)

    def _commit(self, batch: list[Job]) -> None:
        # Processes that take their locks in one order cannot deadlock.
        batch.sort(key=lambda job: job.change.table_id)
        with self._engine.begin() as connection:
            for change, heading, _ in batch:
                if heading and change.version == 1:
                    row = {"id": change.table_id, "updated": change.at, **heading._asdict()}
                    connection.execute(tables.insert(), row)
            connection.execute(changes.insert(), [job.change._asdict() for job in batch])
            for change, heading, _ in batch:
                if heading and change.version > 1:
                    connection.execute(
                        tables.update().where(tables.c.id == change.table_id),
                        {
                            "status": heading.status,
                            "first_version": heading.first_version,
                            "updated": change.at,
                        },
                    )
            if not is_sqlite(self._engine.url):
                connection.execute(changed([job.change for job in batch]))


def _settle(batch: list[Job], failure: Exception | None) -> None:
    for _, _, done in batch:
        if done.done():
            continue
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
