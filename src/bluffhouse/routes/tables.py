"""The page's routes for listing and changing tables."""

from contextlib import suppress
from typing import Any

from bluffhouse.routes import bodies, jobs
from bluffhouse.routes.bodies import Stored
from bluffhouse.routes.call import Call, Visit
from bluffhouse.routes.declaring import Routes
from bluffhouse.table import hosts, operations, playing, requests, seating, talk, views
from bluffhouse.table.messages import Summary
from bluffhouse.table.table import Table
from bluffhouse.table.tokens import TABLE_ID

routes = Routes()


@routes("POST", "/summaries", costly=True)
async def summarise_tables(call: Call, body: bodies.Tickets) -> dict[str, list[Summary]]:
    tickets = [ticket for ticket in body["tables"] if TABLE_ID.fullmatch(ticket["table"])]
    found = await call.archive.latest([ticket["table"] for ticket in tickets])
    latest = {change.table_id: change for change in found}
    summaries = []
    for ticket in tickets:
        with suppress(LookupError, ValueError):  # deleted or damaged
            summaries.append(views.summary(latest[ticket["table"]], ticket.get("tokens", [])))
    return {"tables": summaries}


@routes("PATCH", "/tables/{table}")
async def change_table(visit: Visit, body: bodies.TableChange) -> Stored:
    await operations.change(visit.table, visit.caller, body)
    return visit.done()


@routes("PUT", "/tables/{table}/seats/{seat}/bot")
async def seat_bot(visit: Visit, seat: int, body: bodies.BotChoice | None = None) -> Stored:
    await operations.seat_bot(visit.table, visit.caller, seat, body.get("level") if body else None)
    return visit.done()


@routes("DELETE", "/tables/{table}/seats/{seat}")
async def empty_seat(call: Call, visit: Visit, seat: int, lock: bool = False) -> Stored:
    await operations.empty_seat(visit.table, visit.caller, seat, lock)
    await call.seats_changed(visit.table)
    return visit.done()


@routes("PUT", "/tables/{table}/name")
async def rename(visit: Visit, body: bodies.Named) -> Stored:
    return await visit.act(seating.rename, body["name"])


@routes("POST", "/tables/{table}/say")
async def say(call: Call, visit: Visit, body: bodies.Talk) -> Stored:
    call.limit_talk(visit)
    return await visit.act(talk.say, body.get("text"), body.get("phrase"))


@routes("PUT", "/tables/{table}/host")
async def change_host(visit: Visit, body: bodies.SeatGrant) -> Stored:
    return await visit.act(hosts.hand_over, body["seat"])


@routes("POST", "/tables/{table}/pause")
async def pause(visit: Visit) -> Stored:
    return await visit.act(playing.pause, True)


@routes("POST", "/tables/{table}/resume")
async def resume(visit: Visit) -> Stored:
    return await visit.act(playing.pause, False)


@routes("POST", "/tables/{table}/requests", costly=True)
async def ask_for_seat(call: Call, table: Table, body: bodies.SeatRequest) -> dict[str, Any]:
    tokens = body.get("token"), body.get("earlier")
    return await operations.ask(table, body["name"], body.get("seat"), *tokens, call.address)


@routes("POST", "/tables/{table}/requests/{asker}")
async def give_seat(visit: Visit, asker: int, body: bodies.SeatGrant) -> Stored:
    return await visit.act(requests.give_seat, asker, body["seat"])


@routes("DELETE", "/tables/{table}/requests/{asker}")
async def close_request(visit: Visit, asker: int) -> Stored:
    await operations.close_request(visit.table, visit.caller, asker)
    return visit.done()


@routes("POST", "/tables/{table}/reclaim")
async def take_back(visit: Visit) -> Stored:
    return await visit.act(seating.take_back)


@routes("POST", "/tables/{table}/skip", costly=True)
async def skip_to_result(visit: Visit) -> Stored:
    return await visit.act(playing.skip)


@routes("POST", "/tables/{table}/end", costly=True)
async def end_game(visit: Visit) -> Stored:
    return await visit.act(playing.end)


@routes("POST", "/tables/{table}/next")
async def next_game(visit: Visit, body: bodies.NextGame | None = None) -> Stored:
    return await visit.act(playing.next_game, bool(body and body.get("start")))


@routes("POST", "/tables/{table}/hint", costly=True)
async def hint(call: Call, visit: Visit) -> dict[str, Any]:
    view, turn = await visit.table.act(visit.caller, playing.hint)
    game = visit.table.ledger.setup.game
    return await call.ask_expert(game, jobs.hint, game, view) | {"turn": turn}
