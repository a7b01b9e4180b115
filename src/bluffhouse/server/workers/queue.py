"""A pool of worker processes, for use from the event loop."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.processes.pool import Pool
from bluffhouse.processes.worker import Failure

T = TypeVar("T")

IDLE_SECONDS = 120


class WorkQueue:
    """Each kind of work has its own, so that one that hangs takes no worker from another."""

    def __init__(self, workers: int, niceness: int) -> None:
        self._pool = Pool(workers, niceness)
        self._free = asyncio.Semaphore(workers)
        self._end_idle()

    async def call(self, patience: float, function: Callable[..., T], *args: Any) -> T:
        """Wait `patience` seconds at most for a worker. Raises Failure, or the call's refusal."""
        try:
            async with asyncio.timeout(patience):
                await self._free.acquire()
        except TimeoutError:
            raise Failure("error", "no worker is free") from None
        try:
            return await asyncio.wrap_future(self._pool.submit(function, *args))
        except OSError as error:
            raise Failure("exit", str(error)) from None
        except Failure as failure:
            if failure.refusal:
                raise BluffhouseError(failure.refusal.key, **failure.refusal.args) from None
            raise
        finally:
            self._free.release()

    def close(self) -> None:
        self._timer.cancel()
        self._pool.close()

    def _end_idle(self) -> None:
        self._pool.end_idle(IDLE_SECONDS)
        self._timer = asyncio.get_running_loop().call_later(IDLE_SECONDS / 4, self._end_idle)
