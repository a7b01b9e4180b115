"""A club as its page is told of it. Anybody with the link may see all of it."""

from collections.abc import Sequence

from msgspec import Struct

from bluffhouse.server.clubs.club import EVENING, Club, OpenTable
from bluffhouse.server.clubs.standings import Standing, members_by_id, standings
from bluffhouse.server.store.schema import ClubGame
from bluffhouse.table.tokens import digest


class ClubMember(Struct):
    id: int
    name: str
    here: bool
    table: str | None


class ClubClaim(Struct):
    id: int
    member: int
    mine: bool


class ClubView(Struct):
    id: str
    code: str
    name: str
    season: int
    edition: int
    members: list[ClubMember]
    tables: list[OpenTable]
    claims: list[ClubClaim]
    you: int | None


class PlayedGame(Struct):
    table: str
    game: str
    at: float
    evening: int
    struck: bool
    finishers: list[tuple[int, str | None]]  # place and name, the winner first; None is no member


class SeasonView(Struct):
    season: int
    evening: int  # its latest
    tonight: bool  # whether that evening is still going on
    evening_standings: list[Standing]
    season_standings: list[Standing]
    games: list[PlayedGame]


def club_view(club: Club, token: str | None, now: float) -> ClubView:
    seats = {member: table.id for table in club.tables for member in table.members}
    members = [ClubMember(it.id, it.name, it.is_here(now), seats.get(it.id)) for it in club.members]
    claims = [ClubClaim(it.id, it.member, it.digest == digest(token or "")) for it in club.claims]
    you = club.holder(token)
    facts = club.id, club.code, club.name, club.season, club.edition
    return ClubView(*facts, members, club.tables, claims, you.id if you else None)


def season_view(club: Club, season: int, games: Sequence[ClubGame], now: float) -> SeasonView:
    """`games` are the season's, the latest first."""
    names = {id: member.name for id, member in members_by_id(club).items()}
    evening = games[0].evening if games else 0
    played = []
    for game in games:
        if game.places:
            seated = dict(enumerate(map(names.get, game.members)))
            finishers = [(place, seated.get(seat)) for seat, place in enumerate(game.places)]
            finishers.sort(key=lambda finisher: finisher[0])
            facts = game.table_id, game.game, game.at, game.evening, game.struck
            played.append(PlayedGame(*facts, finishers))
    return SeasonView(
        season,
        evening,
        not games or now - games[0].at < EVENING,
        standings(club, [game for game in games if game.evening == evening]),
        standings(club, games),
        played,
    )
