"""What the server asks of its database about clubs."""

import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from bluffhouse.server.payer import payer
from bluffhouse.server.store.schema import ClubGame, club_games, clubs, tables
from bluffhouse.server.store.store import READ_COST, ROW_BYTES, Store, stored_bytes
from bluffhouse.server.store.writer import Entry
from bluffhouse.table.changes import Conflict

_VERSION = sa.select(clubs.c.version).where(clubs.c.id == sa.bindparam("id"))
_STATE = _VERSION.add_columns(clubs.c.state)
_PLAYING = sa.select(tables.c.id).where(
    tables.c.id.in_(sa.bindparam("ids", expanding=True)), tables.c.status == "playing"
)


class News(NamedTuple):
    version: int
    state: str | None  # unless the asker has that version
    playing: set[str]


class ClubStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def insert(self, id: str, code: str, state: str) -> None:
        """Raises Conflict if the code is in use."""
        payer.get().charge_storage(ROW_BYTES + len(state))
        row = {"id": id, "code": code, "version": 1, "updated": time.time(), "state": state}
        await self._store.write(lambda connection: connection.execute(clubs.insert(), row).close())

    async def update(
        self,
        id: str,
        version: int,
        state: str,
        growth: int,
        statements: Sequence[sa.Executable],
        new_tables: Sequence[Entry],
    ) -> None:
        """Store all of it or nothing. Raises Conflict if the club has moved on from that version.

        `growth` is how much longer its state has become.
        """
        rows = ROW_BYTES * len(statements) + sum(stored_bytes(it.change) for it in new_tables)
        payer.get().charge_storage(max(growth, 0) + rows)
        unchanged = clubs.update().where(clubs.c.id == id, clubs.c.version == version)
        update = unchanged.values(version=version + 1, updated=time.time(), state=state)

        def write(connection: sa.Connection) -> None:
            if not connection.execute(update).rowcount:
                raise Conflict
            for statement in statements:
                connection.execute(statement)

        await self._store.write(write, new_tables)

    async def news(self, id: str, known: int, open_tables: Collection[str]) -> News | None:
        """What has changed since the version that is `known`, or None if there is no such club."""

        def read(connection: sa.Connection) -> News | None:
            version, state = connection.scalar(_VERSION, {"id": id}), None
            if version is not None and version != known:
                version, state = connection.execute(_STATE, {"id": id}).first() or (None, None)
            playing = connection.scalars(_PLAYING, {"ids": [*open_tables]}) if open_tables else ()
            return None if version is None else News(version, state, set(playing))

        if (news := await self._store.read(read)) and news.state:
            payer.get().charge_work(len(news.state))
        return news

    async def find(self, code: str) -> str | None:
        query = sa.select(clubs.c.id).where(clubs.c.code == code)
        found: str | None = await self._store.read(lambda connection: connection.scalar(query))
        return found

    async def games(self, id: str, season: int, after: int) -> list[ClubGame]:
        """Those that have changed since that edition of the club."""
        own = (club_games.c.club_id == id) & (club_games.c.season == season)
        query = club_games.select().where(own, club_games.c.edition > after)
        found = await self._store.read(lambda it: [*map(ClubGame._make, it.execute(query))])
        payer.get().charge_work(READ_COST * len(found))
        return found


def add_games(games: Sequence[ClubGame]) -> sa.Executable:
    return club_games.insert().values([game._asdict() for game in games])


def amend_game(club: str, table: str, edition: int, **values: object) -> sa.Executable:
    own = (club_games.c.club_id == club) & (club_games.c.table_id == table)
    return club_games.update().where(own).values(edition=edition, **values)
