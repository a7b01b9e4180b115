"""A change that an action is preparing, and that is not stored yet."""

from collections.abc import Callable
from typing import Any

import msgspec

from bluffhouse.core.game import State
from bluffhouse.core.match import Plan
from bluffhouse.core.messages import Event
from bluffhouse.table.changes import Change, TableSummary
from bluffhouse.table.environment import Environment
from bluffhouse.table.errors import Refusal
from bluffhouse.table.ledger import Ledger
from bluffhouse.table.presence import Presence
from bluffhouse.table.results import add_result
from bluffhouse.table.setup import Person, Seat, Setup, read_setup

_encode = msgspec.json.Encoder().encode


class Draft:
    """An action reads the ledger and writes here, so one that is refused leaves no trace."""

    def __init__(
        self, ledger: Ledger, presence: Presence, env: Environment, caller: str | None = None
    ) -> None:
        self.ledger, self.presence, self.bots = ledger, presence, env.bots
        self.caller = caller  # the digest of the token that asks for the change
        self.setup = ledger.setup
        self.version = ledger.version + 1
        self.now = env.clock.time()
        self.plan: Plan | None = None
        self.on_stored: Callable[[], None] | None = None  # called before the watchers are told
        self._steps: list[str] = []
        self._mover: int | None = None
        self._state: State | None = ledger.match.state if ledger.match else None
        self._notices: list[Event] = []

    def edit(self) -> Setup:
        """Call this before changing `setup`, or looking up a part of it to change."""
        if self.setup is self.ledger.setup:
            self.setup = read_setup(_encode(self.setup))
        return self.setup

    def tell(self, notice: str, about: Person | None = None, /, **args: Any) -> None:
        """A notice `about` a person has their name, and their id for pages that mute them."""
        person = {"name": about.name, "person": about.id} if about else {}
        self._notices.append(Event(f"server.notice.{notice}", person | args))

    def add_steps(
        self, steps: list[str], state: State, mover: int | None = None, counted: bool = True
    ) -> None:
        self._steps, self._state, self._mover = steps, state, mover
        if state.winner is not None:
            movers = dict(self.ledger.movers)
            if self.plan and (seat := self.plan[0][0].seat) is not None:
                movers[seat] = [*movers.get(seat, ()), mover]
            began = next(iter(self.ledger.deals), self.version)
            add_result(self.edit(), state, counted, movers, self.ledger.first_holders, began)

    @property
    def person(self) -> Person:
        """The caller, whose role has been checked."""
        person = self.setup.token_owner(self.caller)
        assert person is not None
        return person

    def own_seat(self) -> tuple[int, Seat]:
        person, seats = self.person.id, enumerate(self.setup.seats)
        return next((index, seat) for index, seat in seats if seat and seat.person == person)

    def seat_at(self, index: int) -> Seat | None:
        seats = self.setup.seats
        if not 0 <= index < len(seats):
            raise Refusal(404, "core.no-such-seat", seat=str(index), last=len(seats) - 1)
        return seats[index]

    def finish(self) -> tuple[Change, TableSummary | None] | None:
        """What there is to store, if anything."""
        ledger, setup, state = self.ledger, self.setup, self._state
        edited = setup is not ledger.setup and setup != ledger.setup
        if not (edited or self._steps or self._notices):
            return None
        waiting, due = [*state.to_move] if state and setup.status == "playing" else [], None
        if state and waiting:
            deals = not ledger.match or ledger.match.state.round != state.round
            dealt = (
                self.version
                if deals or setup.number != ledger.setup.number
                else ledger.deal_version
            )
            bots = setup.bots(dealt) if edited or deals else ledger.bots
            people = [seat for seat in waiting if seat not in bots] if bots else waiting
            if not setup.paused and (people != waiting or setup.clock):
                due = self.now + (0 if people != waiting else setup.clock or 0)
            waiting = people
        change = Change(
            ledger.id,
            self.version,
            setup.number,
            self.now,
            "\n".join(self._steps),
            _encode(waiting).decode(),
            due,
            _encode(self._notices).decode() if self._notices else None,
            _encode(setup).decode() if edited else None,
            self._mover,
        )
        summary = TableSummary(setup.code, setup.status, setup.first_version) if edited else None
        return change, summary
