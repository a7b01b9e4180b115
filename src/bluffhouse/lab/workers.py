"""Where batches of games are played: this machine's cores, or a Dask cluster's."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any, Protocol

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.extras import require
from bluffhouse.lab.job import Job
from bluffhouse.lab.play import Batch, play_batch, release
from bluffhouse.processes.pool import Pool

ATTEMPTS = 3
CONNECT_SECONDS = 10


class Workers(Protocol):
    def slots(self) -> int:
        """How many batches can be played at once."""

    def submit(self, job: Job, numbers: range) -> Future[Batch]: ...

    def close(self) -> None:
        """Give up whatever is still being played."""


class Local:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = Pool(count, repeatable=True, attempts=ATTEMPTS)

    def slots(self) -> int:
        return self._count

    def submit(self, job: Job, numbers: range) -> Future[Batch]:
        return self._pool.submit(play_batch, job, numbers)

    def close(self) -> None:
        self._pool.close()


class InProcess:
    """Plays each batch as it is submitted, so that a debugger can stop in it."""

    def __init__(self) -> None:
        self._jobs: set[str] = set()

    def slots(self) -> int:
        return 1

    def submit(self, job: Job, numbers: range) -> Future[Batch]:
        self._jobs.add(job.id)
        future: Future[Batch] = Future()
        future.set_result(play_batch(job, numbers))
        return future

    def close(self) -> None:
        for job_id in self._jobs:
            release(job_id)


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
