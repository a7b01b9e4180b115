"""How processes on one PostgreSQL database hear of each other's tables: LISTEN and NOTIFY."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from bluffhouse.table.changes import Change
from bluffhouse.table.presence import Pace

CHANNEL = "bluffhouse"
RETRY_SECONDS = 0.5


class Changed(Struct, tag=True):
    table: str
    version: int


class PresenceReport(Struct, tag=True):
    """Who is at a table through one process. It is `asking` when it has just loaded the
    table or got the database back, and wants the other processes to say so too."""

    table: str
    process: str
    online: list[int]
    seen: list[int]
    asking: bool = False
    paces: dict[int, Pace] = {}


News = Changed | PresenceReport
_decoder = msgspec.json.Decoder(News)


def notify(news: Sequence[News]) -> sa.Executable:
    """The statement that sends news when its transaction commits."""
    return sa.text(
        f"SELECT pg_notify('{CHANNEL}', news) FROM unnest(CAST(:news AS text[])) AS news"
    ).bindparams(news=[msgspec.json.encode(item).decode() for item in news])


def changed(changes: Sequence[Change]) -> sa.Executable:
    return notify([Changed(change.table_id, change.version) for change in changes])


class Listener:
    """Calls `hear` with each piece of news, and `missed` whenever it has had to connect anew.

    It is a thread because psycopg's asynchronous connections refuse Windows' event loop.
    """

    def __init__(
        self, engine: sa.Engine, hear: Callable[[News], None], missed: Callable[[], None]
    ) -> None:
        _, self._address = engine.dialect.create_connect_args(engine.url)
        self._hear, self._resynchronise = hear, missed
        self._loop = asyncio.get_running_loop()
        self._closed = Event()
        Thread(target=self._run, name="listener", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        import psycopg

        while not self._closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(autocommit=True, **self._address) as link:
                link.execute(f"LISTEN {CHANNEL}")
                self._call(self._resynchronise)
                while not self._closed.is_set():
                    for notice in link.notifies(timeout=1):
                        with suppress(msgspec.DecodeError):  # news of a later release
                            self._call(self._hear, _decoder.decode(notice.payload))
            self._closed.wait(RETRY_SECONDS)

    def _call(self, function: Callable[..., None], *args: Any) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(function, *args)
