"""A change in the making."""

import time
from typing import Any

import msgspec

from bluffhouse.core.game import State
from bluffhouse.core.match import Plan
from bluffhouse.core.messages import Event
from bluffhouse.server.errors import Refusal
from bluffhouse.server.store.schema import Change, TableSummary
from bluffhouse.server.tables.ledger import Ledger, read_setup
from bluffhouse.server.tables.setup import Person, Setup

LONGEST_GAME = 100_000  # steps and versions; with some options people could play on for ever
_encode = msgspec.json.Encoder().encode


class Draft:
    """An action reads the ledger and writes here, so one that is refused leaves no trace."""

    def __init__(self, ledger: Ledger, actor: int | None = None) -> None:
        self.ledger = ledger
        self.actor = actor  # the person who asks for the change
        self.setup = ledger.setup
        self.version = ledger.version + 1
        self.now = time.time()
        self.plan: Plan | None = None
        self._steps: list[str] = []
        self._state: State | None = ledger.match.state if ledger.match else None
        self._notices: list[Event] = []

    def edit(self) -> Setup:
        """Call this before changing `setup`, or looking up a part of it to change."""
        if self.setup is self.ledger.setup:
            self.setup = read_setup(_encode(self.setup))
        return self.setup

    def tell(self, notice: str, /, **args: Any) -> None:
        self._notices.append(Event(f"server.notice.{notice}", args))

    def add_steps(self, steps: list[str], state: State, counted: bool = True) -> None:
        if self.plan and self.actor and self.ledger.size > LONGEST_GAME:
            raise Refusal(409, "server.limit.game")
        self._steps, self._state = steps, state
        if state.winner is not None:
            self.edit().finish_game(state.winner, state, counted)

    def person(self) -> Person:
        if person := self.setup.person(self.actor):
            return person
        raise Refusal(401, "server.bad-token")

    def seat(self) -> int:
        seat = self.setup.seat_of(self.actor)
        if seat is None:
            self.person()
            raise Refusal(403, "server.no-seat")
        return seat

    def playing_seat(self) -> int:
        seat = self.setup.playing_seat(self.actor)
        if seat is None:
            self.seat()
            raise Refusal(409, "server.next-round")
        return seat

    def host_only(self) -> None:
        if self.person().id != self.setup.host:
            raise Refusal(403, "server.host-only")

    def only_when(self, status: str) -> None:
        if self.setup.status != status:
            raise Refusal(409, f"server.is-{self.setup.status}")

    def finish(self) -> tuple[Change, TableSummary | None] | None:
        """What there is to store, if anything."""
        setup, old = self.setup, self.ledger.setup
        edited = setup is not old and setup != old
        if not (edited or self._steps or self._notices):
            return None
        waiting = self._state.to_move if self._state and setup.status == "playing" else ()
        due = None
        if waiting and not setup.paused:
            if not (setup.bots() if edited else self.ledger.bots).keys().isdisjoint(waiting):
                due = self.now
            elif setup.clock:
                due = self.now + setup.clock
        change = Change(
            self.ledger.id,
            self.version,
            setup.number,
            self.now,
            "\n".join(self._steps),
            _encode(waiting).decode(),
            due,
            _encode(self._notices).decode() if self._notices else None,
            _encode(setup).decode() if edited else None,
        )
        return change, TableSummary(
            setup.code, setup.status, setup.first_version
        ) if edited else None
