"""A pool of worker processes, for use from the event loop."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.processes.pool import Pool
from bluffhouse.processes.worker import Failure
from bluffhouse.server.payer import payer

T = TypeVar("T")

IDLE_SECONDS = 120


class WorkQueue:
    """Each kind of work has its own, so that one that hangs takes no worker from another."""

    def __init__(self, workers: int, niceness: int) -> None:
        self._pool = Pool(workers, niceness)
        self._free = asyncio.Semaphore(workers)
        # An address has only so many calls in the common line, so that it cannot crowd others out.
        self._places = workers
        self._own_lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._end_idle()

    async def call(self, patience: float, function: Callable[..., T], *args: Any) -> T:
        """Wait `patience` seconds at most for a worker. Raises Failure, or the call's refusal."""
        own_line = self._own_lines.setdefault(payer.get().address, asyncio.Semaphore(self._places))
        try:
            async with AsyncExitStack() as places:
                async with asyncio.timeout(patience):
                    await places.enter_async_context(own_line)
                    await places.enter_async_context(self._free)
                return await asyncio.wrap_future(self._pool.submit(function, *args))
        except TimeoutError:
            raise Failure("error", "no worker is free") from None
        except OSError as error:
            raise Failure("exit", str(error)) from None
        except Failure as failure:
            if failure.refusal:
                raise BluffhouseError(failure.refusal.key, **failure.refusal.args) from None
            raise

    def close(self) -> None:
        self._timer.cancel()
        self._pool.close()

    def _end_idle(self) -> None:
        self._pool.end_idle(IDLE_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS / 4, self._end_idle)
