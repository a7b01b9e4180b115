"""Taking a seat and losing it. A seat has one holder, and nobody else has any claim to it."""

from bluffhouse.bots import bot_names
from bluffhouse.core.messages import Message
from bluffhouse.core.names import clean_name, name_key
from bluffhouse.table import hosts
from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal
from bluffhouse.table.setup import Person, Seat, Setup

MOST_PEOPLE = 40


def bot_seat(setup: Setup, level: str) -> Seat:
    taken, names = set(map(name_key, setup.names)), bot_names(setup.language)
    spare = (f"{name} {number}" for number in range(2, MOST_PEOPLE) for name in names)
    return Seat(next(name for name in (*names, *spare) if name_key(name) not in taken), bot=level)


def admit(setup: Setup, name: str, digest: str | None, earlier: str | None = None) -> Person:
    """Register a token. Somebody who returns with their name and `earlier` token keeps their id."""
    assert digest is not None
    former = setup.token_owner(earlier)
    returns = former and former.parting and name_key(former.name) == name_key(name)
    person = setup.token_owner(digest) or (former if returns else None)
    if person is None:
        if len(setup.people) >= MOST_PEOPLE:
            players = {id for result in setup.results for id in result.players}
            busy = {setup.host, *setup.seated()}
            idle = (it for it in setup.people if not it.request and it.id not in busy)
            setup.people.remove(
                min(idle, key=lambda it: (not setup.why_revoked(it), it.id in players))
            )
        setup.people.append(person := Person(setup.next_id, digest, name))
        person.follows = former.id if former else None
        setup.next_id += 1
    person.digest, person.name, person.request, person.parting = digest, name, None, None
    return person


def sit(draft: Draft, person: Person, index: int) -> None:
    setup = draft.edit()
    setup.seats[index] = Seat(person.name, person.id, since=draft.version)
    person.request = person.parting = None
    setup.host = setup.host or person.id
    setup.solo &= len(setup.seated()) == 1


def join(draft: Draft, name: str, earlier: str | None = None) -> None:
    """Take an empty seat, or failing that a bot's."""
    setup = draft.edit()
    if setup.locked:
        raise Refusal(409, "server.locked")
    empty = [index for index, seat in enumerate(setup.seats) if seat is None]
    bots = [index for index, seat in enumerate(setup.seats) if seat and seat.person is None]
    if not empty and not bots:
        raise Refusal(409, "server.table-full", seats=len(setup.seats))
    index = empty[0] if empty else bots[-1]
    person = admit(setup, clean_name(name, setup.other_names(index)), draft.caller, earlier)
    sit(draft, person, index)
    draft.tell("joined", person)


def rename(draft: Draft, name: str) -> None:
    setup = draft.edit()
    person, (index, seat) = draft.person, draft.own_seat()
    if not setup.chat:  # everybody reads a name, so a new one is a way to talk
        raise Refusal(409, "server.rename.chat-off")
    old = person.name
    seat.name = person.name = clean_name(name, setup.other_names(index))
    if person.name != old:
        draft.tell("renamed", person, old=old)


def sign_out_others(draft: Draft, digest: str) -> None:
    """The caller's seat goes on with a new token, which their other devices do not have."""
    if draft.edit().token_owner(digest):
        raise Refusal(409, "server.token-in-use")
    draft.person.digest = digest


def seat_bot(draft: Draft, index: int, level: str) -> None:
    """Seat a bot, change its level, or have it stand in for somebody who is gone."""
    setup, seat = draft.edit(), draft.seat_at(index)
    if seat is None:
        setup.seats[index] = bot_seat(setup, level)
    elif draft.presence.takeable(seat):
        _stand_in(draft, seat, level)
    else:
        raise Refusal(409, "server.seat-in-use", name=seat.name)


def rest(draft: Draft, level: str) -> None:
    draft.edit()
    _, seat = draft.own_seat()
    seat.resting = True
    _stand_in(draft, seat, level)


def _stand_in(draft: Draft, seat: Seat, level: str) -> None:
    if not seat.bot:
        draft.tell("stand-in", draft.setup.person(seat.person))
    seat.bot = level


def take_back(draft: Draft, even_if_resting: bool = True) -> None:
    """Send away the bot that stands in for the caller, if there is one."""
    index, seat = draft.own_seat()
    if seat.bot and (even_if_resting or not seat.resting):
        draft.edit().seats[index] = Seat(seat.name, seat.person, since=seat.since)
        draft.tell("back", draft.person)


def leave(draft: Draft) -> None:
    _vacate(draft, draft.own_seat()[0], "left")


def remove(draft: Draft, index: int, lock: bool = False) -> None:
    seat = draft.seat_at(index)
    if seat and seat.person and seat.person == draft.setup.host:
        raise Refusal(403, "server.absent-host", name=seat.name)
    _vacate(draft, index, "removed")
    if lock:
        set_lock(draft, True)


def _vacate(draft: Draft, index: int, why: str) -> None:
    """In the lobby the seat is then empty. Later a bot has it, under a name of its own."""
    setup = draft.edit()
    seat = setup.seats[index]
    if setup.status == "lobby":
        setup.seats[index] = None
    if seat and (person := setup.person(seat.person)):
        person.parting = Message(f"server.parted.{why}")
        draft.tell(why, person)
        if setup.status != "lobby":
            setup.seats[index] = bot = bot_seat(setup, seat.bot or setup.level)
            draft.tell("bot-seated", name=bot.name)
        hosts.after_leaving(draft, person.id)


def set_lock(draft: Draft, locked: bool) -> None:
    setup = draft.edit()
    if setup.locked != locked:
        if setup.club and not locked:
            raise Refusal(409, "server.club.never")
        setup.locked = locked
        draft.tell("locked" if locked else "unlocked")
        for person in setup.people:
            if person.request:
                person.request, person.parting = None, Message("server.parted.locked")


def resize(setup: Setup, players: int) -> None:
    """Add empty seats, or drop empty ones and then bots', from the end."""
    seats, people = setup.seats, len(setup.seated())
    if people > players:
        raise Refusal(409, "server.too-many-people", people=people, seats=players)
    by_priority = sorted(range(len(seats)), key=lambda i: not it.person if (it := seats[i]) else 2)
    kept = [seats[index] for index in sorted(by_priority[:players])]
    setup.seats = kept + [None] * (players - len(kept))
