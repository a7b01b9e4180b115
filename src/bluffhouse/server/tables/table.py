"""A table in memory: its one writer, and the sockets that hear of each change."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Protocol

from msgspec import Struct

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.messages import Event
from bluffhouse.server.errors import Refusal, log
from bluffhouse.server.settings import Settings
from bluffhouse.server.store.store import Store
from bluffhouse.server.store.writer import Conflict
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.ledger import Ledger
from bluffhouse.server.tables.presence import Presence

TRIES = 20  # at a change, while other processes keep getting in first
RECONNECT_SECONDS = 3  # that a clock allows after its table is loaded, whatever the time


class BroadcastState(Struct, gc=False):
    """What is the same for everyone who is told of a table now, worked out once."""

    turn: int
    clock: float | None
    skippable: bool
    out: list[int]
    coached: bool
    last_events: list[Event]  # of the latest change, private ones too


class Watcher(Protocol):
    person: int | None
    address: str

    def update(self, moment: BroadcastState, presence_changed: bool = False) -> None:
        """Send the position, and the events not yet sent."""

    def refuse(self, error: BluffhouseError) -> None:
        """Say why, and close."""


class Table:
    def __init__(self, ledger: Ledger, store: Store, settings: Settings) -> None:
        self.id = ledger.id
        self.ledger = ledger
        self.settings = settings
        self.presence = Presence(settings)
        self.watchers: list[Watcher] = []
        self.on_change: Callable[[], None] = lambda: None
        self.loaded_at = self.used_at = time.monotonic()
        self.wrote_last = True  # this process made the last change, or has just loaded the table
        self.stale = False  # the store may hold changes that are not here yet
        self.broken: Refusal | None = None
        self.lock = asyncio.Lock()
        self._store = store
        self._attendance = self._take_attendance()

    async def change(
        self,
        action: Callable[[Draft], Awaitable[None] | None],
        actor: int | None = None,
        stored: Callable[[], None] | None = None,
    ) -> None:
        """Run an action, store what it drafts, call `stored`, and only then tell the watchers."""
        async with self.lock:
            for _ in range(TRIES):
                if self.broken:
                    raise self.broken.with_traceback(None)
                draft = Draft(self.ledger, actor)
                try:
                    if (working := action(draft)) is not None:
                        await working
                except BluffhouseError:
                    # The asker may know of a change in another process that is news here.
                    if self._store.shared and await self._load_new_changes():
                        continue
                    raise
                if await self._commit(draft, stored):
                    return
                if not await self._load_new_changes():
                    self.close(Refusal(404, "server.no-table"))
        raise Refusal(503, "server.not-stored")

    async def _commit(self, draft: Draft, stored: Callable[[], None] | None) -> bool:
        finished = draft.finish()
        if finished is None:
            return True
        try:
            change, summary = finished
            await self._store.append(change, summary, summary and self.ledger.interim_setup)
        except Conflict:
            return False
        except BaseException:
            self.stale = True  # a write that was not confirmed may have landed all the same
            raise
        self.ledger.apply(change, draft.plan)
        self.wrote_last = True
        if stored:
            stored()
        self._publish()
        return True

    async def catch_up(self, version: int | None = None) -> None:
        """Take in what others have stored, unless the table has reached that version."""
        async with self.lock:
            if version is None or version > self.ledger.version:
                await self._load_new_changes()

    async def _load_new_changes(self) -> bool:
        self.stale = False
        try:
            changes = await self._store.after(self.id, self.ledger.version)
        except Refusal:
            self.stale = True
            raise
        try:
            for change in changes:
                self.ledger.apply(change)
        except Exception as error:
            self.close(refusal := damaged(self.id, error))
            raise refusal from None
        if changes:
            self.wrote_last = False
            self._publish()
        return bool(changes)

    def _publish(self) -> None:
        self.used_at = time.monotonic()
        moment = self.moment()
        for watcher in self.watchers:
            watcher.update(moment)
        self.on_change()

    def moment(self) -> BroadcastState:
        ledger, deadline = self.ledger, self.deadline()
        clock = None if deadline is None else round(max(deadline - time.monotonic(), 0), 1)
        events = ledger.events(ledger.version - 1)
        return BroadcastState(
            ledger.turn, clock, ledger.only_bots_left, ledger.out, ledger.coached, events
        )

    def close(self, refusal: Refusal) -> None:
        self.broken = refusal
        for watcher in self.watchers:
            watcher.refuse(refusal)

    def identify(self, token: str) -> int:
        person = self.ledger.setup.holder(token)
        if person is None:
            raise Refusal(401, "server.bad-token")
        self.presence.see(person.id)
        return person.id

    def attach(self, watcher: Watcher) -> None:
        if watcher.person is not None:
            self.presence.connect(watcher.person)
            self.show_presence()
        self.watchers.append(watcher)
        watcher.update(self.moment())

    def detach(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)
            self.used_at = time.monotonic()
            if watcher.person is not None:
                self.presence.disconnect(watcher.person)

    def gone(self) -> set[int]:
        """The seated people who have been away for long enough to lose their seat."""
        return set(filter(self.presence.gone, self.ledger.setup.seated()))

    def _take_attendance(self) -> tuple[set[int], set[int]]:
        return set(filter(self.presence.online, self.ledger.setup.seated())), self.gone()

    def show_presence(self) -> None:
        """Tell the watchers if somebody has come, dropped out or now been gone for long."""
        before, self._attendance = self._attendance, self._take_attendance()
        if before != self._attendance:
            moment = self.moment()
            for watcher in self.watchers:
                watcher.update(moment, presence_changed=True)
            self.on_change()  # bots wait only for those who are here

    def deadline(self) -> float | None:
        """When the turn clock runs out."""
        ledger = self.ledger
        if ledger.setup.clock is None or ledger.in_play is None:
            return None
        begun = ledger.asked_at + ledger.reading_time() * self.settings.pace
        deadline = max(begun, ledger.clock_from) + ledger.setup.clock
        return max(deadline, self.loaded_at + RECONNECT_SECONDS)


def damaged(table: str, error: Exception) -> Refusal:
    # A refusal's text could quote a secret, so the log gets only its key.
    log("server.log.damaged", table=table, cause=getattr(error, "reason", None) or repr(error))
    return Refusal(503, "server.damaged")
