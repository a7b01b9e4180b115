"""The worker processes that do the costly work, below the priority of live tables."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

from bluffhouse.processes.pool import cores
from bluffhouse.routes.jobs import drill, replay, review, turning_point
from bluffhouse.server.workers import jobs
from bluffhouse.server.workers.queue import WorkQueue
from bluffhouse.server.workers.reports import Reports

T = TypeVar("T")

WAIT_SECONDS = 60
MOST_WORKERS = 8
LONG_GAME = 1500  # steps


class Offload:
    """There is a queue for each length of job, so that no short one waits for a long one."""

    def __init__(self) -> None:
        self.moves = WorkQueue(min(cores(), MOST_WORKERS), 5)  # experts, hints and the study board
        self._quick = WorkQueue(1, 5)  # a second or two at most
        reviews = {LONG_GAME: WorkQueue(1, 10), math.inf: WorkQueue(1, 19)}
        self.reports: dict[object, Reports[Any]] = {
            replay: Reports(replay, {math.inf: self._quick}),
            review: Reports(review, reviews),
            turning_point: Reports(turning_point, reviews),
            drill: Reports(drill, reviews),
        }
        self._queues = [self.moves, self._quick, *reviews.values()]

    def close(self) -> None:
        for reports in self.reports.values():
            reports.close()
        for queue in self._queues:
            queue.close()

    async def ask_expert(self, job: Callable[..., T], *args: Any) -> T:
        return await self.moves.call(WAIT_SECONDS, jobs.within, jobs.EXPERT_SECONDS, job, *args)

    async def run_short_job(
        self, job: Callable[..., T], *args: Any, seconds: float = jobs.QUICK_SECONDS
    ) -> T:
        return await self._quick.call(WAIT_SECONDS, jobs.within, seconds, job, *args)
