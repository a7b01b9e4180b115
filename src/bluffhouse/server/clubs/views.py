"""A club as its page is told of it, in parts that each change at their own pace."""

import time
from collections.abc import Sequence

from msgspec import Struct

from bluffhouse.server.clubs.club import Club, OpenTable
from bluffhouse.server.clubs.standings import Standing, owners
from bluffhouse.server.store.schema import ClubGame
from bluffhouse.table.tokens import digest

GAMES_IN_PAGE = 50


class ClubClaim(Struct):
    id: int
    member: int
    mine: bool


class ClubView(Struct):
    id: str
    code: str
    name: str
    stamp: str  # changes whenever anything here does
    season: int
    edition: int
    roster: int
    here: list[int]
    tables: list[OpenTable]
    claims: list[ClubClaim]  # those that the asker made, or may answer
    you: int | None
    organising: bool


class Roster(Struct):
    roster: int
    size: int  # of the whole list, which shows whether a name has gone
    names: dict[int, str]


class StandingsView(Struct):
    tonight: bool  # whether the season's latest evening is still going on
    rows: list[Standing]
    games: int


class PlayedGame(Struct):
    table: str
    game: str
    at: float
    struck: bool
    finishers: list[tuple[int, int | None]]  # place and member, the winner first


def club_view(
    club: Club, stamp: str, here: list[int], token: str | None, key: str | None
) -> ClubView:
    you, own, organising = club.holder(token), digest(token or ""), club.is_organiser(key)
    claims = [
        ClubClaim(it.id, it.member, it.digest == own)
        for it in club.open_claims(time.time())
        if organising or it.digest == own or (you and you.id == it.member)
    ]
    facts = club.id, club.code, club.name, stamp, club.season, club.edition, club.roster
    return ClubView(*facts, here, club.tables, claims, you.id if you else None, organising)


def roster(club: Club, since: int | None) -> Roster:
    names = {it.id: it.name for it in club.members if since is None or it.named_in > since}
    return Roster(club.roster, len(club.members), names)


def played_games(club: Club, games: Sequence[ClubGame], skip: int) -> list[PlayedGame]:
    members, played = owners(club), []
    for game in games[skip : skip + GAMES_IN_PAGE]:
        seated = dict(enumerate(map(members.get, game.members)))
        finishers = [(place, seated.get(seat)) for seat, place in enumerate(game.places or ())]
        finishers.sort(key=lambda finisher: finisher[0])
        played.append(PlayedGame(game.table_id, game.game, game.at, game.struck, finishers))
    return played
