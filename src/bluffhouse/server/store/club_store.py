"""What the server asks of its database about clubs."""

import time
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from bluffhouse.server.payer import payer
from bluffhouse.server.store.schema import ClubGame, club_games, clubs, tables
from bluffhouse.server.store.store import READ_BYTES, ROW_BYTES, Store


class ClubStore:
    def __init__(self, store: Store) -> None:
        self._run = store.run

    async def insert(self, id: str, code: str, state: str) -> bool:
        """False if the code is in use."""
        payer.get().stored(ROW_BYTES + len(state))
        row = {"id": id, "code": code, "version": 1, "updated": time.time(), "state": state}
        if await self.find(code):
            return False
        await self._run(lambda it: it.execute(clubs.insert(), row).close(), "server.not-stored")
        return True

    async def update(
        self, id: str, version: int, state: str, statements: Sequence[sa.Executable]
    ) -> bool:
        """Store all of it, or nothing if the club has moved on from that version."""
        payer.get().stored(ROW_BYTES * len(statements) + len(state))
        unchanged = clubs.update().where(clubs.c.id == id, clubs.c.version == version)
        update = unchanged.values(version=version + 1, updated=time.time(), state=state)

        def write(connection: sa.Connection) -> bool:
            if not connection.execute(update).rowcount:
                return False
            for statement in statements:
                connection.execute(statement)
            return True

        return await self._run(write, "server.not-stored")

    async def read(self, id: str) -> tuple[str, int] | None:
        """A club's state, and its version."""
        query = sa.select(clubs.c.state, clubs.c.version).where(clubs.c.id == id)
        row = await self._run(lambda connection: connection.execute(query).first())
        if row is None:
            return None
        payer.get().sent(READ_BYTES + len(row.state))
        return row.state, row.version

    async def find(self, code: str) -> str | None:
        query = sa.select(clubs.c.id).where(clubs.c.code == code)
        found: str | None = await self._run(lambda connection: connection.scalar(query))
        return found

    async def ended(self, ids: Collection[str]) -> set[str]:
        """Those of these tables that are finished or deleted."""
        if not ids:
            return set()
        query = sa.select(tables.c.id).where(tables.c.id.in_(ids), tables.c.status == "playing")
        return set(ids) - await self._run(lambda connection: set(connection.scalars(query)))

    async def games(self, id: str, season: int) -> list[ClubGame]:
        """The latest first."""
        query = club_games.select().where(club_games.c.club_id == id, club_games.c.season == season)
        query = query.order_by(club_games.c.at.desc(), club_games.c.table_id)
        found = await self._run(lambda it: [*map(ClubGame._make, it.execute(query))])
        payer.get().sent(READ_BYTES * len(found))
        return found


def add_game(game: ClubGame) -> sa.Executable:
    return club_games.insert().values(game._asdict())


def set_result(table: str, members: list[int], places: list[int]) -> sa.Executable:
    game = club_games.update().where(club_games.c.table_id == table)
    return game.values(members=members, places=places)


def set_struck(club: str, table: str, struck: bool) -> sa.Executable:
    own = (club_games.c.club_id == club) & (club_games.c.table_id == table)
    return club_games.update().where(own).values(struck=struck)
