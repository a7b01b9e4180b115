"""Standings by finishing place.

A game gives the share of its rivals that a player finished ahead of, from 0 to 100, a tie counting
half. So an average player gets 50 at a table of any size, in any game. A score is the average of
those and of two games at 50, so that one lucky game does not lead the season.
"""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from bluffhouse.core.names import spreadsheet_text
from bluffhouse.locales import say
from bluffhouse.server.clubs.club import Club, Member
from bluffhouse.server.store.schema import ClubGame

EVEN = 50
STARTING_GAMES = 2


class Standing(Struct):
    rank: int
    member: int
    name: str
    games: int
    wins: int
    score: float


def points(place: int, places: Sequence[int]) -> float:
    beaten, level = sum(other > place for other in places), places.count(place) - 1
    return 100 * (beaten + level / 2) / (len(places) - 1)


def members_by_id(club: Club) -> dict[int, Member]:
    return {id: member for member in club.members for id in (member.id, *member.merged)}


def standings(club: Club, games: Iterable[ClubGame]) -> list[Standing]:
    """Best first. Equal scores share a rank."""
    members = members_by_id(club)
    results: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
    for game in games:
        if game.places and not game.struck:
            # Worst first, so that of two merged names at one table the better place counts.
            seats = sorted(zip(game.places, game.members, strict=False), reverse=True)
            for id, place in {members[id].id: at for at, id in seats if id in members}.items():
                results[id].append((place, points(place, game.places)))
    rows = []
    for id, played in results.items():
        total = sum(scored for _, scored in played) + EVEN * STARTING_GAMES
        score = round(total / (len(played) + STARTING_GAMES), 1)
        wins = sum(place == 1 for place, _ in played)
        rows.append(Standing(0, id, members[id].name, len(played), wins, score))
    for row in rows:
        row.rank = 1 + sum(other.score > row.score for other in rows)
    return sorted(rows, key=lambda row: (row.rank, -row.wins, row.name))


def as_csv(rows: Iterable[Standing], lang: str) -> bytes:
    text = io.StringIO()
    sheet = csv.writer(text)
    columns = ("rank", "name", "games", "wins", "score")
    sheet.writerow([say(f"club.column.{column}", lang=lang) for column in columns])
    sheet.writerows(
        [it.rank, spreadsheet_text(it.name), it.games, it.wins, it.score] for it in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a BOM
