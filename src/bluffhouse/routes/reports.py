"""The page's routes for replays, reviews and puzzles."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated

from msgspec import Meta

from bluffhouse.core.registry import load_spec
from bluffhouse.routes import jobs
from bluffhouse.routes.bodies import GameNumber
from bluffhouse.routes.call import Call, stored_game
from bluffhouse.routes.declaring import Routes
from bluffhouse.table.errors import Refusal
from bluffhouse.table.operations import finished_number
from bluffhouse.table.table import Table

routes = Routes()

LONGEST_REPLAY = 10_000  # steps

Job = Callable[[jobs.PackedRecord], object]
Step = Annotated[int, Meta(ge=1, description="A turning point's step, as the review gives it.")]


@routes("GET", "/tables/{table}/replay", costly=True)
async def replay_table(call: Call, table: Table, game: GameNumber = None) -> object:
    return await _of_table(call, jobs.replay, table, game)


@routes("POST", "/replay", costly=True)
async def replay_file(call: Call, upload: bytes) -> object:
    return await _of_upload(call, jobs.replay, upload)


@routes("GET", "/tables/{table}/review", costly=True)
async def review_table(call: Call, table: Table, game: GameNumber = None) -> object:
    return await _of_table(call, jobs.review, table, game)


@routes("POST", "/review", costly=True)
async def review_file(call: Call, upload: bytes) -> object:
    return await _of_upload(call, jobs.review, upload)


@routes("GET", "/games/{game}/puzzles/{number}", costly=True)
async def drill_puzzle(
    call: Call, game: str, number: Annotated[int, Meta(ge=0, lt=10**9)], theme: str = "endgame"
) -> object:
    if theme not in load_spec(game).themes:
        raise Refusal(404, "practice.no-drill")

    async def load() -> jobs.DrillNumber:
        return jobs.DrillNumber(game, theme, number)

    return await call.report(jobs.drill, (game, theme, number), load)


@routes("GET", "/tables/{table}/puzzle", costly=True)
async def turning_point_puzzle(
    call: Call, table: Table, step: Step, game: GameNumber = None
) -> object:
    number = finished_number(table.ledger.setup, game)

    async def load() -> jobs.PackedRecord:
        record = (await stored_game(call, table, number)).played
        if step > len(record["steps"]):
            raise Refusal(422, "practice.no-turning-point")
        return jobs.pack(record | {"steps": record["steps"][:step]})

    return await call.report(jobs.turning_point, (table.id, number, step), load)


async def _of_table(call: Call, job: Job, table: Table, game: int | None) -> object:
    number = finished_number(table.ledger.setup, game)

    async def load() -> jobs.PackedRecord:
        game = await stored_game(call, table, number)
        return jobs.pack(game.played, game.others_steps)

    return await call.report(job, (table.id, number), load)


async def _of_upload(call: Call, job: Job, upload: bytes) -> object:
    async def load() -> jobs.PackedRecord:
        # Commas are counted first, since millions of tiny values would take much memory to parse.
        if upload.count(b",") <= 10 * LONGEST_REPLAY:
            record = await call.run(jobs.read_record, upload)
            if record.steps <= LONGEST_REPLAY:
                return record
        raise Refusal(413, "server.limit.steps", most=LONGEST_REPLAY)

    return await call.report(job, sha256(upload).digest(), load)
