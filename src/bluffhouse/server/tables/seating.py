"""Actions that change who sits where."""

from collections.abc import Callable, Container

from bluffhouse.bots import bot_names
from bluffhouse.core.names import clean_name, name_key
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables import hosts
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.setup import Person, Seat, Setup, digest

MOST_PEOPLE = 40


def takeable(seat: Seat | None, gone: Container[int]) -> bool:
    return seat is None or seat.person is None or seat.person in gone


def bot_seat(setup: Setup, level: str) -> Seat:
    taken, names = set(map(name_key, setup.names_in_use())), bot_names(setup.language)
    spare = (f"{name} {number}" for number in range(2, MOST_PEOPLE) for name in names)
    return Seat(next(name for name in (*names, *spare) if name_key(name) not in taken), bot=level)


def join(draft: Draft, name: str, token: str) -> None:
    """Take an empty seat, or failing that a bot's."""
    draft.only_when("lobby")
    setup = draft.edit()
    if setup.locked:
        raise Refusal(409, "server.locked")
    empty = [index for index, seat in enumerate(setup.seats) if seat is None]
    bots = [index for index, seat in enumerate(setup.seats) if seat and seat.person is None]
    if not empty and not bots:
        raise Refusal(409, "server.table-full", seats=len(setup.seats))
    index = empty[0] if empty else bots[-1]
    _vacate(setup, index)
    person = admit(setup, clean_name(name, setup.names_in_use()), digest(token))
    sit(draft, person, index)
    draft.tell("joined", name=person.name)


def admit(setup: Setup, name: str, token_digest: str) -> Person:
    """Make a token known at the table, with no seat yet."""
    if len(setup.people) >= MOST_PEOPLE:
        idle = (p for p in setup.people if not p.asking and setup.seat_of(p.id) is None)
        setup.people.remove(min(idle, key=lambda person: person.reclaim is not None))
    person = Person(setup.next_id, token_digest, name)
    setup.next_id += 1
    setup.people.append(person)
    return person


def sit(draft: Draft, person: Person, index: int) -> Seat:
    setup = draft.edit()
    seat = setup.seats[index] = Seat(person.name, person.id)
    person.asking, person.origin = False, None
    person.wants = person.reclaim = person.seen_by = None
    if setup.status != "lobby":
        setup.reseated = draft.version
    if setup.host is None:
        setup.host = person.id
    elif setup.seat_of(setup.host) is None:
        hosts.appoint(draft, person.id)
    return seat


def rename(draft: Draft, name: str) -> None:
    setup = draft.edit()
    person = draft.person()
    index = setup.seat_of(person.id)
    place = next((i for i in (index, person.wants, person.reclaim) if i is not None), None)
    old, person.name = person.name, clean_name(name, setup.names_in_use(but=place))
    if index is None or not (seat := setup.seats[index]) or old == person.name:
        return
    seat.name = person.name
    setup.add_wins(person.name, setup.wins.pop(name_key(old), 0))
    for other in setup.people:
        if other.reclaim == index and name_key(other.name) == name_key(old):
            other.name = person.name  # the same player, in an earlier browser
    draft.tell("renamed", old=old, name=person.name)


def seat_bot(draft: Draft, index: int, level: str, gone: Container[int]) -> None:
    setup = draft.edit()
    own = setup.seat_of(draft.actor) == index and setup.status != "lobby"
    if not own:
        draft.host_only()
    seat = seat_at(setup, index)
    if seat is None:
        setup.seats[index] = bot_seat(setup, level)
    elif own or takeable(seat, gone):
        if seat.person and not seat.bot:
            draft.tell("stand-in", name=seat.name)
        seat.bot, seat.resting = level, own or seat.resting
    else:
        raise Refusal(409, "server.seat-in-use", name=seat.name)


def take_back(draft: Draft) -> None:
    """Send away the bot that stands in for the actor, if there is one."""
    index = draft.setup.playing_seat(draft.actor)
    if index is not None and (seat := draft.setup.seats[index]) and seat.bot:
        draft.edit().seats[index] = Seat(seat.name, seat.person)
        draft.tell("back", name=seat.name)


def reconnect(draft: Draft) -> None:
    """Connecting sends a stand-in away, unless the player asked for it."""
    if not any(seat and seat.person == draft.actor and seat.resting for seat in draft.setup.seats):
        take_back(draft)


def empty_seat(draft: Draft, index: int, online: Callable[[int], bool]) -> None:
    """Leave, or as host remove somebody. Once the game has started, a bot keeps the seat."""
    setup = draft.edit()
    own = setup.seat_of(draft.actor) == index
    if not own:
        draft.host_only()
    seat = seat_at(setup, index)
    if seat is None:
        return
    if person := setup.person(seat.person):
        if not own and person.id == setup.absent_host:
            raise Refusal(403, "server.absent-host", name=person.name)
        setup.people.remove(person)
        draft.tell("left" if own else "removed", name=person.name)
    if setup.status == "lobby":
        _vacate(setup, index)
    else:
        setup.seats[index] = Seat(seat.name, bot=seat.bot or setup.level)
    if person:
        hosts.after_leaving(draft, person.id, online)


def resize(draft: Draft, players: int) -> None:
    """Add empty seats, or drop empty ones and then bots', from the end."""
    setup = draft.edit()
    seats = setup.seats
    people = len(setup.seated())
    if people > players:
        raise Refusal(409, "server.too-many-people", people=people, seats=players)
    by_claim = sorted(
        range(len(seats)), key=lambda i: 2 if (seat := seats[i]) is None else not seat.person
    )
    kept = sorted(by_claim[:players])
    moved: dict[int | None, int] = {old: new for new, old in enumerate(kept)}
    setup.seats = [seats[index] for index in kept] + [None] * (players - len(kept))
    for person in setup.people:
        person.wants, person.reclaim = moved.get(person.wants), moved.get(person.reclaim)


def seat_at(setup: Setup, index: int) -> Seat | None:
    if not 0 <= index < len(setup.seats):
        raise Refusal(404, "core.no-such-seat", seat=str(index), last=len(setup.seats) - 1)
    return setup.seats[index]


def _vacate(setup: Setup, index: int) -> None:
    setup.seats[index] = None
    for person in setup.people:
        if person.reclaim == index and person.id != setup.absent_host:
            person.reclaim = None
