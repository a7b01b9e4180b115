"""Who the host is. The job passes on while its holder is away, and goes back when they return."""

from collections.abc import Callable, Container

from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.presence import Presence
from bluffhouse.server.tables.setup import Setup


def appoint(draft: Draft, person_id: int) -> None:
    setup = draft.edit()
    if setup.absent_host == person_id:
        setup.absent_host = None
    if setup.host != person_id and (person := setup.person(person_id)):
        setup.host = person_id
        draft.tell("host", name=person.name)


def hand_to(draft: Draft, index: int, gone: Container[int]) -> None:
    """The host gives the job to the player in that seat."""
    draft.host_only()
    seats = draft.setup.seats
    seat = seats[index] if index < len(seats) else None
    if seat is None or seat.person is None or seat.person in gone:
        raise Refusal(409, "server.cannot-host")
    appoint(draft, seat.person)


def heir(setup: Setup, presence: Presence) -> int | None:
    """Who should become host now, if anybody."""
    absent = setup.absent_host
    if absent is not None and presence.online(absent) and absent in setup.seated():
        return absent
    if setup.host is None or not presence.gone(setup.host):
        return None
    return next(filter(presence.online, setup.seated()), None)


def replace_absent(draft: Draft, presence: Presence) -> None:
    if successor := heir(draft.setup, presence):
        setup = draft.edit()
        setup.absent_host = setup.absent_host or setup.host
        appoint(draft, successor)


def after_leaving(draft: Draft, leaver: int, online: Callable[[int], bool]) -> None:
    setup = draft.edit()
    if setup.absent_host == leaver:
        setup.absent_host = None
    if setup.host != leaver:
        return
    if seated := setup.seated():
        appoint(draft, next(filter(online, seated), seated[0]))
    else:  # nobody is left to resume or to unlock
        setup.host, setup.paused, setup.locked = None, False, False
        setup.clock_from = draft.now
