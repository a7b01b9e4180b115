"""The worker processes that do the costly part of requests, below the priority of live tables."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

from bluffhouse.server.workers import jobs
from bluffhouse.server.workers.queue import WorkQueue
from bluffhouse.server.workers.reports import Reports

T = TypeVar("T")

WAIT_SECONDS = 60
SHORT_GAME, LONG_GAME = 400, 1500  # steps


class Offload:
    def __init__(self) -> None:
        self._hints, self._quick = WorkQueue(2, 5), WorkQueue(1, 5)
        replays = {LONG_GAME: self._quick, math.inf: WorkQueue(1, 15)}
        reviews = {
            SHORT_GAME: WorkQueue(1, 10),
            LONG_GAME: WorkQueue(1, 15),
            math.inf: WorkQueue(1, 19),
        }
        self.replays, self.reviews = Reports(jobs.replay, replays), Reports(jobs.review, reviews)
        self.turning_points = Reports(jobs.turning_point, reviews)
        self.endgames = Reports(jobs.endgame, reviews)
        self._queues = {self._hints, *replays.values(), *reviews.values()}

    def close(self) -> None:
        for reports in (self.replays, self.reviews, self.turning_points, self.endgames):
            reports.close()
        for queue in self._queues:
            queue.close()

    async def hint(self, game: str, view: Any) -> dict[str, Any]:
        return await self._hints.call(WAIT_SECONDS, jobs.hint, game, view)

    async def quickly(self, job: Callable[..., T], *args: Any) -> T:
        """Run a job that takes a fraction of a second."""
        return await self._quick.call(WAIT_SECONDS, job, *args)
