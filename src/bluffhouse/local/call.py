"""What the routes use when there is no server."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from time import monotonic
from typing import Any, TypeVar

from bluffhouse.coach.reviews import Reviewer
from bluffhouse.local.browser import Browser
from bluffhouse.local.store import BrowserStore
from bluffhouse.local.tables import Tables
from bluffhouse.routes import jobs
from bluffhouse.routes.call import Visit
from bluffhouse.table.draft import Draft
from bluffhouse.table.table import Table

T = TypeVar("T")

REPORTS_KEPT = 8
# A review stops this often, for long enough that a move can be stored and answered.
REVIEW_SECONDS, BREAK_SECONDS = 0.08, 0.01

NEED_NO_EXPERT: set[object] = {jobs.replay}

Reports = dict[Hashable, asyncio.Future[object]]


@dataclass
class LocalCall:
    browser: Browser
    tables: Tables
    reports: Reports
    language: str
    address: str = ""

    @property
    def archive(self) -> BrowserStore:
        return self.tables.store

    async def create_table(
        self, game: str, players: int, initialise: Callable[[Draft], None], passphrase: str | None
    ) -> Table:
        return await self.tables.create(game, players, initialise)

    async def ask_expert(self, game: str, job: Callable[..., T], *args: Any) -> T:
        await self.browser.load_expert(game)
        return job(*args)

    async def run(self, job: Callable[..., T], *args: Any) -> T:
        return job(*args)

    async def report(
        self,
        job: Callable[[jobs.Source], object],
        key: Hashable,
        load: Callable[[], Awaitable[jobs.Source]],
    ) -> object:
        async def make() -> object:
            source = await load()
            if job not in NEED_NO_EXPERT:
                await self.browser.load_expert(source.game)
            if isinstance(source, jobs.PackedRecord) and job is jobs.review:
                return await _review_with_breaks(source)
            return job(source)

        making = self.reports.pop((job, key), None) or asyncio.ensure_future(make())
        self.reports[job, key] = making
        for old in list(self.reports)[:-REPORTS_KEPT]:
            del self.reports[old]
        try:
            return await making
        except Exception:
            self.reports.pop((job, key), None)
            raise

    def limit_talk(self, visit: Visit) -> None:
        """Nobody on another device can be flooded."""

    async def seats_changed(self, table: Table) -> None:
        """There is no club to tell."""


async def _review_with_breaks(record: jobs.PackedRecord) -> object:
    """The worker has one thread, and the next game must not wait for the last one's review."""
    reviewer, began = Reviewer(record.unpack(), record.leave_out), monotonic()
    for decision in reviewer.decisions:
        reviewer.judge(decision)
        if monotonic() - began > REVIEW_SECONDS:
            await asyncio.sleep(BREAK_SECONDS)
            began = monotonic()
    return reviewer.review()
