"""The page's routes for changing a table."""

from fastapi import APIRouter, Request, Response

from bluffhouse.server.api import models
from bluffhouse.server.api.services import (
    HEAVY,
    HINT,
    AnyTable,
    Served,
    Visitor,
    address,
    json_response,
)
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables import handover, hosts, playing, seating, talk
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.setup import new_token

router = APIRouter(prefix="/api/tables/{table}", tags=["page"])


@router.patch("")
async def change_table(services: Served, visit: Visitor, body: models.TableChange) -> Response:
    wanted = body.model_dump(exclude_unset=True)
    return await visit.act(lambda draft: playing.configure(draft, wanted, services.hub.bots))


@router.put("/seats/{seat}/bot")
async def seat_bot(
    services: Served, visit: Visitor, seat: int, body: models.BotChoice | None = None
) -> Response:
    def act(draft: Draft) -> None:
        level = draft.setup.level
        if body and body.level is not None:
            level = services.hub.bots.check(draft.setup.game, body.level)
        seating.seat_bot(draft, seat, level, visit.table.gone())

    return await visit.act(act)


@router.delete("/seats/{seat}")
async def empty_seat(visit: Visitor, seat: int) -> Response:
    return await visit.act(
        lambda draft: seating.empty_seat(draft, seat, visit.table.presence.online)
    )


@router.put("/name")
async def rename(visit: Visitor, body: models.Named) -> Response:
    return await visit.act(lambda draft: seating.rename(draft, body.name))


@router.post("/say")
async def say(services: Served, visit: Visitor, body: models.Talk) -> Response:
    services.limits.talk.spend(f"{visit.table.id} {visit.known()}")
    return await visit.act(lambda draft: talk.say(draft, body.text, body.phrase))


@router.put("/host")
async def change_host(visit: Visitor, body: models.SeatGrant) -> Response:
    return await visit.act(lambda draft: hosts.hand_to(draft, body.seat, visit.table.gone()))


@router.post("/pause")
async def pause(visit: Visitor) -> Response:
    return await visit.act(lambda draft: playing.pause(draft, True))


@router.post("/resume")
async def resume(visit: Visitor) -> Response:
    return await visit.act(lambda draft: playing.pause(draft, False))


@router.post("/requests", dependencies=HEAVY)
async def ask_for_seat(request: Request, table: AnyTable, body: models.SeatRequest) -> Response:
    token = new_token()
    await table.change(
        lambda draft: handover.ask(draft, body.name, body.seat, token, address(request))
    )
    return json_response({"id": table.identify(token), "token": token})


@router.post("/requests/{request}")
async def grant_seat(visit: Visitor, request: int, body: models.SeatGrant) -> Response:
    return await visit.act(
        lambda draft: handover.grant(draft, request, body.seat, visit.table.gone())
    )


@router.delete("/requests/{request}")
async def dismiss_request(visit: Visitor, request: int) -> Response:
    return await visit.act(lambda draft: handover.dismiss(draft, request))


@router.post("/reclaim")
async def reclaim_seat(visit: Visitor) -> Response:
    return await visit.act(handover.reclaim)


@router.post("/skip", dependencies=HEAVY)
async def skip_to_result(services: Served, visit: Visitor) -> Response:
    return await visit.act(lambda draft: playing.skip(draft, services.hub.bots))


@router.post("/end", dependencies=HEAVY)
async def end_game(services: Served, visit: Visitor) -> Response:
    return await visit.act(lambda draft: playing.end(draft, services.hub.bots))


@router.post("/next")
async def next_game(visit: Visitor, body: models.NextGame | None = None) -> Response:
    return await visit.act(lambda draft: playing.next_game(draft, bool(body and body.start)))


@router.post("/hint", dependencies=HINT)
async def hint(services: Served, visit: Visitor) -> Response:
    ledger = visit.table.ledger
    seat, match, turn = Draft(ledger, visit.known()).playing_seat(), ledger.match, ledger.turn
    if not ledger.setup.coached:
        raise Refusal(409, "server.no-coach")
    if match is None or not match.legal(seat):
        raise Refusal(409, "server.nothing-to-hint")
    advice = await services.offload.hint(ledger.setup.game, match.view(seat))
    return json_response(advice | {"turn": turn})
