"""What a process keeps of a club, so that a look at it costs only what has changed since."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.places import finishing_places
from bluffhouse.server.clubs.club import Club, OpenTable
from bluffhouse.server.clubs.standings import Season
from bluffhouse.server.store import club_store
from bluffhouse.server.store.club_store import ClubStore
from bluffhouse.server.store.store import Store
from bluffhouse.table.errors import Refusal
from bluffhouse.table.results import finished_game
from bluffhouse.table.table import ITEMS_PER_YIELD

SEASONS_KEPT = 2

read_club = msgspec.json.Decoder(Club).decode


class Outcome(NamedTuple):
    members: list[int]  # by seat, with 0 for one who did not play it
    places: list[int] | None = None  # none if it was ended early, deleted or damaged


class ClubCopy:
    """`club` counts the results of finished tables even before they are stored, so that reading
    never needs a write."""

    club: Club

    def __init__(self, id: str, store: Store) -> None:
        self.id, self._store, self._clubs = id, store, ClubStore(store)
        self.version, self.state = 0, ""  # as stored
        self.unstored: dict[str, Outcome] = {}
        self.lock = asyncio.Lock()  # for catching up
        self._stored: Club | None = None
        self._seasons: dict[int, Season] = {}

    @property
    def stamp(self) -> str:
        return f"{self.version}-{len(self.unstored)}"

    async def catch_up(self) -> None:
        asked = [table.id for table in self._stored.tables] if self._stored else []
        news = await self._clubs.news(self.id, self.version, asked)
        if news is None:
            raise Refusal(404, "server.club.none")
        if news.state:
            self.take(news.version, news.state)
        if any(table.id not in asked for table in self.club.tables):
            return await self.catch_up()
        if ended := {*asked} - news.playing:
            async with self.lock:
                for table in self.club.tables:
                    if table.id in ended:
                        self.close(table.id, await self._outcome(table))
        return None

    def take(self, version: int, state: str) -> None:
        if version > self.version:
            self.version, self.state, self._stored = version, state, read_club(state)
            self._show()

    def close(self, table: str, outcome: Outcome) -> None:
        self.unstored.setdefault(table, outcome)
        self._show()

    def _show(self) -> None:
        assert self._stored is not None
        dealt = {table.id for table in self._stored.tables}
        self.unstored = {id: outcome for id, outcome in self.unstored.items() if id in dealt}
        self.club = replace(self._stored)
        for table in self.unstored:
            self.club.close_table(table)

    def draft(self) -> tuple[Club, list[sa.Executable]]:
        """The club, to edit, and the statements that store the results which it counts."""
        club, statements = read_club(self.state), []
        for table, outcome in self.unstored.items():
            club.close_table(table)
            if outcome.places:
                result = outcome._asdict()
                statements.append(club_store.amend_game(club.id, table, club.edition, **result))
        return club, statements

    async def _outcome(self, table: OpenTable) -> Outcome:
        changes = await self._store.game(table.id, 1)
        with suppress(ValueError, LookupError, BluffhouseError):
            game = finished_game(changes)
            if game.result.counted:
                played = game.first_players
                members = [id if own else 0 for id, own in zip(table.members, played, strict=False)]
                return Outcome(members, await asyncio.to_thread(finishing_places, game.record))
        return Outcome(table.members)

    async def season(self, number: int) -> Season:
        async with self.lock:
            season = self._seasons[number] = self._seasons.pop(number, Season())
            if len(self._seasons) > SEASONS_KEPT:
                del self._seasons[next(iter(self._seasons))]
            assert self._stored is not None
            while season.edition < (edition := self._stored.edition):
                games = await self._clubs.games(self.id, number, season.edition)
                for count, game in enumerate(games, 1):
                    season.put(game)
                    if count % ITEMS_PER_YIELD == 0:
                        await asyncio.sleep(0)
                season.edition = edition
            for table, (members, places) in self.unstored.items():
                if places and (dealt := season.games.get(table)):
                    season.put(dealt._replace(members=members, places=places))
            season.follow_merges(self.club)
            return season
