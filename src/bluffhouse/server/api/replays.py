"""The page's routes for replaying and reviewing a game."""

import gzip
import io
from collections.abc import AsyncIterator
from hashlib import sha256

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from bluffhouse.server.api.limits import LONGEST_REPLAY
from bluffhouse.server.api.public import GameNumber, stored_game
from bluffhouse.server.api.services import COSTLY, AnyTable, Served, services_of
from bluffhouse.server.workers import jobs
from bluffhouse.server.workers.reports import Reports
from bluffhouse.table.errors import Refusal
from bluffhouse.table.routes import finished_number
from bluffhouse.table.table import Table

router = APIRouter(tags=["page"], dependencies=COSTLY)

UPLOADS = ("/api/replay", "/api/review")
FILE = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}


@router.get("/api/tables/{table}/replay")
async def replay_table(
    request: Request, services: Served, table: AnyTable, game: GameNumber = None
) -> Response:
    return await _of_table(request, services.offload.replays, table, game)


@router.post("/api/replay", openapi_extra=FILE)
async def replay_file(request: Request, services: Served) -> Response:
    return await _of_upload(request, services.offload.replays)


@router.get("/api/tables/{table}/review")
async def review_table(
    request: Request, services: Served, table: AnyTable, game: GameNumber = None
) -> Response:
    return await _of_table(request, services.offload.reviews, table, game)


@router.post("/api/review", openapi_extra=FILE)
async def review_file(request: Request, services: Served) -> Response:
    return await _of_upload(request, services.offload.reviews)


async def _of_table(
    request: Request, reports: Reports[jobs.PackedRecord], table: Table, game: int | None
) -> Response:
    number = finished_number(table.ledger.setup, game)

    async def load() -> jobs.PackedRecord:
        game = await stored_game(services_of(request), table, number)
        return jobs.pack(game.played, game.others_steps)

    return zipped_answer(request, await reports.get((table.id, number), load))


async def _of_upload(request: Request, reports: Reports[jobs.PackedRecord]) -> Response:
    body = await request.body()

    async def load() -> jobs.PackedRecord:
        # Commas are counted first, since millions of tiny values would take much memory to parse.
        if body.count(b",") <= 10 * LONGEST_REPLAY:
            record = await services_of(request).offload.run_short_job(jobs.read_record, body)
            if record.steps <= LONGEST_REPLAY:
                return record
        raise Refusal(413, "server.limit.steps", most=LONGEST_REPLAY)

    return zipped_answer(request, await reports.get(sha256(body).digest(), load))


def zipped_answer(request: Request, zipped: bytes) -> Response:
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(zipped, 200, {"Content-Encoding": "gzip"}, "application/json")

    async def unzipped() -> AsyncIterator[bytes]:
        """In pieces, so that a slow reader holds only one in memory."""
        with gzip.open(io.BytesIO(zipped)) as file:
            while piece := file.read(64 * 1024):
                yield piece

    return StreamingResponse(unzipped(), media_type="application/json")
