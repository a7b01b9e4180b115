"""Hints and reviews, each in processes of their own, below the priority of live tables."""

import asyncio
from hashlib import sha256
from typing import Any

import msgspec

from bluffhouse.core.records import Record
from bluffhouse.processes.worker import Failure
from bluffhouse.server.errors import Refusal, log
from bluffhouse.server.workers import jobs
from bluffhouse.server.workers.queue import WorkQueue

REVIEWS_WAITING = 8
REVIEWS_KEPT = 32


class Coach:
    def __init__(self) -> None:
        self._hints = WorkQueue(2, 5)
        self._reviewer = WorkQueue(1, 19)
        self._reviews: dict[bytes, asyncio.Task[bytes]] = {}

    def close(self) -> None:
        for task in self._reviews.values():
            task.cancel()
        self._hints.close()
        self._reviewer.close()

    async def hint(self, game: str, view: Any) -> dict[str, Any]:
        try:
            return await self._hints.call(jobs.HINT_SECONDS, jobs.hint, game, view)
        except Failure as failure:
            raise _failed(failure) from None

    async def review(self, record: Record) -> bytes:
        """A review as JSON. Friends who ask for the same one share the work."""
        key = sha256(msgspec.json.encode(record)).digest()
        task = self._reviews.get(key)
        if task is None:
            done = [known for known, other in self._reviews.items() if other.done()]
            if len(self._reviews) - len(done) >= REVIEWS_WAITING:
                raise Refusal(429, "server.limit.reviews", seconds=30)
            for old in done[:-REVIEWS_KEPT]:
                del self._reviews[old]
            work = self._reviewer.call(jobs.REVIEW_SECONDS, jobs.review, record)
            task = self._reviews[key] = asyncio.create_task(work)
        try:
            return await asyncio.shield(task)
        except Failure as failure:
            self._reviews.pop(key, None)
            raise _failed(failure) from None


def _failed(failure: Failure) -> Refusal:
    log("server.log.coach-failed", cause=str(failure))
    return Refusal(503, "server.coach-failed")
