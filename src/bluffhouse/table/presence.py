"""Who is at a table. It is never stored, so time away counts from when the table is loaded."""

from collections import Counter

from msgspec import Struct

from bluffhouse.table.environment import Environment
from bluffhouse.table.setup import Seat

RETURN_SECONDS = 6  # after an outage, the turn clock waits this long for a page to reconnect


class Pace(Struct, frozen=True):
    """How long bots and the clock should wait for one person."""

    tempo: float = 1  # their speed setting, by which pauses are multiplied
    ready: int | None = None  # the latest turn up to which they have read the events
    device: str | None = None  # the same for people who pass one phone round


class Presence:
    def __init__(self, env: Environment) -> None:
        self._now, self._away_seconds = env.clock.monotonic, env.away_seconds
        self.sockets: Counter[int] = Counter()
        self.paces: dict[int, Pace] = {}
        self._seen: dict[int, float] = {}
        self._first_seen_since_outage: dict[int, float] = {}
        self._outage_ended = -float("inf")

    def see(self, person: int) -> None:
        self._seen[person] = now = self._now()
        self._first_seen_since_outage.setdefault(person, now)

    def connect(self, person: int) -> None:
        self.sockets[person] += 1
        self.see(person)

    def disconnect(self, person: int) -> None:
        self.sockets -= Counter([person])
        self.see(person)

    def set_pace(self, person: int, pace: Pace) -> None:
        self.paces[person] = pace

    def note_outage(self) -> None:
        """Record that an outage has just ended, during which moves may have been lost."""
        self._outage_ended = now = self._now()
        self._first_seen_since_outage = dict.fromkeys(self.sockets, now)

    def clock_restart(self, person: int) -> float:
        """When their clock starts afresh after the latest outage."""
        return min(
            self._first_seen_since_outage.get(person, float("inf")),
            self._outage_ended + RETURN_SECONDS,
        )

    def online(self, person: int) -> bool:
        return person in self.sockets

    def gone(self, person: int) -> bool:
        """Whether they have been away for long enough to lose their seat, or the host's job."""
        if self.online(person):
            return False
        now = self._now()
        return now - self._seen.setdefault(person, now) >= self._away_seconds

    def takeable(self, seat: Seat | None) -> bool:
        return seat is None or seat.person is None or self.gone(seat.person)
