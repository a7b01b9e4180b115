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
        self._free_workers = asyncio.Semaphore(workers)
        # Only so many of one address's calls may wait for a worker, so it cannot starve the others.
        self._slots_per_address = workers
        self._address_slots: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._end_idle()

    async def call(self, timeout: float, function: Callable[..., T], *args: Any) -> T:
        """Wait `timeout` seconds at most for a worker. Raises Failure, or the call's refusal."""
        address_slots = self._address_slots.setdefault(
            payer.get().address, asyncio.Semaphore(self._slots_per_address)
        )
        try:
            async with AsyncExitStack() as held:
                async with asyncio.timeout(timeout):
                    await held.enter_async_context(address_slots)
                    await held.enter_async_context(self._free_workers)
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
