"""Where batches of games are played: this machine's cores, or a Dask cluster's."""

import gc
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Protocol

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.extras import require
from bluffhouse.lab.child import Child, answer, connect
from bluffhouse.lab.job import Job
from bluffhouse.lab.play import Batch, play_batch, release

ATTEMPTS = 3
CONNECT_SECONDS = 10


class Workers(Protocol):
    def slots(self) -> int:
        """How many batches can be played at once."""

    def submit(self, job: Job, numbers: range) -> Future[Batch]: ...

    def close(self) -> None:
        """Give up whatever is still being played."""


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Local:
    """One process for each worker, each with a thread here that waits for it."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count)
        self._children: dict[int, Child] = {}
        self._closed = False
        self._lock = threading.Lock()

    def slots(self) -> int:
        return self._count

    def submit(self, job: Job, numbers: range) -> Future[Batch]:
        return self._threads.submit(self._play, pickle.dumps((job, numbers)))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children.values():
                child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children.values():
            child.close()

    def _play(self, request: bytes) -> Batch:
        thread, status = threading.get_ident(), 0
        for _ in range(ATTEMPTS):
            with self._lock:
                if self._closed:
                    break
                if thread not in self._children:
                    self._children[thread] = Child(__name__, own_group=True)
                child = self._children[thread]
            child.send(request)
            with suppress(EOFError, pickle.UnpicklingError):
                batch: Batch = pickle.load(child.answers)
                return batch
            with self._lock:
                status = self._children.pop(thread).close()
        raise BluffhouseError("lab.worker-died", status=status)


def serve() -> None:
    requests, answers = connect()
    # A game frees what it allocates, so frequent collections would only walk its live objects.
    gc.set_threshold(50_000)
    for job, numbers in requests:
        answer(answers, pickle.dumps(play_batch(job, numbers), pickle.HIGHEST_PROTOCOL))


class Cluster:
    """Dask plays a batch again when the worker that had it dies."""

    def __init__(self, address: str, on_empty: Callable[[], None]) -> None:
        if not address.strip():
            raise BluffhouseError("lab.cluster.no-address")
        require("cluster")
        import distributed

        self._address = excerpt(address, 100)
        self._on_empty = on_empty
        self._jobs: set[str] = set()
        self._client: Any
        client: Any = distributed.Client
        try:
            self._client = client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise self._failed("lab.cluster.unreachable", error) from None
        self._executor = self._client.get_executor(pure=False)
        try:
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def slots(self) -> int:
        try:
            threads: int = sum(self._client.nthreads().values())
        except Exception as error:  # Dask has many ways to say that the scheduler has gone
            raise self._failed("lab.cluster.lost", error) from None
        if not threads:
            self._on_empty()
        return max(1, threads)

    def submit(self, job: Job, numbers: range) -> Future[Batch]:
        self._jobs.add(job.id)
        try:
            future: Future[Batch] = self._executor.submit(play_batch, job, numbers)
        except Exception as error:
            raise self._failed("lab.cluster.lost", error) from None
        return future

    def close(self) -> None:
        with suppress(Exception):
            for job_id in self._jobs if self._client.status == "running" else ():
                self._client.run(release, job_id, on_error="ignore")
        self._client.close()

    def _check_versions(self) -> None:
        ours = version("bluffhouse")
        for worker, theirs in self._client.run(version, "bluffhouse", on_error="return").items():
            if theirs != ours and not isinstance(theirs, OSError):
                raise BluffhouseError("lab.cluster.version", worker=excerpt(worker), version=ours)

    def _failed(self, key: str, error: Exception) -> BluffhouseError:
        return BluffhouseError(key, address=self._address, cause=excerpt(error, 200))
