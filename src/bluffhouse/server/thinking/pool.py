"""Worker processes that come when needed, and are ended if they take too long."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.server.thinking.worker import pack

T = TypeVar("T")

START_SECONDS = 60  # for imports, which do not count as thinking
IDLE_SECONDS = 300
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Failure(Exception):
    """The call raised an error, ran out of time or lost its process."""


class Pool:
    """Each kind of work has a pool of its own, so one that hangs takes no worker from another."""

    def __init__(self, size: int, niceness: int, warm_up: Callable[[], object]) -> None:
        self._places = asyncio.Semaphore(size)
        self._niceness = niceness
        self._warm_up = warm_up
        self._idle: dict[Process, asyncio.TimerHandle] = {}
        self._all: set[Process] = set()

    async def call(self, seconds: float, function: Callable[..., T], *args: Any) -> T:
        """Wait that long at most for a worker, and that long again for its answer."""
        try:
            async with asyncio.timeout(seconds):
                await self._places.acquire()
        except TimeoutError:
            raise Failure("no worker is free") from None
        try:
            worker = await self._take()
            answer = await self._ask(worker, seconds, function, args)
            self._idle[worker] = asyncio.get_running_loop().call_later(
                IDLE_SECONDS, self._end, worker
            )
        finally:
            self._places.release()
        result: T = _unwrap(answer)
        return result

    async def close(self) -> None:
        workers = list(self._all)
        for worker in workers:
            self._end(worker)
        await asyncio.gather(*(worker.wait() for worker in workers))

    async def _take(self) -> Process:
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.returncode is None:
                return worker
            self._end(worker)
        command = (sys.executable, "-P", "-m", f"{__package__}.worker", str(self._niceness))
        try:
            worker = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, env=ONE_THREAD | os.environ
            )
        except OSError as error:
            raise Failure(str(error)) from None
        self._all.add(worker)
        try:
            _unwrap(await self._ask(worker, START_SECONDS, self._warm_up, ()))
        except BaseException:
            self._end(worker)
            raise
        return worker

    async def _ask(
        self, worker: Process, seconds: float, function: Callable[..., Any], args: tuple[Any, ...]
    ) -> tuple[str, Any]:
        assert worker.stdin and worker.stdout
        try:
            async with asyncio.timeout(seconds):
                worker.stdin.write(pack((function, args)))
                size = int.from_bytes(await worker.stdout.readexactly(4), "big")
                answer: tuple[str, Any] = pickle.loads(await worker.stdout.readexactly(size))
                return answer
        except BaseException as error:
            self._end(worker)
            if isinstance(error, TimeoutError):
                raise Failure(f"no answer in {seconds:g} s") from None
            if isinstance(error, EOFError | OSError | RuntimeError):
                raise Failure("its process ended") from None
            raise

    def _end(self, worker: Process) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        self._all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()


def _unwrap(answer: tuple[str, Any]) -> Any:
    outcome, value = answer
    if outcome == "refused":
        raise BluffhouseError(value.key, **value.args)
    if outcome == "failed":
        raise Failure(value)
    return value
