"""The page's routes for clubs. A member's token, or the organiser's key, goes as the bearer."""

import time
from collections.abc import Sequence
from typing import Annotated, Literal

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Path, Query, Request, Response

from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.core.table_options import preset_options
from bluffhouse.locales import match_language
from bluffhouse.server.api import models
from bluffhouse.server.api.services import HEAVY, Bearer, Served, address, json_response, language
from bluffhouse.server.clubs.club import Club
from bluffhouse.server.clubs.standings import as_csv
from bluffhouse.server.clubs.views import SeasonView, club_view, season_view
from bluffhouse.server.hub import TABLE_ID
from bluffhouse.server.store.club_store import set_struck
from bluffhouse.table.errors import Refusal
from bluffhouse.table.tokens import new_token

router = APIRouter(prefix="/api/clubs", tags=["page"])

USUAL_TABLE = 6  # the most at one table, unless the organiser says otherwise


class NewClub(models.Named):
    passphrase: str | None = None


class MemberChange(models.Body):
    name: str | None = None
    here: bool | None = None
    merge_into: int | None = None


class Deal(models.Body):
    game: str
    preset: str | None = None
    most: int | None = None
    clock: models.Clock | None = None
    order: Literal["random", "standing"] = "random"


class Strike(models.Body):
    struck: bool


async def _token(bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else None


Token = Annotated[str | None, Depends(_token)]


async def _club(services: Served, club: str) -> Club:
    return await services.clubs.open(club)


AnyClub = Annotated[Club, Depends(_club)]


async def _own_club(club: AnyClub, key: Token) -> Club:
    club.organiser_only(key)
    return club


OwnClub = Annotated[Club, Depends(_own_club)]
TableId = Annotated[str, Path(pattern=f"^{TABLE_ID.pattern}$")]
Season = Annotated[int | None, Query(ge=1, le=1_000_000)]


def _done() -> Response:
    return json_response({})


@router.post("")
async def create_club(request: Request, services: Served, body: NewClub) -> Response:
    services.check_passphrase(request, body.passphrase)
    services.limits.tables.spend(address(request))
    club = await services.clubs.create(body.name, key := new_token())
    return json_response({"club": club.id, "key": key})


@router.get("/{club}")
async def get_club(club: AnyClub, token: Token) -> Response:
    return json_response(club_view(club, token, time.time()))


@router.get("/{club}/organiser")
async def check_key(club: OwnClub) -> Response:
    return _done()


@router.post("/{club}/members")
async def add_member(services: Served, club: AnyClub, body: models.Named) -> Response:
    token = new_token()
    await services.clubs.change(club.id, lambda it: it.add(body.name, token, time.time()))
    return json_response({"token": token})


@router.post("/{club}/members/{member}/claim")
async def claim_name(services: Served, club: AnyClub, member: int) -> Response:
    token = new_token()
    await services.clubs.change(club.id, lambda it: it.claim(member, token, time.time()))
    return json_response({"token": token})


@router.patch("/{club}/members/{member}")
async def change_member(
    services: Served, club: AnyClub, token: Token, member: int, body: MemberChange
) -> Response:
    """Members may say whether they are here. The rest is the organiser's."""

    def change(latest: Club) -> None:
        own = latest.holder(token)
        if not (own and own.id == member and body.model_fields_set <= {"here"}):
            latest.organiser_only(token)
        if body.here is not None:
            latest.member(member).here_at = time.time() if body.here else 0
        if body.name is not None:
            latest.rename(member, body.name)
        if body.merge_into is not None:
            latest.merge(member, body.merge_into)

    await services.clubs.change(club.id, change)
    return _done()


@router.delete("/{club}/members/{member}")
async def remove_member(services: Served, club: OwnClub, member: int) -> Response:
    def remove(latest: Club) -> None:
        latest.remove(member)

    await services.clubs.change(club.id, remove)
    return _done()


@router.post("/{club}/claims/{claim}")
async def approve_claim(services: Served, club: OwnClub, claim: int) -> Response:
    await services.clubs.approve(club, claim)
    return _done()


@router.delete("/{club}/claims/{claim}")
async def refuse_claim(services: Served, club: OwnClub, claim: int) -> Response:
    await services.clubs.change(club.id, lambda it: it.claims.remove(it.pending(claim)))
    return _done()


@router.post("/{club}/deal")
async def deal_tables(request: Request, services: Served, club: OwnClub, body: Deal) -> Response:
    game = load_game(body.game)
    most = check_players(game, body.most or min(USUAL_TABLE, game.players[-1]))
    options = preset_options(game, body.preset) if body.preset else {}
    wanted = {"game": game.name, "options": options, "clock": body.clock}

    def pay(tables: int) -> None:
        services.limits.tables.spend(address(request), tables)

    by_standing = body.order == "standing"
    await services.clubs.deal(club.id, wanted, most, by_standing, language(request), pay)
    return _done()


@router.delete("/{club}/tables/{table}")
async def abandon_table(services: Served, club: OwnClub, table: TableId) -> Response:
    await services.clubs.abandon(club, table)
    return _done()


@router.patch("/{club}/games/{table}")
async def strike_game(services: Served, club: OwnClub, table: TableId, body: Strike) -> Response:
    def strike(latest: Club) -> Sequence[sa.Executable]:
        latest.edition += 1
        return [set_struck(club.id, table, body.struck)]

    await services.clubs.change(club.id, strike)
    return _done()


@router.post("/{club}/seasons")
async def begin_season(services: Served, club: OwnClub) -> Response:
    await services.clubs.change(club.id, Club.begin_season)
    return _done()


async def _season(services: Served, club: AnyClub, season: Season = None) -> SeasonView:
    number = season or club.season
    if number > club.season:
        raise Refusal(404, "server.club.no-season")
    games = await services.clubs.store.games(club.id, number)
    return season_view(club, number, games, time.time())


AnySeason = Annotated[SeasonView, Depends(_season)]


@router.get("/{club}/standings", dependencies=HEAVY)
async def get_standings(view: AnySeason) -> Response:
    return json_response(view)


@router.get("/{club}/standings.csv", response_class=Response, dependencies=HEAVY)
async def export_standings(
    request: Request, view: AnySeason, of: Literal["evening", "season"] = "season", lang: str = ""
) -> Response:
    rows = view.evening_standings if of == "evening" else view.season_standings
    name = f"season-{view.season}" + (f"-evening-{view.evening}" if of == "evening" else "")
    return Response(
        as_csv(rows, match_language(lang) or language(request)),
        media_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}.csv"'},
    )
