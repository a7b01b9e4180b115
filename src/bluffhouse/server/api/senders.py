"""Sending on many sockets within one iteration of the event loop."""

import asyncio
import types
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any, Protocol

from bluffhouse.table.errors import log

Sending = Coroutine[Any, Any, None]


class Sender(Protocol):
    writer: asyncio.Task[None] | None

    def write(self) -> Sending: ...


class Senders:
    """Nearly every send finishes without waiting, and a task would cost as much again.

    So each gets a task only once it has to wait, like Python 3.12's eager tasks.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._due: list[Sender] = []

    def start_soon(self, sender: Sender) -> None:
        if not self._due:
            self._loop.call_soon(self._start_all)
        self._due.append(sender)

    def _start_all(self) -> None:
        due, self._due = self._due, []
        for sender in due:
            sending = sender.write()
            try:
                waits_for = sending.send(None)
            except StopIteration:
                continue
            except Exception:
                log("server.log.unexpected", trace=True)
                continue
            sender.writer = self._loop.create_task(_finish(sending, waits_for))


async def _finish(sending: Sending, waits_for: Any) -> None:
    with suppress(StopIteration):
        while True:
            try:
                await _wait(waits_for)
            except BaseException as error:
                waits_for = sending.throw(error)
            else:
                waits_for = sending.send(None)


@types.coroutine
def _wait(future: Any) -> Generator[Any, None, None]:
    yield future
