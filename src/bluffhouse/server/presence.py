"""Who is at a table, through this process or another on the same database."""

from bluffhouse.server.store.channel import PresenceReport
from bluffhouse.table.environment import Environment
from bluffhouse.table.presence import Pace, Presence

HEARTBEATS = 6  # in the time after which somebody counts as gone


class SharedPresence(Presence):
    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self._heartbeat = env.away_seconds / HEARTBEATS
        self.unreported: set[int] = set()  # seen here since the other processes were last told
        self._elsewhere: dict[str, tuple[float, list[int]]] = {}

    def see(self, person: int) -> None:
        super().see(person)
        self.unreported.add(person)

    def set_pace(self, person: int, pace: Pace) -> None:
        if self.paces.get(person, Pace()) != pace:
            self.unreported.add(person)
        super().set_pace(person, pace)

    def restart_away_timers(self) -> None:
        """Count everyone's time away from now, since reports of them may have been missed."""
        self._seen.clear()

    def online(self, person: int) -> bool:
        if person in self.sockets:
            return True
        now = self._now()
        return any(now < until and person in ids for until, ids in self._elsewhere.values())

    def report(self, table: str, process: str, asking: bool = False) -> PresenceReport:
        seen, self.unreported = self.unreported, set()
        paces = {person: pace for person, pace in self.paces.items() if person in self.sockets}
        return PresenceReport(table, process, list(self.sockets), list(seen), asking, paces)

    def hear(self, news: PresenceReport) -> None:
        now = self._now()
        self._elsewhere[news.process] = now + 3 * self._heartbeat, news.online  # then presumed dead
        self.paces |= news.paces
        # If that process dies, they may have been there until its next heartbeat was due.
        self._seen |= dict.fromkeys(news.online, now + self._heartbeat)
        self._seen |= {person: now for person in news.seen if person not in news.online}
        self._first_seen_since_outage = (
            dict.fromkeys([*news.online, *news.seen], now) | self._first_seen_since_outage
        )
