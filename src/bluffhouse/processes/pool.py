"""Worker processes that start when needed, each with a thread here that waits for its answer."""

import os
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from threading import Lock
from typing import Any, TypeVar

from bluffhouse.processes.worker import Failure, Worker

T = TypeVar("T")


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Pool:
    """A call whose process dies is tried on another, until it has had its `attempts`."""

    def __init__(self, size: int, niceness: int = 0, repeatable: bool = False, attempts: int = 1):
        self._start = partial(Worker, niceness, repeatable, own_group=True)
        self._attempts = attempts
        self._threads = ThreadPoolExecutor(size, "pool")
        self._idle: dict[Worker, float] = {}  # since when
        self._busy: set[Worker] = set()
        self._closed = False
        self._lock = Lock()

    def submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        return self._threads.submit(self._call, self._attempts, function, args)

    def end_idle(self, seconds: float = 0) -> None:
        """End the workers that have had nothing to do for that long."""
        with self._lock:
            for worker, since in list(self._idle.items()):
                if time.monotonic() - since >= seconds:
                    del self._idle[worker]
                    worker.close()

    def close(self) -> None:
        """Give up every call, even those under way."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        self.end_idle()

    def _call(self, attempts: int, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        worker = self._take()
        try:
            return worker.call(function, *args)
        except Failure as failure:
            if failure.kind != "exit" or attempts == 1:
                raise
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle[worker] = time.monotonic()
        return self._call(attempts - 1, function, args)

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise CancelledError
            while self._idle:
                worker, _ = self._idle.popitem()
                if worker.alive:
                    break
                worker.close()
            else:
                worker = self._start()
            self._busy.add(worker)
            return worker
