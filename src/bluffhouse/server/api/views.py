"""What one person is told about a table. Secrets come only from `Match.view` for their own seat."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from bluffhouse.server.store.schema import Change
from bluffhouse.server.tables.ledger import read_setup
from bluffhouse.server.tables.seating import takeable
from bluffhouse.server.tables.table import Table


@cache
def _facts() -> Callable[[str, Any], dict[str, Any]]:
    try:
        from bluffhouse.coach import facts
    except ImportError:
        return lambda game, view: {}

    return facts


def position(table: Table, seat: int | None) -> dict[str, Any]:
    ledger = table.ledger
    setup, match, deadline = ledger.setup, ledger.match, table.deadline()
    view = match.view(seat) if match else None
    return {
        "version": ledger.version,
        "finished": setup.status == "finished",
        "view": match.game.present(view) if match else None,
        "legal": [*map(str, view.legal)] if view else (),
        "turn": ledger.turn,
        "waiting": view.to_move if view else (),
        "clock": None if deadline is None else round(max(deadline - time.time(), 0), 1),
        "skippable": ledger.only_bots_left,
        "coach": _facts()(setup.game, view) if view and setup.coached else None,
    }


def describe(table: Table, person: int | None) -> dict[str, Any]:
    setup, gone = table.ledger.setup, table.gone()
    you = setup.person(person)
    return {
        "id": table.id,
        "code": setup.code,
        "status": setup.status,
        "number": setup.number,
        "game": setup.game,
        "players": len(setup.seats),
        "options": setup.options,
        "clock": setup.clock,
        "coach": setup.coached,
        "guided": setup.guided,
        "level": setup.level,
        "paused": setup.paused,
        "host": setup.seat_of(setup.host),
        "seats": [
            seat
            and {
                "name": seat.name,
                "bot": seat.bot,
                "person": seat.person is not None,
                "online": seat.person is None or table.presence.online(seat.person),
                "takeable": takeable(seat, gone),
                "wins": (setup.person(seat.person) or seat).wins,
            }
            for seat in setup.seats
        ],
        "requests": [
            {"id": asker.id, "name": asker.name, "seat": asker.wants}
            for asker in setup.people
            if asker.asking
        ],
        "games": setup.results,
        "you": you
        and {
            "id": you.id,
            "name": you.name,
            "seat": setup.seat_of(you.id),
            "host": you.id == setup.host,
            "asking": you.asking,
            "reclaim": _reclaimable(table, you.id, you.reclaim),
        },
    }


def _reclaimable(table: Table, person: int, given_away: int | None) -> int | None:
    setup = table.ledger.setup
    seat = setup.seat_of(person)
    return seat if seat in setup.bots() else given_away


def summary(last: Change, token: str | None) -> dict[str, Any]:
    """A line for the home page, from a table's last change."""
    setup = read_setup(last.setup or "")
    person = setup.holder(token) if token else None
    seat = setup.seat_of(person.id) if person else None
    return {
        "table": last.table_id,
        "code": setup.code,
        "game": setup.game,
        "status": setup.status,
        "number": setup.number,
        "names": [held and held.name for held in setup.seats],
        "seat": seat,
        "winner": setup.results[-1].winner if setup.status == "finished" else None,
        "your_turn": not setup.paused and seat in msgspec.json.decode(last.waiting),
        "updated": last.at,
    }
