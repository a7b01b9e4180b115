"""The page's routes for replaying and reviewing a game."""

import asyncio
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response

from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Playthrough, Step
from bluffhouse.core.records import Record, parse_record
from bluffhouse.core.textfile import decode
from bluffhouse.server.api.limits import LONGEST_REPLAY
from bluffhouse.server.api.public import GameNumber, stored_record
from bluffhouse.server.api.services import HEAVY, AnyTable, Served, json_response
from bluffhouse.server.errors import Refusal

router = APIRouter(tags=["page"], dependencies=HEAVY)

UPLOADS = ("/api/replay", "/api/review")
FILE = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}}}}


@router.get("/api/tables/{table}/replay")
async def replay_table(services: Served, table: AnyTable, game: GameNumber = None) -> Response:
    return json_response(await replay(await stored_record(services, table, game)))


@router.post("/api/replay", openapi_extra=FILE)
async def replay_file(request: Request) -> Response:
    return json_response(await replay(await _uploaded(request)))


@router.get("/api/tables/{table}/review")
async def review_table(services: Served, table: AnyTable, game: GameNumber = None) -> Response:
    review = await services.coach.review(await stored_record(services, table, game))
    return Response(review, media_type="application/json")


@router.post("/api/review", openapi_extra=FILE)
async def review_file(request: Request, services: Served) -> Response:
    review = await services.coach.review(await _uploaded(request))
    return Response(review, media_type="application/json")


async def _uploaded(request: Request) -> Record:
    record = parse_record(decode(await request.body()))
    if len(record["steps"]) > LONGEST_REPLAY:
        raise Refusal(413, "server.limit.steps", most=LONGEST_REPLAY)
    # JSON can spell half of a surrogate pair, which no answer could hold.
    record["players"] = [name.encode("utf-8", "replace").decode() for name in record["players"]]
    Playthrough.before(record)
    return record


async def replay(record: Record) -> dict[str, Any]:
    """A frame for the opening position, and one after each move and the chance that follows."""
    played = Playthrough.before(record)
    game = played.game
    frames: list[msgspec.Raw] = []
    move: Step | None = None
    events: list[Event] = []

    def add_frame() -> None:
        frame = {
            "step": len(played.steps),
            "seat": move and move.seat,
            "move": move and str(move.move),
            "view": game.present(game.open_view(played.state)),
            "events": events,
            "scores": played.scores,
            "waiting": played.to_move,
        }
        frames.append(msgspec.Raw(msgspec.json.encode(frame)))

    for step in played.follow(record["steps"]):
        if step.seat is not None:
            move = step
        events += step.events
        if played.to_move or played.finished:
            add_frame()
            move, events = None, []
            await asyncio.sleep(0)  # live tables go first
    if not (played.to_move or played.finished):
        add_frame()
    return {
        "game": game.name,
        "names": played.names,
        "options": played.options,
        "finished": played.finished,
        "winner": played.winner,
        "frames": frames,
    }
