"""What a table's stored changes add up to."""

import math
import time
from collections.abc import Sequence

import msgspec

from bluffhouse.core.match import Match, Plan
from bluffhouse.core.messages import Event, seen_by
from bluffhouse.core.records import FORMAT, Record
from bluffhouse.server.store.schema import Change
from bluffhouse.server.tables.setup import Setup

read_setup = msgspec.json.Decoder(Setup).decode
_read_notices = msgspec.json.Decoder(list[Event]).decode


class Ledger:
    """A table's setup and current game. It changes only by `apply`, after the change is stored.

    Its times are `time.monotonic()`'s, so that setting the machine's clock moves no deadline.
    """

    def __init__(self, first: Change) -> None:
        self.id = first.table_id
        self.version = first.version - 1
        self.setup = read_setup(first.setup or "")
        self.bots: dict[int, str] = {}
        self.coached = False
        # The version of the latest setup, if it neither began nor ended anything. The store drops
        # such a setup when the next arrives, so that renames and the like do not fill the disk.
        self.interim_setup: int | None = None
        self.clock_from = _monotonic(self.setup.clock_from)
        self._begin_game()
        self.apply(first)

    def _begin_game(self) -> None:
        self.match: Match | None = None
        self.asked_at = -math.inf  # when the open question was put
        self._asked_by = slice(0)  # the steps that led to it
        self.moved_at = -math.inf
        self.bot_run = 0  # the moves that bots have made since a person's last
        self._step_counts: list[int] = [0]  # before each of this game's versions, and now
        self._notices: dict[int, list[Event]] = {}

    def apply(self, change: Change, plan: Plan | None = None) -> None:
        """Take in the next change. `plan` is its steps, if they have been worked out already."""
        if change.version != self.version + 1:
            raise ValueError(f"version {self.version + 1} is missing")
        if change.setup is not None:
            old, self.setup = self.setup, read_setup(change.setup)
            self.bots, self.coached = self.setup.bots(), self.setup.coached
            same = self.setup.status == old.status and change.version != self.setup.first_version
            self.interim_setup = change.version if same else None
            if self.setup.clock_from != old.clock_from:
                self.clock_from = _monotonic(self.setup.clock_from)
            if self.setup.number != old.number:
                self._begin_game()
        if change.steps:
            self._take_steps(change, plan)
        if change.notices is not None:
            self._notices[change.version] = _read_notices(change.notices)
        self._step_counts.append(len(self.match.steps) if self.match else 0)
        self.version = change.version

    def _take_steps(self, change: Change, plan: Plan | None) -> None:
        match = self.match
        turn, before = (match.turn, len(match.steps)) if match else (None, 0)
        if match and plan:
            match.commit(plan)
        else:
            steps = change.steps.split("\n")
            if match:
                for step in steps:
                    match.apply_step(step)
            else:
                match = self.match = Match.from_record(as_record(self.setup, steps))
            if len(match.steps) != before + len(steps) or not (match.to_move or match.finished):
                raise ValueError(f"version {change.version} lacks a chance step")
        self.bot_run = self.bot_run + 1 if match.steps[before].seat in self.bots else 0
        self.moved_at = _monotonic(change.at)
        if match.turn != turn:
            self.asked_at, self._asked_by = self.moved_at, slice(before, len(match.steps))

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
        match = self.match
        if not self.bots or match is None or self.setup.status != "playing":
            return False
        seats = [self.setup.seats[index] for index in match.game.in_play(match.state)]
        return all(seat and seat.bot and not seat.from_round for seat in seats)

    def reading_time(self) -> float:
        """The seconds that people need to take in what led to the open question."""
        if self.match is None:
            return 0
        steps = self.match.steps[self._asked_by]
        return self.match.game.pause(seen_by(None, (e for step in steps for e in step.events)))

    def knows(self, since: int) -> bool:
        """Whether one who saw that version can be brought up to date by the events after it."""
        return max(self.setup.first_version, self.setup.reseated) <= since <= self.version

    def notices(self) -> list[Event]:
        return [notice for told in self._notices.values() for notice in told]

    def events(self, since: int = 0) -> list[Event]:
        """This game's events after a version, private ones too, with the table's notices."""
        first, counts = self.setup.first_version, self._step_counts
        steps = self.match.steps if self.match else []
        events: list[Event] = []
        for version in range(max(since + 1, first), self.version + 1):
            events += self._notices.get(version, ())
            for step in steps[counts[version - first] : counts[version - first + 1]]:
                events += step.events
        return events


def _monotonic(stored: float) -> float:
    """A stored time that lies in the future, because the clock was set back, counts as now."""
    return time.monotonic() - max(time.time() - stored, 0)


def as_record(setup: Setup, steps: list[str]) -> Record:
    return Record(
        format=FORMAT, game=setup.game, players=setup.names, options=setup.options, steps=steps
    )


def finished_record(changes: Sequence[Change]) -> Record:
    """The record in the changes of a game that is over, with the names that its end saw."""
    steps: list[str] = []
    for change in changes:
        if change.steps:
            steps += change.steps.split("\n")
        if change.setup and (setup := read_setup(change.setup)).status == "finished":
            return as_record(setup, steps)
    raise ValueError("the game has no end")
