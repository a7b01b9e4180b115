"""What is done to clubs. None is kept in memory, so any server process can answer for any."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import msgspec
import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.names import clean_line
from bluffhouse.core.places import finishing_places
from bluffhouse.server.clubs import dealing
from bluffhouse.server.clubs.club import CODE_LENGTH, Club, OpenTable
from bluffhouse.server.clubs.standings import standings
from bluffhouse.server.hub import TABLE_ID, Hub
from bluffhouse.server.store import club_store
from bluffhouse.server.store.club_store import ClubStore
from bluffhouse.server.store.schema import ClubGame
from bluffhouse.table import playing, requests
from bluffhouse.table.errors import Refusal
from bluffhouse.table.results import finished_game
from bluffhouse.table.tokens import digest, new_code

CLUB_ID = TABLE_ID  # both are twelve random bytes
LONGEST_NAME = 40
MOST_GAMES = 2000  # in a season
TRIES = 20

# It edits the club, and may give statements on its games, to be stored with it.
Action = Callable[[Club], Sequence[sa.Executable] | None]

_read_club = msgspec.json.Decoder(Club).decode


class Clubs:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.store = ClubStore(hub.store)
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def create(self, name: str, key: str) -> Club:
        name = clean_line(name, "core.name", LONGEST_NAME)
        while True:
            club = Club(secrets.token_hex(12), new_code(CODE_LENGTH), name, digest(key))
            if await self.store.insert(club.id, club.code, msgspec.json.encode(club).decode()):
                return club

    async def open(self, id: str) -> Club:
        """A club, once the results of its finished tables are in."""
        club, _ = await self._read(id)
        if not await self.store.ended([table.id for table in club.tables]):
            return club
        async with self._lock(id, "settling"):
            club, _ = await self._read(id)
            for table in await self.store.ended([table.id for table in club.tables]):
                club = await self._close(id, table, *await self._result(table))
        return club

    async def change(self, id: str, action: Action) -> Club:
        """An action is run again if another process changes the club first."""
        async with self._lock(id, "writing"):
            for _ in range(TRIES):
                club, version = await self._read(id)
                statements = action(club) or ()
                if await self.store.update(
                    id, version, msgspec.json.encode(club).decode(), statements
                ):
                    return club
        raise Refusal(503, "server.not-stored")

    async def deal(
        self,
        id: str,
        wanted: Mapping[str, Any],
        most: int,
        by_standing: bool,
        language: str,
        pay: Callable[[int], None],
    ) -> Club:
        """`wanted` is what a new table takes, and `pay` is told how many will be made."""
        async with self._lock(id, "dealing"):
            club = await self.open(id)
            if not (people := club.waiting(time.time())):
                raise Refusal(409, "server.club.nobody")
            if club.games >= MOST_GAMES:
                raise Refusal(409, "server.club.season-full", most=MOST_GAMES)
            games = await self.store.games(id, club.season) if by_standing else []
            scores = {row.member: row.score for row in standings(club, games)}
            groups = dealing.groups(people, most, scores)
            pay(len(groups))
            tables = [
                OpenTable(
                    await dealing.start_table(self.hub, club, group, wanted, language),
                    wanted["game"],
                    [member.id for member in group],
                )
                for group in groups
            ]

            def seat(latest: Club) -> list[sa.Executable]:
                for member in people:
                    if (
                        latest.table_of(member.id)
                        or latest.member(member.id).digest != member.digest
                    ):
                        raise Refusal(409, "server.club.changed")
                latest.open_tables(tables, now := time.time())
                when = latest.season, latest.evening, now
                return [
                    club_store.add_game(ClubGame(it.id, id, *when, it.game, it.members))
                    for it in tables
                ]

            return await self.change(id, seat)

    async def approve(self, club: Club, claim_id: int) -> Club:
        """Give a seated name to whoever asked, and its seat from the next deal."""
        claim = club.pending(claim_id)
        seated, name = club.table_of(claim.member), club.member(claim.member).name
        assert seated is not None
        table, index = await self.hub.open(seated.id), seated.members.index(claim.member)
        await table.act(club.organiser, requests.reassign, index, name, claim.digest)
        return await self.change(club.id, lambda latest: latest.grant(claim))

    async def abandon(self, club: Club, id: str) -> Club:
        """End a table's game without a result, so that its people can be dealt in again."""
        if id not in [table.id for table in club.tables]:
            return club
        with suppress(BluffhouseError):  # it is damaged, or has just finished
            await (await self.hub.open(id)).act(club.organiser, playing.end)
        return await self._close(club.id, id)

    async def _close(
        self, id: str, table: str, places: list[int] | None = None, played: Sequence[bool] = ()
    ) -> Club:
        def close(club: Club) -> list[sa.Executable]:
            dealt = [it.members for it in club.tables if it.id == table]
            club.close_table(table)
            members = ([id * own for id, own in zip(it, played, strict=False)] for it in dealt)
            return [club_store.set_result(table, it, places) for it in members if places]

        return await self.change(id, close)

    async def _result(self, table: str) -> tuple[list[int] | None, list[bool]]:
        """Each seat's place, and whether the member who was dealt it played it.

        There are no places for a game that was ended early, or that is deleted or damaged.
        """
        changes = await self.hub.store.game(table, 1)
        with suppress(ValueError, LookupError, BluffhouseError):
            game = finished_game(changes)
            if game.result.counted:
                return await asyncio.to_thread(finishing_places, game.record), game.first_players
        return None, []

    async def _read(self, id: str) -> tuple[Club, int]:
        found = await self.store.read(id) if CLUB_ID.fullmatch(id) else None
        if found is None:
            raise Refusal(404, "server.club.none")
        return _read_club(found[0]), found[1]

    def _lock(self, id: str, job: str) -> asyncio.Lock:
        return self._locks.setdefault((id, job), asyncio.Lock())
