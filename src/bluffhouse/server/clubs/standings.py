"""Standings by finishing place.

A game gives the share of its rivals that a player finished ahead of, from 0 to 100, a tie counting
half. So an average player gets 50 at a table of any size, in any game. A score is the average of
those and of two games at 50, so that one lucky game does not lead the season.
"""

import csv
import io
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from bluffhouse.core.names import spreadsheet_text
from bluffhouse.locales import say
from bluffhouse.server.clubs.club import Club
from bluffhouse.server.store.schema import ClubGame

EVEN = 50
STARTING_GAMES = 2
# Points are summed as whole parts, so that subtracting a game leaves no rounding error.
PARTS_PER_POINT = math.lcm(*range(1, 17))


class Standing(Struct):
    rank: int
    member: int
    games: int
    wins: int
    score: float


def points(place: int, places: Sequence[int]) -> float:
    beaten, level = sum(other > place for other in places), places.count(place) - 1
    return 100 * (beaten + level / 2) / (len(places) - 1)


def owners(club: Club) -> dict[int, int]:
    """The member to whom each id's games belong."""
    return {id: member.id for member in club.members for id in (member.id, *member.merged)}


class Totals:
    def __init__(self) -> None:
        self.games, self.wins, self.parts = Counter[int](), Counter[int](), Counter[int]()


class Season:
    """A season's games, with running totals, so that one game costs the same in any season."""

    def __init__(self) -> None:
        self.edition = -1  # of the club, as far as its stored games have been read
        self.games: dict[str, ClubGame] = {}
        self.evening, self.dealt_at = 0, 0.0  # the latest
        self._totals: defaultdict[int | None, Totals] = defaultdict(Totals)  # by evening, and all
        self._merged: dict[int, int] = {}
        self._finished: list[ClubGame] | None = None

    def follow_merges(self, club: Club) -> None:
        merged = {id: member.id for member in club.members for id in member.merged}
        if merged != self._merged:
            self._merged = merged
            self._totals.clear()
            for game in self.games.values():
                self._count(game, 1)

    def put(self, game: ClubGame) -> None:
        """Add a game, or replace what was known of it."""
        if (old := self.games.get(game.table_id)) == game:
            return
        if old:
            self._count(old, -1)
        self._count(game, 1)
        self.games[game.table_id], self._finished = game, None
        self.evening, self.dealt_at = max(self.evening, game.evening), max(self.dealt_at, game.at)

    def _count(self, game: ClubGame, sign: int) -> None:
        if not game.places or game.struck:
            return
        # Worst first, so that of two merged names at one table the better place counts.
        seats = sorted(zip(game.places, game.members, strict=False), reverse=True)
        for id, place in {self._merged.get(id, id): place for place, id in seats}.items():
            parts = round(points(place, game.places) * PARTS_PER_POINT)
            for totals in (self._totals[None], self._totals[game.evening]):
                totals.games[id] += sign
                totals.wins[id] += sign * (place == 1)
                totals.parts[id] += sign * parts

    def standings(self, club: Club, evening: int | None = None) -> list[Standing]:
        """Best first. Equal scores share a rank."""
        totals, rows = self._totals[evening], []
        for member in sorted(club.members, key=lambda member: member.name):
            if games := totals.games[member.id]:
                total = totals.parts[member.id] / PARTS_PER_POINT + EVEN * STARTING_GAMES
                score = round(total / (games + STARTING_GAMES), 1)
                rows.append(Standing(0, member.id, games, totals.wins[member.id], score))
        rows.sort(key=lambda row: (-row.score, -row.wins))
        ranks: dict[float, int] = {}
        for place, row in enumerate(rows, 1):
            row.rank = ranks.setdefault(row.score, place)
        return rows

    def finished(self, evening: int | None = None) -> list[ClubGame]:
        """The games that have a result, the latest first."""
        if self._finished is None:
            self._finished = [game for game in self.games.values() if game.places]
            self._finished.sort(key=lambda game: (-game.at, game.table_id))
        games = self._finished
        return games if evening is None else [game for game in games if game.evening == evening]


def as_csv(rows: Iterable[Standing], names: Mapping[int, str], lang: str) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    columns = ("rank", "name", "games", "wins", "score")
    sheet.writerow([say(f"club.column.{column}", lang=lang) for column in columns])
    sheet.writerows(
        [it.rank, spreadsheet_text(names[it.member]), it.games, it.wins, it.score] for it in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a BOM
