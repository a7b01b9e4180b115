"""A table in memory: its one writer, and the watchers who hear of each change."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import isawaitable
from itertools import compress
from operator import ne
from typing import Any, Concatenate, ParamSpec, Protocol

import msgspec
from msgspec import Struct

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.messages import History
from bluffhouse.table import hosts, messages, roles
from bluffhouse.table.changes import Change, Conflict, TableSummary
from bluffhouse.table.draft import Draft
from bluffhouse.table.environment import Environment
from bluffhouse.table.errors import Refusal, log
from bluffhouse.table.ledger import Ledger
from bluffhouse.table.messages import State
from bluffhouse.table.presence import Pace, Presence
from bluffhouse.table.setup import Person, Setup
from bluffhouse.table.tokens import new_code, new_id

P = ParamSpec("P")

NO_HISTORY = History()
MOST_TRIES = 20  # to store a change, while other processes keep storing theirs first
ITEMS_PER_YIELD = 50  # a long loop lets other tasks run after this many items


class Broadcast(Struct, gc=False):
    """The part of an update that all watchers share, worked out once."""

    state: State  # a spectator's, with the latest change's events if they are all public
    clocks: dict[int, float]  # the seconds left, for the seats that play is waiting for
    events_since: int = -1  # the version that those events follow
    previous: State | None = None  # the broadcast before
    changes: dict[str, Any] = {}  # the entries of the view that differ from that one's
    table: messages.Table | None = None  # once somebody has needed it


class Watcher(Protocol):
    person: int | None

    def update(self, broadcast: Broadcast, presence_changed: bool = False) -> None:
        """Send the position, and the events not yet sent."""

    def refuse(self, error: BluffhouseError) -> None:
        """Say why, and close."""


class Table:
    def __init__(self, ledger: Ledger, presence: Presence, env: Environment) -> None:
        self.id, self.ledger, self.presence, self.env = ledger.id, ledger, presence, env
        self.watchers: list[Watcher] = []
        self.on_change: Callable[[], None] = lambda: None
        self.used_at = env.clock.monotonic()
        self.wrote_last = True  # this process made the last change, or has just loaded the table
        self.stale = False  # the store may hold changes that are not here yet
        self.broken: Refusal | None = None
        self.lock = asyncio.Lock()
        self._shown_presence = self._seat_presence()
        self._published: State | None = None

    def identify(self, token: str) -> Person:
        person = self.ledger.setup.identify(token)
        self.presence.see(person.id)
        return person

    def act(
        self,
        caller: str,
        action: Callable[Concatenate[Draft, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Awaitable[Any]:
        """Do an action for the token with that digest, if `roles.PERMISSIONS` lists it for them."""

        def permitted(draft: Draft) -> object:
            roles.permit(draft.setup, draft.setup.token_owner(caller), action.__name__)
            return action(draft, *args, **kwargs)

        return self.change(permitted, caller)

    async def change(self, action: Callable[[Draft], object], caller: str | None = None) -> Any:
        """Run an action, store what it drafts, and only then tell the watchers."""
        async with self.lock:
            for _ in range(MOST_TRIES):
                if self.broken:
                    raise self.broken.with_traceback(None)
                draft = Draft(self.ledger, self.presence, self.env, caller)
                try:
                    outcome = action(draft)
                    if outcome is not None and isawaitable(outcome):
                        outcome = await outcome
                except BluffhouseError:
                    # The refusal may be wrong if another process has stored a newer change.
                    if self.env.store.shared and await self._load_new_changes():
                        continue
                    raise
                if await self._commit(draft):
                    return outcome
                if not await self._load_new_changes():
                    self.close(Refusal(404, "server.no-table"))
        raise Refusal(503, "server.not-stored")

    async def _commit(self, draft: Draft) -> bool:
        finished = draft.finish()
        if finished:
            change, summary = finished
            try:
                await self.env.store.append(change, summary, summary and self.ledger.interim_setup)
            except Conflict:
                return False
            except BaseException:
                self.stale = True  # a write that was not confirmed may have landed all the same
                self.note_outage()
                raise
            self.ledger.apply(change, draft.plan)
            self.wrote_last = True
        if draft.on_stored:
            draft.on_stored()
        if finished:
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
            changes = await self.env.store.after(self.id, self.ledger.version)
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

    def _publish(self, presence_changed: bool = False) -> None:
        self.used_at = self.env.clock.monotonic()
        if self.watchers:
            broadcast, previous = self.broadcast(), self._published
            self._published, view = broadcast.state, broadcast.state.view
            if view and previous and (old := previous.view) and old.keys() == view.keys():
                changed = map(ne, view.values(), map(old.__getitem__, view))
                broadcast.changes = dict(compress(view.items(), changed))
                broadcast.previous = previous
            for watcher in self.watchers:
                watcher.update(broadcast, presence_changed)
        self.on_change()

    def broadcast(self) -> Broadcast:
        ledger, clocks = self.ledger, self.deadlines()
        match, events = ledger.match, ledger.common_events()
        state = State(ledger.version, False, None, [], ledger.turn, (), None, False, [], None, [])
        if match:
            view = match.game.view(match.state, None, NO_HISTORY)
            state.view, state.finished = match.game.present(view), view.winner is not None
            state.waiting, state.out, state.skippable = (
                view.to_move,
                ledger.out,
                ledger.only_bots_left,
            )
        if clocks:
            now = self.env.clock.monotonic()
            clocks = {seat: round(max(at - now, 0), 1) for seat, at in clocks.items()}
            state.clock = max(clocks.values())
        if events is None:
            return Broadcast(state, clocks)
        state.events = events
        return Broadcast(state, clocks, ledger.version - 1)

    def close(self, refusal: Refusal) -> None:
        self.broken = refusal
        for watcher in self.watchers:
            watcher.refuse(refusal)

    def attach(self, watcher: Watcher) -> None:
        if watcher.person is not None:
            self.presence.connect(watcher.person)
            self.show_presence()
        self.watchers.append(watcher)
        watcher.update(self.broadcast())

    def detach(self, watcher: Watcher) -> None:
        if watcher in self.watchers:
            self.watchers.remove(watcher)
            self.used_at = self.env.clock.monotonic()
            if watcher.person is not None:
                self.presence.disconnect(watcher.person)
                self.show_presence()

    def _seat_presence(self) -> list[tuple[bool, bool]]:
        presence = self.presence
        return [(presence.online(it), presence.gone(it)) for it in self.ledger.setup.seated()]

    def show_presence(self) -> None:
        """Tell the watchers if somebody has come, dropped out or now been gone for long."""
        before, self._shown_presence = self._shown_presence, self._seat_presence()
        if before != self._shown_presence:
            self._publish(presence_changed=True)

    def note_outage(self) -> None:
        """Give everyone their full time again, since their moves may not have got through."""
        self.presence.note_outage()
        if self.deadlines():
            self._publish()

    @property
    def needs_deputy(self) -> bool:
        """Whether `hosts.check_deputy` has something to change."""
        return hosts.rightful_deputy(self.ledger.setup, self.presence) != self.ledger.setup.deputy

    def deadlines(self) -> dict[int, float]:
        """When the turn clock runs out, for each seat that play is waiting for."""
        ledger, setup = self.ledger, self.ledger.setup
        if setup.clock is None or (match := ledger.in_play) is None:
            return {}
        asked = max(ledger.asked_at + ledger.reading_time() * self.env.pace, ledger.clock_from)
        people = [(seat and seat.person) or 0 for seat in setup.seats]
        devices = [self.presence.paces.get(person, Pace()).device for person in people]
        deadlines = {}
        for seat in match.to_move:
            # Those who share a phone answer one after another, so each answer restarts its clock.
            device, answers = devices[seat], ledger.answered_at.items()
            passed = [at for other, at in answers if device and devices[other] == device]
            deadlines[seat] = (
                max(asked, self.presence.clock_restart(people[seat]), *passed) + setup.clock
            )
        return deadlines


def first_change(
    env: Environment, game: str, players: int, initialise: Callable[[Draft], None]
) -> tuple[Change, TableSummary | None]:
    """A new table's first change, made by running `initialise` on an empty table."""
    blank = msgspec.json.encode(Setup(new_code(), game, {}, [None] * players)).decode()
    draft = Draft(Ledger(Change(new_id(), 0, 1, 0, setup=blank), env.clock), Presence(env), env)
    initialise(draft)
    first = draft.finish()
    assert first is not None
    return first


async def create(
    env: Environment, game: str, players: int, initialise: Callable[[Draft], None]
) -> Ledger:
    while True:
        change, summary = first_change(env, game, players, initialise)
        with suppress(Conflict):  # the code is in use
            await env.store.append(change, summary)
            return Ledger(change, env.clock)


async def load(env: Environment, changes: Sequence[Change]) -> Ledger:
    """Replay the changes of a table's current game."""
    try:
        ledger = Ledger(changes[0], env.clock)
        for change in changes[1:]:
            ledger.apply(change)
            if change.version % ITEMS_PER_YIELD == 0:
                await asyncio.sleep(0)
        ledger.check()
    except Exception as error:
        raise damaged(changes[0].table_id, error) from None
    return ledger


def damaged(table: str, error: Exception) -> Refusal:
    # A refusal's text could quote a secret, so the log gets only its key.
    log("server.log.damaged", table=table, cause=getattr(error, "reason", None) or repr(error))
    return Refusal(503, "server.damaged")
