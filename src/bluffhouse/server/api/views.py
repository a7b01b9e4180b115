"""What one person is told about a table. Secrets come only from the game's view for their seat."""

from functools import lru_cache

import msgspec

from bluffhouse.coach import facts
from bluffhouse.core.game import Move
from bluffhouse.core.messages import Event, History, seen_by
from bluffhouse.core.names import name_key
from bluffhouse.server.api import messages
from bluffhouse.server.store.schema import Change
from bluffhouse.server.tables.ledger import Ledger, read_setup
from bluffhouse.server.tables.seating import takeable
from bluffhouse.server.tables.setup import Person, Seat, Setup
from bluffhouse.server.tables.table import BroadcastState, Table

NO_HISTORY = History()


@lru_cache(4096)
def _spelt(game: str, moves: tuple[Move, ...]) -> list[str]:
    """The same hundred bids are offered again and again. Two games may spell a move differently."""
    return [*map(str, moves)]


def state(
    ledger: Ledger, moment: BroadcastState, seat: int | None, events: list[Event]
) -> messages.State:
    match = ledger.match
    if match is None:
        return messages.State(
            ledger.version, False, None, [], moment.turn, (), None, False, [], None, events
        )
    game = match.game
    # Only the coach reads the history: clients get theirs as events.
    view = match.view(seat) if moment.coached else game.view(match.state, seat, NO_HISTORY)
    return messages.State(
        ledger.version,
        view.winner is not None,
        game.present(view),
        _spelt(game.name, view.legal),
        moment.turn,
        view.to_move,
        moment.clock,
        moment.skippable,
        moment.out,
        facts(game.name, view) if moment.coached else None,
        seen_by(seat, events),
    )


def position(table: Table, person: int | None) -> messages.TablePosition:
    now = state(table.ledger, table.moment(), table.ledger.setup.playing_seat(person), [])
    shared = {field: getattr(now, field) for field in messages.Position.__struct_fields__}
    return messages.TablePosition(**shared, table=describe(table, person))


def describe(table: Table, person: int | None) -> messages.Table:
    setup, gone = table.ledger.setup, table.gone()
    you = setup.person(person)
    return messages.Table(
        id=table.id,
        code=setup.code,
        status=setup.status,
        number=setup.number,
        game=setup.game,
        players=len(setup.seats),
        options=setup.options,
        clock=setup.clock,
        coach=setup.coached,
        guided=setup.guided,
        level=setup.level,
        paused=setup.paused,
        locked=setup.locked,
        chat=setup.chat,
        club=setup.club,
        host=setup.seat_of(setup.host),
        seats=[_seat(table, seat, gone) if seat else None for seat in setup.seats],
        requests=[
            messages.SeatRequest(id=asker.id, name=asker.name, seat=asker.wants)
            for asker in setup.people
            if asker.asking
        ],
        games=setup.results,
        you=_you(setup, you) if you else None,
    )


def _seat(table: Table, seat: Seat, gone: set[int]) -> messages.Seat:
    return messages.Seat(
        id=seat.person,
        name=seat.name,
        bot=seat.bot,
        person=seat.person is not None,
        online=seat.person is None or table.presence.online(seat.person),
        takeable=takeable(seat, gone),
        wins=table.ledger.setup.wins.get(name_key(seat.name), 0),
        next_round=seat.from_round is not None,
    )


def _you(setup: Setup, you: Person) -> messages.You:
    playing = setup.playing_seat(you.id)
    return messages.You(
        id=you.id,
        name=you.name,
        seat=setup.seat_of(you.id),
        host=you.id == setup.host,
        asking=you.asking,
        reclaim=playing if playing in setup.bots() else you.reclaim,
        seen_by=you.seen_by,
    )


def summary(last: Change, token: str | None) -> messages.Summary:
    """A line for the home page, from a table's last change."""
    setup = read_setup(last.setup or "")
    person = setup.holder(token) if token else None
    seat = setup.seat_of(person.id) if person else None
    result = setup.results[-1] if setup.status == "finished" else None
    waiting = set(msgspec.json.decode(last.waiting)) - setup.bots().keys()
    return messages.Summary(
        table=last.table_id,
        code=setup.code,
        game=setup.game,
        status=setup.status,
        number=setup.number,
        names=[held.name if held else None for held in setup.seats],
        seat=seat,
        winner=result.winner if result and result.counted else None,
        your_turn=not setup.paused and seat in waiting,
        updated=last.at,
    )
