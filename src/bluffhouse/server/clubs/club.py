"""A club's people and open tables. It is stored as JSON, so a new field needs a default."""

from msgspec import Struct

from bluffhouse.core.names import clean_name
from bluffhouse.table.errors import Refusal
from bluffhouse.table.tokens import digest, new_token

CODE_LENGTH = 7  # a table's has six, so no table can ever take a club's
MOST_MEMBERS = 200
MOST_CLAIMS = 3  # on one name
CLAIMS_IN_ALL = 100
EVENING = 8 * 3600  # after this long without a deal, the next begins a new evening


class Member(Struct, omit_defaults=True):
    id: int
    name: str
    digest: str = ""  # of the token that holds this name; it is their token at tables too
    here_at: float = 0  # when they arrived or were last dealt in, and 0 once they have left
    before: str = ""  # the previous holder's digest, kept until the next deal to undo a wrong tap
    merged: list[int] = []  # the earlier ids whose games are theirs
    named_in: int = 0  # the value of `Club.roster` when this name was added or changed
    with_bots: int = 0  # their place in the queue for a table that needs a bot, the lowest first

    def is_here(self, now: float) -> bool:
        return now - self.here_at < EVENING


class Claim(Struct):
    """A request for the name of a member who is present."""

    id: int
    member: int
    digest: str


class OpenTable(Struct):
    id: str
    game: str
    members: list[int]  # by seat, with 0 for one who has lost theirs; bots have the rest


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
    edition: int = 0  # the standings' version, which grows whenever they may have changed
    roster: int = 0  # the version of the list of names
    new_key: bool = False  # the open tables still know the organiser by an earlier key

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
        seated = {id for table in self.tables for id in table.members}
        return [it for it in self.members if it.is_here(now) and it.id not in seated]

    def is_organiser(self, key: str | None) -> bool:
        return key is not None and digest(key) == self.organiser

    def organiser_only(self, key: str | None, or_holder_of: int | None = None) -> None:
        own = or_holder_of is not None and self.member(or_holder_of).digest == digest(key or "")
        if not (own or self.is_organiser(key)):
            raise Refusal(403, "server.club.organiser-only")

    def knows(self, token: str) -> bool:
        """A page chooses its own token, and may send it again if the answer is lost."""
        return digest(token) in self._digests()

    def refuse_if_known(self, token_digest: str) -> None:
        if token_digest in self._digests():
            raise Refusal(409, "server.token-in-use")

    def replace_token(self, old: str, new: str) -> None:
        self.refuse_if_known(new)
        for member in self.members:
            member.digest = new if member.digest == old else member.digest

    def add(self, name: str, token: str, now: float) -> None:
        if self.knows(token):
            return
        if len(self.members) >= MOST_MEMBERS:
            raise Refusal(409, "server.club.full", most=MOST_MEMBERS)
        name = clean_name(name, [member.name for member in self.members])
        self.roster += 1
        self.members.append(Member(self._new_id(), name, digest(token), now, named_in=self.roster))

    def claim(self, id: int, token: str, now: float) -> None:
        """Take an absent member's name at once. A present member's needs a claim to be approved."""
        member = self.member(id)
        if self.knows(token):
            return
        if not self._is_taken(member, now):
            member.before, member.digest, member.here_at = member.digest, digest(token), now
            return
        self.claims.append(Claim(self._new_id(), id, digest(token)))
        rivals = [claim for claim in self.claims if claim.member == id]
        if len(rivals) > MOST_CLAIMS or len(self.claims) > CLAIMS_IN_ALL:
            self.claims.remove(rivals[0] if len(rivals) > MOST_CLAIMS else self.claims[0])

    def give(self, id: int, token_digest: str, here_at: float) -> None:
        """A name has one holder, so every other claim on it ends."""
        member = self.member(id)
        member.before, member.digest, member.here_at = "", token_digest, here_at
        self.claims = [it for it in self.claims if it.member != id]

    def next_holder(self, member: Member) -> tuple[str, bool]:
        """Who has a name that was tapped by mistake, and whether they are here.

        It is whoever has asked for it meanwhile, or else whoever had it, or else nobody.
        """
        if asked := next((it for it in self.claims if it.member == member.id), None):
            return asked.digest, True
        unused = member.before and member.before not in self._digests()
        return member.before if unused else digest(new_token()), False

    def withdraw(self, token: str) -> None:
        self.claims = [claim for claim in self.claims if claim.digest != digest(token)]

    def open_claims(self, now: float) -> list[Claim]:
        """A claim lapses when its member is absent, since the name can then simply be taken."""
        return [it for it in self.claims if self._is_taken(self.member(it.member), now)]

    def pending(self, claim: int) -> Claim:
        if found := next((it for it in self.claims if it.id == claim), None):
            return found
        raise Refusal(404, "server.no-request")

    def rename(self, id: int, name: str) -> None:
        others = [member.name for member in self.members if member.id != id]
        member, self.roster = self.member(id), self.roster + 1
        member.name, member.named_in = clean_name(name, others), self.roster

    def remove(self, id: int) -> Member:
        member = self.member(id)
        if self.table_of(id):
            raise Refusal(409, "server.club.seated", name=member.name)
        self.members.remove(member)
        self.claims = [claim for claim in self.claims if claim.member != id]
        self.edition, self.roster = self.edition + 1, self.roster + 1
        return member

    def merge(self, id: int, into: int) -> None:
        """One person has two names. The name `into` stays, with the games of both."""
        if id == into:
            raise Refusal(422, "server.club.same-member")
        kept, dropped = self.member(into), self.remove(id)
        kept.merged = [*kept.merged, id, *dropped.merged]
        if dropped.here_at > kept.here_at and not self.table_of(into):
            kept.digest, kept.here_at = dropped.digest, dropped.here_at  # keep the token in use

    def open_tables(self, tables: list[OpenTable], fewest: int, now: float) -> None:
        """Bots make up the tables that have fewer people than `fewest`."""
        if now - self.dealt_at > EVENING:
            self.evening += 1
        self.dealt_at, self.games = now, self.games + len(tables)
        self.tables = [*self.tables, *tables]
        members = {member.id: member for member in self.members}
        for table in tables:
            for id in table.members:
                members[id].before, members[id].here_at = "", now
        with_bots = [members[id] for it in tables if len(it.members) < fewest for id in it.members]
        for member in sorted(with_bots, key=lambda member: member.with_bots):
            member.with_bots = self._new_id()
        self.edition += 1

    def close_table(self, id: str) -> None:
        self.tables = [table for table in self.tables if table.id != id]
        self.edition += 1

    def begin_season(self) -> None:
        """A season with no game is not ended, so a double tap begins only one."""
        if self.games:
            self.season, self.games, self.dealt_at = self.season + 1, 0, 0
            self.edition += 1

    def _digests(self) -> list[str]:
        return [
            self.organiser,
            *(it.digest for it in self.members),
            *(it.digest for it in self.claims),
        ]

    def _is_taken(self, member: Member, now: float) -> bool:
        return member.is_here(now) or self.table_of(member.id) is not None

    def _new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1
