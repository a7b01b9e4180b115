"""Who is at a table. It is never stored, so everyone gets a new minute when a table is loaded."""

import time
from collections import Counter

from bluffhouse.server.settings import Settings
from bluffhouse.server.store.channel import Pace, PresenceReport


class Presence:
    def __init__(self, settings: Settings) -> None:
        self._away_seconds = settings.away_seconds
        self._heartbeat = settings.heartbeat_seconds
        self.sockets: Counter[int] = Counter()
        self.unreported: set[int] = set()  # seen here since the other processes were last told
        self.paces: dict[int, Pace] = {}
        self._elsewhere: dict[str, tuple[float, list[int]]] = {}
        self._seen: dict[int, float] = {}

    def see(self, person: int) -> None:
        self._seen[person] = time.monotonic()
        self.unreported.add(person)

    def connect(self, person: int) -> None:
        self.sockets[person] += 1
        self.see(person)

    def disconnect(self, person: int) -> None:
        self.sockets -= Counter([person])
        self.see(person)

    def forgive(self) -> None:
        """Start everyone's minute again, after a time in which news may have been missed."""
        self._seen.clear()

    def online(self, person: int) -> bool:
        if person in self.sockets:
            return True
        now = time.monotonic()
        return any(now < until and person in ids for until, ids in self._elsewhere.values())

    def gone(self, person: int) -> bool:
        if self.online(person):
            return False
        now = time.monotonic()
        return now - self._seen.setdefault(person, now) >= self._away_seconds

    def report(self, table: str, process: str, asking: bool = False) -> PresenceReport:
        seen, self.unreported = self.unreported, set()
        paces = {person: pace for person, pace in self.paces.items() if person in self.sockets}
        return PresenceReport(table, process, list(self.sockets), list(seen), asking, paces)

    def hear(self, news: PresenceReport) -> None:
        now = time.monotonic()
        self._elsewhere[news.process] = now + 3 * self._heartbeat, news.online  # then presumed dead
        self.paces |= news.paces
        # They may stay for a heartbeat more before their process dies without a word.
        self._seen |= dict.fromkeys(news.online, now + self._heartbeat)
        self._seen |= {person: now for person in news.seen if person not in news.online}
