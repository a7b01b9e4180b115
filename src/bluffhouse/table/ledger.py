"""A table's current state, built by replaying its stored changes."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

import msgspec

from bluffhouse.core.match import Match, Plan
from bluffhouse.core.messages import Event, History, seen_by
from bluffhouse.core.records import FORMAT
from bluffhouse.table.changes import BOT, Change
from bluffhouse.table.environment import Clock
from bluffhouse.table.setup import read_setup

_read_notices = msgspec.json.Decoder(list[Event]).decode


class Access(NamedTuple):
    """Which secrets a person may see: those of `seat`, from `first_step` on."""

    seat: int | None = None
    first_step: int = 0


SPECTATOR = Access()


class Ledger:
    """A table's setup and current game. It changes only by `apply`, after the change is stored.

    Its times are the clock's monotonic ones.
    """

    def __init__(self, first: Change, clock: Clock) -> None:
        self._clock = clock
        self.id = first.table_id
        self.version = first.version - 1
        self.setup = read_setup(first.setup or "")
        self.bots: dict[int, str] = {}
        self.coached = False
        # The latest version that changed the setup, or dealt in a seat's new holder.
        self.seating_version = 0
        # The version of the latest setup, unless it began or ended a game. The store drops
        # such a setup when the next arrives, so that renames and the like do not fill the disk.
        self.interim_setup: int | None = None
        self.clock_from = self._monotonic(self.setup.clock_from)
        self._begin_game()
        self.apply(first)

    def _begin_game(self) -> None:
        self.match: Match | None = None
        self.asked_at = -math.inf  # when the current turn began
        self._asked_by = slice(0)  # the steps that led to it
        self.answered_at: dict[int, float] = {}  # when each seat moved in this turn
        self.moved_at = -math.inf
        self.bot_moves_in_a_row = 0
        self.movers: defaultdict[int, list[int | None]] = defaultdict(list)  # by seat, each once
        self.first_holders: list[int | None] = []  # by seat
        self.deals: dict[int, int] = {}  # each round's first step, by the version that dealt it
        self.deal_version = 0  # the latest of those versions
        self._step_counts: list[int] = [0]  # before each of this game's versions, and now
        self._notices: dict[int, list[Event]] = {}

    def apply(self, change: Change, plan: Plan | None = None) -> None:
        """Take in the next change. `plan` is its steps, if they have been worked out already."""
        if change.version != self.version + 1:
            raise ValueError(f"version {self.version + 1} is missing")
        dealt = self.deal_version
        if change.setup is not None:
            old, self.setup = self.setup, read_setup(change.setup)
            same = self.setup.status == old.status and change.version != self.setup.first_version
            self.interim_setup = change.version if same else None
            if self.setup.clock_from != old.clock_from:
                self.clock_from = self._monotonic(self.setup.clock_from)
            if self.setup.number != old.number:
                self._begin_game()
        if change.steps:
            self._take_steps(change, plan)
        if change.setup is not None or (
            self.deal_version != dealt
            and any(seat and seat.since > dealt for seat in self.setup.seats)
        ):
            self._seat_people()
            self.seating_version = change.version
        if change.notices is not None:
            self._notices[change.version] = _read_notices(change.notices)
        self._step_counts.append(len(self.match.steps) if self.match else 0)
        self.version = change.version

    def _take_steps(self, change: Change, plan: Plan | None) -> None:
        match, setup = self.match, self.setup
        turn, before, round = (
            (match.turn, len(match.steps), match.state.round) if match else (None, 0, None)
        )
        if match and plan:
            match.commit(plan)
        else:
            steps = change.steps.split("\n")
            if match:
                for text in steps:
                    match.apply_step(text)
            else:
                game = {"game": setup.game, "players": setup.names, "options": setup.options}
                match = self.match = Match.from_record({"format": FORMAT, **game, "steps": steps})
                self.first_holders = [seat.person if seat else None for seat in setup.seats]
            if len(match.steps) != before + len(steps) or not (match.to_move or match.finished):
                raise ValueError(f"version {change.version} lacks a chance step")
        self.moved_at, after_moves = self._monotonic(change.at), before
        for index in range(before, len(match.steps)):
            if (seat := match.steps[index].seat) is not None:
                if change.mover not in self.movers[seat]:
                    self.movers[seat].append(change.mover)
                self.answered_at[seat], after_moves = self.moved_at, index + 1
        self.bot_moves_in_a_row = self.bot_moves_in_a_row + 1 if change.mover == BOT else 0
        if match.state.round != round:
            self.deal_version, self.deals[change.version] = (
                change.version,
                after_moves if round else 0,
            )
        if match.turn != turn:
            self.asked_at, self._asked_by = self.moved_at, slice(before, len(match.steps))
            self.answered_at = {}

    def check(self) -> None:
        """Raise if the setup and the steps disagree."""
        match = self.match
        status = "lobby" if match is None else "finished" if match.finished else "playing"
        if status != self.setup.status:
            raise ValueError(f"the steps are not those of a table that is {self.setup.status}")

    @property
    def turn(self) -> int:
        return self.setup.first_turn + (self.match.turn if self.match else 0)

    @property
    def size(self) -> int:
        """The steps and versions that are in memory."""
        return self._step_counts[-1] + len(self._step_counts)

    @property
    def in_play(self) -> Match | None:
        """The match, while moves can be made in it."""
        return self.match if self.setup.status == "playing" and not self.setup.paused else None

    @property
    def out(self) -> list[int]:
        """The seats that have been knocked out."""
        match = self.match
        if match is None or len(playing := match.game.in_play(match.state)) == match.players:
            return []
        return [seat for seat in range(match.players) if seat not in playing]

    @property
    def only_bots_left(self) -> bool:
        """No seat that is still in play is a person's, not even one at which a bot stands in."""
        match = self.match
        if not self.bots or match is None or self.setup.status != "playing":
            return False
        seats = [self.setup.seats[index] for index in match.game.in_play(match.state)]
        return not any(seat and seat.person for seat in seats)

    def reading_time(self) -> float:
        """The seconds that people need to read the events that led to this turn."""
        if self.match is None:
            return 0
        steps = self.match.steps[self._asked_by]
        return self.match.game.pause(seen_by(None, (e for step in steps for e in step.events)))

    def access(self, person: int | None) -> Access:
        """A deal's secrets go to whoever held the seat at that deal, and to nobody else."""
        return self._access.get(person, SPECTATOR)

    def _seat_people(self) -> None:
        self.bots, self.coached = self.setup.bots(self.deal_version), self.setup.coached
        self._access: dict[int | None, Access] = {}
        for index, seat in enumerate(self.setup.seats):
            if seat and seat.person and seat.since <= self.deal_version and self.deals:
                step = next(step for version, step in self.deals.items() if version >= seat.since)
                self._access[seat.person] = Access(index, step)

    def view(self, access: Access) -> Any:
        """The game's view, with as much of the seat's history as is theirs."""
        match = self.match
        assert match is not None
        if not access.first_step:
            return match.view(access.seat)
        history = History(self._game_events(access, 0, len(match.steps)))
        return match.game.view(match.state, access.seat, history)

    def events(self, access: Access, since: int = 0) -> list[Event]:
        """This game's events after a version, with the table's notices."""
        first, counts = self.setup.first_version, self._step_counts
        events: list[Event] = []
        for version in range(max(since + 1, first), self.version + 1):
            events += self._notices.get(version, ())
            events += self._game_events(access, *counts[version - first : version - first + 2])
        return events

    def common_events(self) -> list[Event] | None:
        """The latest change's events, or None if some of them are private."""
        events = [*self._notices.get(self.version, ())]
        for step in self.match.steps[self._step_counts[-2] :] if self.match else ():
            events += step.events
        return events if len(seen_by(None, events)) == len(events) else None

    def _game_events(self, access: Access, start: int, stop: int) -> list[Event]:
        events: list[Event] = []
        if self.match:
            for index in range(start, stop):
                seat = access.seat if index >= access.first_step else None
                events += seen_by(seat, self.match.steps[index].events)
        return events

    def notices(self) -> list[Event]:
        return [notice for told in self._notices.values() for notice in told]

    def _monotonic(self, stored: float) -> float:
        """A stored time that lies in the future, because the clock was set back, counts as now."""
        return self._clock.monotonic() - max(self._clock.time() - stored, 0)
