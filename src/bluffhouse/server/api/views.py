"""What one person is told about a table. Secrets come only from the game's view for their seat."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from bluffhouse.coach import facts
from bluffhouse.core.messages import Event, History
from bluffhouse.core.names import name_key
from bluffhouse.server.store.schema import Change
from bluffhouse.server.tables.ledger import Ledger, read_setup
from bluffhouse.server.tables.seating import takeable
from bluffhouse.server.tables.table import BroadcastState, Table

NO_HISTORY = History()
_spelling = lru_cache(4096, typed=True)(str)  # the same hundred bids are offered again and again


class Position(Struct, omit_defaults=True, gc=False):
    version: int
    finished: bool
    view: dict[str, Any] | None
    legal: list[str]
    turn: int
    waiting: tuple[int, ...]
    clock: float | None
    skippable: bool
    out: list[int]
    coach: dict[str, Any] | None
    table: dict[str, Any] | None = None
    # Only on the socket:
    type: str | None = None
    events: list[Event] | None = None
    reset: bool = False
    ack: int | None = None
    more: bool = False  # the history goes on in the next message


def position(ledger: Ledger, moment: BroadcastState, seat: int | None) -> Position:
    match = ledger.match
    if match is None:
        return Position(ledger.version, False, None, [], moment.turn, (), None, False, [], None)
    game = match.game
    # Only the coach reads the history: clients get theirs as events.
    view = match.view(seat) if moment.coached else game.view(match.state, seat, NO_HISTORY)
    return Position(
        ledger.version,
        view.winner is not None,
        game.present(view),
        [*map(_spelling, view.legal)],
        moment.turn,
        view.to_move,
        moment.clock,
        moment.skippable,
        moment.out,
        facts(game.name, view) if moment.coached else None,
    )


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
        "locked": setup.locked,
        "chat": setup.chat,
        "host": setup.seat_of(setup.host),
        "seats": [
            seat
            and {
                "id": seat.person,
                "name": seat.name,
                "bot": seat.bot,
                "person": seat.person is not None,
                "online": seat.person is None or table.presence.online(seat.person),
                "takeable": takeable(seat, gone),
                "wins": setup.wins.get(name_key(seat.name), 0),
                "next_round": seat.from_round is not None,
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
            "seen_by": you.seen_by,
        },
    }


def _reclaimable(table: Table, person: int, given_away: int | None) -> int | None:
    setup = table.ledger.setup
    seat = setup.playing_seat(person)
    return seat if seat in setup.bots() else given_away


def summary(last: Change, token: str | None) -> dict[str, Any]:
    """A line for the home page, from a table's last change."""
    setup = read_setup(last.setup or "")
    person = setup.holder(token) if token else None
    seat = setup.seat_of(person.id) if person else None
    result = setup.results[-1] if setup.status == "finished" else None
    waiting = set(msgspec.json.decode(last.waiting)) - setup.bots().keys()
    return {
        "table": last.table_id,
        "code": setup.code,
        "game": setup.game,
        "status": setup.status,
        "number": setup.number,
        "names": [held and held.name for held in setup.seats],
        "seat": seat,
        "winner": result.winner if result and result.counted else None,
        "your_turn": not setup.paused and seat in waiting,
        "updated": last.at,
    }
