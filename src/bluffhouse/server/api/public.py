"""The routes that keep working in every release."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from bluffhouse.core.records import dump_record
from bluffhouse.core.registry import load_game
from bluffhouse.server.api import limits, models
from bluffhouse.server.api.services import (
    AnyTable,
    Served,
    Services,
    Visitor,
    address,
    json_response,
    language,
)
from bluffhouse.table import playing, routes, views
from bluffhouse.table.draft import Draft
from bluffhouse.table.results import FinishedGame, finished_game
from bluffhouse.table.table import Table, damaged
from bluffhouse.table.tokens import new_token

router = APIRouter(tags=["public"])

GameNumber = Annotated[int | None, Query(description="An earlier game at this table, from 1.")]


@router.post("/api/tables", response_model=models.Created)
async def create_table(request: Request, services: Served, body: models.NewTable) -> Response:
    services.check_passphrase(request, body.passphrase)
    game, token = load_game(body.game), new_token()
    seat = routes.plain_table(
        token, body.name, body.model_dump(exclude_unset=True), language(request)
    )

    def initialise(draft: Draft) -> None:
        seat(draft)
        services.limits.storage.spend(address(request), limits.NEW_TABLE_BYTES)

    table = await services.hub.create(game.name, game.default_players, initialise)
    return json_response({"table": table.id, "seat": 0, "token": token})


@router.post("/api/tables/{table}/seats", response_model=models.Joined)
async def take_seat(table: AnyTable, body: models.Newcomer) -> Response:
    return json_response(await routes.join(table, body.name, body.token, body.earlier))


@router.post("/api/tables/{table}/start", response_model=models.Stored)
async def start_game(visit: Visitor) -> Response:
    return await visit.act(playing.start)


@router.get("/api/tables/{table}", response_model=models.Position)
async def get_position(visit: Visitor) -> Response:
    return json_response(views.position(visit.table, visit.person))


@router.post("/api/tables/{table}/moves", response_model=models.Stored)
async def make_move(visit: Visitor, body: models.NewMove) -> Response:
    return await visit.act(playing.move, body.turn, body.move)


@router.get("/api/tables/{table}/record", response_model=models.GameRecord)
async def get_record(services: Served, table: AnyTable, game: GameNumber = None) -> Response:
    number = routes.finished_number(table.ledger.setup, game)
    record = (await stored_game(services, table, number)).record
    name = f"{record['game']}-{table.ledger.setup.code}-{number}.json"
    return Response(
        dump_record(record),
        media_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@router.head("/health", include_in_schema=False)
@router.get("/health")
async def health(services: Served) -> dict[str, str]:
    await services.hub.store.check()
    return {"status": "ok"}


async def stored_game(services: Services, table: Table, number: int) -> FinishedGame:
    changes = await services.hub.store.game(table.id, number)
    try:
        return finished_game(changes)
    except (ValueError, LookupError) as error:
        raise damaged(table.id, error) from None
