"""The routes that keep working in every release."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from bluffhouse.core.errors import excerpt
from bluffhouse.core.records import Record, dump_record
from bluffhouse.core.registry import load_game
from bluffhouse.server.api import models, views
from bluffhouse.server.api.services import (
    AnyTable,
    Served,
    Services,
    Visitor,
    address,
    json_response,
    language,
)
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables import playing, seating
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.ledger import finished_record
from bluffhouse.server.tables.setup import new_token
from bluffhouse.server.tables.table import Table, damaged

router = APIRouter(tags=["public"])

GameNumber = Annotated[int | None, Query(description="An earlier game at this table, from 1.")]


@router.post("/api/tables", response_model=models.Created)
async def create_table(request: Request, services: Served, body: models.NewTable) -> Response:
    services.check_passphrase(request, body.passphrase)
    game, token = load_game(body.game), new_token()
    wanted = body.model_dump(exclude_unset=True)
    wanted.setdefault("level", "easy" if body.guided else "normal")

    def furnish(draft: Draft) -> None:
        draft.edit().language = language(request)
        seating.join(draft, body.name, token)
        draft.actor = draft.setup.host
        playing.configure(draft, wanted, services.hub.bots)
        if body.start:
            playing.start(draft)
        services.limits.tables.spend(address(request))

    table = await services.hub.create(game.name, game.default_players, furnish)
    return json_response({"table": table.id, "seat": 0, "token": token})


@router.post("/api/tables/{table}/seats", response_model=models.Joined)
async def take_seat(table: AnyTable, body: models.Named) -> Response:
    token = new_token()
    await table.change(lambda draft: seating.join(draft, body.name, token))
    seat = table.ledger.setup.seat_of(table.identify(token))
    return json_response({"seat": seat, "token": token})


@router.post("/api/tables/{table}/start", response_model=models.Stored)
async def start_game(visit: Visitor) -> Response:
    return await visit.act(playing.start)


@router.get("/api/tables/{table}", response_model=models.Position)
async def get_position(visit: Visitor) -> Response:
    return json_response(views.position(visit.table, visit.person))


@router.post("/api/tables/{table}/moves", response_model=models.Stored)
async def make_move(visit: Visitor, body: models.NewMove) -> Response:
    return await visit.act(lambda draft: playing.move(draft, body.turn, body.move))


@router.get("/api/tables/{table}/record", response_model=models.GameRecord)
async def get_record(services: Served, table: AnyTable, game: GameNumber = None) -> Response:
    number = finished_game(table, game)
    record = await stored_record(services, table, number)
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


def finished_game(table: Table, number: int | None) -> int:
    """The number of a game at this table. One that is not over is nobody's to see."""
    setup = table.ledger.setup
    number = setup.number if number is None else number
    if not 1 <= number <= setup.number:
        raise Refusal(404, "server.no-game", number=excerpt(number))
    if number == setup.number and setup.status != "finished":
        raise Refusal(409, "server.not-over")
    return number


async def stored_record(services: Services, table: Table, number: int) -> Record:
    changes = await services.hub.store.game(table.id, number)
    try:
        return finished_record(changes)
    except ValueError as error:
        raise damaged(table.id, error) from None
