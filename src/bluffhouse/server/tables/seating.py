"""Actions that change who sits where."""

from collections.abc import Container

from bluffhouse.bots import BOT_NAMES
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.names import clean_name
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.setup import Person, Seat, Setup, digest

MOST_REQUESTS = 12
MOST_PEOPLE = 40


def takeable(seat: Seat | None, gone: Container[int]) -> bool:
    return seat is None or seat.person is None or seat.person in gone


def bot_seat(setup: Setup, level: str) -> Seat:
    taken = _names(setup)
    spare = (f"{name} {number}" for number in range(2, MOST_PEOPLE) for name in BOT_NAMES)
    name = next(name for name in (*BOT_NAMES, *spare) if not _alike(name, taken))
    return Seat(name, bot=level)


def join(draft: Draft, name: str, token: str) -> None:
    """Take an empty seat, or failing that a bot's."""
    draft.only_when("lobby")
    setup = draft.edit()
    empty = [index for index, seat in enumerate(setup.seats) if seat is None]
    bots = [index for index, seat in enumerate(setup.seats) if seat and seat.person is None]
    if not empty and not bots:
        raise Refusal(409, "server.table-full", seats=len(setup.seats))
    index = empty[0] if empty else bots[-1]
    _vacate(setup, index)
    person = _admit(setup, clean_name(name, _names(setup)), token)
    _seat(draft, person, index)
    draft.tell("joined", name=person.name)


def rename(draft: Draft, name: str) -> None:
    setup = draft.edit()
    person = draft.person()
    index = setup.seat_of(person.id)
    place = next((i for i in (index, person.wants, person.reclaim) if i is not None), None)
    old, person.name = person.name, clean_name(name, _names(setup, but=place))
    if index is not None and (seat := setup.seats[index]):
        seat.name = person.name
        draft.tell("renamed", old=old, name=person.name)


def seat_bot(draft: Draft, index: int, level: str, gone: Container[int]) -> None:
    setup = draft.edit()
    own = setup.seat_of(draft.actor) == index and setup.status != "lobby"
    if not own:
        draft.host_only()
    seat = _at(setup, index)
    if seat is None:
        setup.seats[index] = bot_seat(setup, level)
    elif own or takeable(seat, gone):
        if seat.person and not seat.bot:
            draft.tell("stand-in", name=seat.name)
        seat.bot = level
    else:
        raise Refusal(409, "server.seat-in-use", name=seat.name)


def empty_seat(draft: Draft, index: int) -> None:
    setup = draft.edit()
    own = setup.seat_of(draft.actor) == index
    if not own:
        draft.host_only()
        draft.only_when("lobby")
    seat = _at(setup, index)
    if seat is None:
        return
    if person := setup.person(seat.person):
        setup.people.remove(person)
        draft.tell("left" if own else "removed", name=person.name)
    if setup.status == "lobby":
        _vacate(setup, index)
    else:
        seat.person, seat.bot = None, seat.bot or setup.level
    if person and person.id == setup.host:
        heirs = [other.person for other in setup.seats if other and other.person]
        pass_host(draft, heirs[0] if heirs else None)


def ask(draft: Draft, name: str, index: int | None, token: str) -> None:
    setup = draft.edit()
    if sum(person.asking for person in setup.people) >= MOST_REQUESTS:
        raise Refusal(429, "server.limit.asking", most=MOST_REQUESTS)
    name = clean_name(name)
    if index is None:
        # One who gives a seated player's name has lost their token, and means that seat.
        index = next((i for i, held in enumerate(setup.names) if _alike(name, [held])), None)
    else:
        _at(setup, index)
    person = _admit(setup, clean_name(name, _names(setup, but=index)), token)
    person.asking, person.wants = True, index


def grant(draft: Draft, request: int, index: int, gone: Container[int]) -> None:
    setup = draft.edit()
    draft.host_only()
    person, seat = _asker(setup, request), _at(setup, index)
    if seat and not takeable(seat, gone):
        raise Refusal(409, "server.seat-in-use", name=seat.name)
    clean_name(person.name, _names(setup, but=index))
    if seat and (absent := setup.person(seat.person)):
        absent.reclaim = index
        if _alike(person.name, [absent.name]):
            person.wins = absent.wins
    _seat(draft, person, index)
    if seat:
        draft.tell("given", name=person.name, old=seat.name)
    else:
        draft.tell("joined", name=person.name)


def dismiss(draft: Draft, request: int) -> None:
    setup = draft.edit()
    if draft.actor != request:
        draft.host_only()
    setup.people.remove(_asker(setup, request))


def reclaim(draft: Draft) -> None:
    """Take a seat back from a latecomer or a bot."""
    index = draft.person().reclaim
    if index is None:
        draft.seat()
        take_back(draft)
        return
    setup = draft.edit()
    person = draft.person()
    for other in setup.people:
        if other.reclaim == index and other.id > person.id:  # they only ever borrowed it
            other.reclaim = None
    _seat(draft, person, index)
    draft.tell("back", name=person.name)


def take_back(draft: Draft) -> None:
    """Send away the bot that stands in for the actor, if there is one."""
    index = draft.setup.seat_of(draft.actor)
    if index is not None and (seat := draft.setup.seats[index]) and seat.bot:
        draft.edit().seats[index] = Seat(seat.name, seat.person)
        draft.tell("back", name=seat.name)


def pass_host(draft: Draft, heir: int | None) -> None:
    setup = draft.edit()
    setup.host = heir
    if person := setup.person(heir):
        draft.tell("host", name=person.name)


def resize(draft: Draft, players: int) -> None:
    """Add empty seats, or drop empty ones and then bots', from the end."""
    setup = draft.edit()
    seats = setup.seats
    people = sum(1 for seat in seats if seat and seat.person)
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


def _at(setup: Setup, index: int) -> Seat | None:
    if not 0 <= index < len(setup.seats):
        raise Refusal(404, "core.no-such-seat", seat=str(index), last=len(setup.seats) - 1)
    return setup.seats[index]


def _asker(setup: Setup, request: int) -> Person:
    person = setup.person(request)
    if person is None or not person.asking:
        raise Refusal(404, "server.no-request")
    return person


def _names(setup: Setup, but: int | None = None) -> list[str]:
    """The names of those who have, or may take back, any seat but that one."""
    seated = [seat.name for index, seat in enumerate(setup.seats) if seat and index != but]
    return seated + [person.name for person in setup.people if person.reclaim not in (None, but)]


def _alike(name: str, others: list[str]) -> bool:
    try:
        clean_name(name, others)
    except BluffhouseError:
        return True
    return False


def _admit(setup: Setup, name: str, token: str) -> Person:
    if len(setup.people) >= MOST_PEOPLE:
        idle = (p for p in setup.people if not p.asking and setup.seat_of(p.id) is None)
        setup.people.remove(min(idle, key=lambda person: person.reclaim is not None))
    person = Person(setup.next_id, digest(token), name)
    setup.next_id += 1
    setup.people.append(person)
    return person


def _seat(draft: Draft, person: Person, index: int) -> None:
    setup = draft.edit()
    setup.seats[index] = Seat(person.name, person.id)
    person.asking, person.wants, person.reclaim = False, None, None
    if setup.status != "lobby":
        setup.reseated = draft.version
    if setup.host is None:
        setup.host = person.id
    elif setup.seat_of(setup.host) is None:
        pass_host(draft, person.id)


def _vacate(setup: Setup, index: int) -> None:
    setup.seats[index] = None
    for person in setup.people:
        if person.reclaim == index:
            person.reclaim = None
