"""A club's people and open tables. It is stored as JSON, so a new field needs a default."""

from msgspec import Struct

from bluffhouse.core.names import clean_name
from bluffhouse.table.errors import Refusal
from bluffhouse.table.tokens import digest

CODE_LENGTH = 7  # a table's has six, so no table can ever take a club's
MOST_MEMBERS = 200
MOST_CLAIMS = 3  # on one name
EVENING = 8 * 3600  # after this long without a deal, the next begins a new evening


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    digest: str = ""  # of the token that last took this name; it is their token at tables too
    here_at: float = 0  # when they arrived or were last dealt in, and 0 once they have left
    merged: list[int] = []  # the earlier ids whose games are theirs

    def is_here(self, now: float) -> bool:
        return now - self.here_at < EVENING


class Claim(Struct):
    """Somebody asks for a name that is seated."""

    id: int
    member: int
    digest: str


class OpenTable(Struct):
    id: str
    game: str
    members: list[int]  # by seat; bots have the seats after them


class Club(Struct):
    id: str
    code: str
    name: str
    organiser: str  # the digest of their key
    members: list[Member] = []
    claims: list[Claim] = []
    tables: list[OpenTable] = []
    next_id: int = 1
    season: int = 1
    evening: int = 0
    dealt_at: float = 0
    games: int = 0  # dealt this season
    edition: int = 0  # grows whenever the standings may have changed

    def member(self, id: int) -> Member:
        if member := next((it for it in self.members if it.id == id), None):
            return member
        raise Refusal(404, "server.club.no-member")

    def holder(self, token: str | None) -> Member | None:
        wanted = digest(token or "")
        return next((member for member in self.members if member.digest == wanted), None)

    def table_of(self, member: int) -> OpenTable | None:
        return next((table for table in self.tables if member in table.members), None)

    def waiting(self, now: float) -> list[Member]:
        """Those who are here and not at a table."""
        return [it for it in self.members if it.is_here(now) and not self.table_of(it.id)]

    def organiser_only(self, key: str | None) -> None:
        if key is None or digest(key) != self.organiser:
            raise Refusal(403, "server.club.organiser-only")

    def add(self, name: str, token: str, now: float) -> None:
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal(409, "server.club.full", most=MOST_MEMBERS)
        name = clean_name(name, [member.name for member in self.members])
        self.members.append(Member(self._new_id(), name, digest(token), now))

    def claim(self, id: int, token: str, now: float) -> None:
        """Take a name at once, or if it is seated, ask the organiser for it."""
        member = self.member(id)
        if not self.table_of(id):
            member.digest, member.here_at = digest(token), now
            return
        self.claims.append(Claim(self._new_id(), id, digest(token)))
        if len(rivals := [claim for claim in self.claims if claim.member == id]) > MOST_CLAIMS:
            self.claims.remove(rivals[0])

    def pending(self, claim: int) -> Claim:
        if found := next((it for it in self.claims if it.id == claim), None):
            return found
        raise Refusal(404, "server.no-request")

    def grant(self, claim: Claim) -> None:
        self.member(claim.member).digest = claim.digest
        self.claims = [it for it in self.claims if it.member != claim.member]

    def replace_token(self, old: str, new: str) -> None:
        for member in self.members:
            if member.digest == old:
                member.digest = new

    def rename(self, id: int, name: str) -> None:
        others = [member.name for member in self.members if member.id != id]
        self.member(id).name = clean_name(name, others)
        self.edition += 1

    def remove(self, id: int) -> Member:
        member = self.member(id)
        if self.table_of(id):
            raise Refusal(409, "server.club.seated", name=member.name)
        self.members.remove(member)
        self.edition += 1
        return member

    def merge(self, id: int, into: int) -> None:
        """One person has two names. The name `into` stays, with the games of both."""
        if id == into:
            raise Refusal(422, "server.club.same-member")
        kept, dropped = self.member(into), self.remove(id)
        kept.merged = [*kept.merged, id, *dropped.merged]
        if dropped.here_at > kept.here_at and not self.table_of(into):
            kept.digest, kept.here_at = dropped.digest, dropped.here_at  # the phone that is here

    def open_tables(self, tables: list[OpenTable], now: float) -> None:
        if now - self.dealt_at > EVENING:
            self.evening += 1
        self.dealt_at, self.games = now, self.games + len(tables)
        self.tables = [*self.tables, *tables]
        for table in tables:
            for id in table.members:
                self.member(id).here_at = now
        self.edition += 1

    def close_table(self, id: str) -> None:
        self.tables = [table for table in self.tables if table.id != id]
        self.claims = [claim for claim in self.claims if self.table_of(claim.member)]
        self.edition += 1

    def begin_season(self) -> None:
        """A season with no game is not ended, so a double tap begins only one."""
        if self.games:
            self.season, self.games, self.dealt_at = self.season + 1, 0, 0
            self.edition += 1

    def _new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1
