"""The page's routes for changing a table."""

from fastapi import APIRouter, Request, Response

from bluffhouse.server.api import models
from bluffhouse.server.api.services import (
    COSTLY,
    AnyTable,
    Served,
    Visitor,
    address,
    json_response,
)
from bluffhouse.table import hosts, playing, requests, routes, seating, talk
from bluffhouse.table.tokens import digest

router = APIRouter(prefix="/api/tables/{table}", tags=["page"])


@router.patch("")
async def change_table(visit: Visitor, body: models.TableChange) -> Response:
    await routes.change(visit.table, visit.caller, body.model_dump(exclude_unset=True))
    return visit.done()


@router.put("/seats/{seat}/bot")
async def seat_bot(visit: Visitor, seat: int, body: models.BotChoice | None = None) -> Response:
    await routes.seat_bot(visit.table, visit.caller, seat, body.level if body else None)
    return visit.done()


@router.delete("/seats/{seat}")
async def empty_seat(services: Served, visit: Visitor, seat: int, lock: bool = False) -> Response:
    await routes.empty_seat(visit.table, visit.caller, seat, lock)
    await services.clubs.follow_seats(visit.table)
    return visit.done()


@router.put("/name")
async def rename(visit: Visitor, body: models.Named) -> Response:
    return await visit.act(seating.rename, body.name)


@router.put("/token")
async def sign_out_others(services: Served, visit: Visitor, body: models.NewToken) -> Response:
    if club := visit.table.ledger.setup.club:  # the club must not deal to the old token again
        await services.clubs.sign_out_others(club, visit.table, visit.caller, digest(body.token))
        return visit.done()
    return await visit.act(seating.sign_out_others, digest(body.token))


@router.post("/say")
async def say(services: Served, visit: Visitor, body: models.Talk) -> Response:
    services.limits.talk.spend(f"{visit.table.id} {visit.person}")
    return await visit.act(talk.say, body.text, body.phrase)


@router.put("/host")
async def change_host(visit: Visitor, body: models.SeatGrant) -> Response:
    return await visit.act(hosts.hand_over, body.seat)


@router.post("/pause")
async def pause(visit: Visitor) -> Response:
    return await visit.act(playing.pause, True)


@router.post("/resume")
async def resume(visit: Visitor) -> Response:
    return await visit.act(playing.pause, False)


@router.post("/requests", dependencies=COSTLY)
async def ask_for_seat(request: Request, table: AnyTable, body: models.SeatRequest) -> Response:
    return json_response(
        await routes.ask(table, body.name, body.seat, body.token, body.earlier, address(request))
    )


@router.post("/requests/{request}")
async def give_seat(visit: Visitor, request: int, body: models.SeatGrant) -> Response:
    return await visit.act(requests.give_seat, request, body.seat)


@router.delete("/requests/{request}")
async def close_request(visit: Visitor, request: int) -> Response:
    await routes.close_request(visit.table, visit.caller, request)
    return visit.done()


@router.post("/reclaim")
async def take_back(visit: Visitor) -> Response:
    return await visit.act(seating.take_back)


@router.post("/skip", dependencies=COSTLY)
async def skip_to_result(visit: Visitor) -> Response:
    return await visit.act(playing.skip)


@router.post("/end", dependencies=COSTLY)
async def end_game(visit: Visitor) -> Response:
    return await visit.act(playing.end)


@router.post("/next")
async def next_game(visit: Visitor, body: models.NextGame | None = None) -> Response:
    return await visit.act(playing.next_game, bool(body and body.start))


@router.post("/hint", dependencies=COSTLY)
async def hint(services: Served, visit: Visitor) -> Response:
    view, turn = await visit.table.act(visit.caller, playing.hint)
    advice = await services.offload.hint(visit.table.ledger.setup.game, view)
    return json_response(advice | {"turn": turn})
