"""The page's routes for puzzles."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response

from bluffhouse.core.registry import load_spec
from bluffhouse.server.api.public import GameNumber, stored_game
from bluffhouse.server.api.replays import zipped_answer
from bluffhouse.server.api.services import COSTLY, AnyTable, Served
from bluffhouse.server.workers import jobs
from bluffhouse.table.errors import Refusal
from bluffhouse.table.routes import finished_number

router = APIRouter(tags=["page"], dependencies=COSTLY)


@router.get("/api/games/{game}/puzzles/{number}")
async def endgame_puzzle(
    request: Request, services: Served, game: str, number: Annotated[int, Path(ge=0, lt=10**9)]
) -> Response:
    if load_spec(game).endgame is None:
        raise Refusal(404, "practice.no-endgames")

    async def load() -> jobs.EndgameNumber:
        return jobs.EndgameNumber(game, number)

    return zipped_answer(request, await services.offload.endgames.get((game, number), load))


@router.get("/api/tables/{table}/puzzle")
async def turning_point_puzzle(
    request: Request,
    services: Served,
    table: AnyTable,
    step: Annotated[
        int, Query(ge=1, description="A turning point's step, as the review gives it.")
    ],
    game: GameNumber = None,
) -> Response:
    number = finished_number(table.ledger.setup, game)

    async def load() -> jobs.PackedRecord:
        record = (await stored_game(services, table, number)).played
        if step > len(record["steps"]):
            raise Refusal(422, "practice.no-turning-point")
        return jobs.pack(record | {"steps": record["steps"][:step]})

    puzzle = await services.offload.turning_points.get((table.id, number, step), load)
    return zipped_answer(request, puzzle)
