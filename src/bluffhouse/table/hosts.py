"""The host's job. While the host is away a player does it too, as deputy, until they return."""

from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal
from bluffhouse.table.presence import Presence
from bluffhouse.table.setup import Person, Setup


def hand_over(draft: Draft, index: int) -> None:
    """Give the job to the player in that seat. A deputy has only a deputy's job to give."""
    setup = draft.setup
    seat = setup.seats[index] if index < len(setup.seats) else None
    if seat is None or draft.presence.takeable(seat):
        raise Refusal(409, "server.cannot-host")
    if setup.host in (draft.person.id, seat.person):
        _appoint(draft, seat.person, None)
    else:
        _appoint(draft, setup.host, seat.person)


def rightful_deputy(setup: Setup, presence: Presence) -> int | None:
    host, deputy, seated = setup.host, setup.deputy, setup.seated()
    if setup.club or host is None or presence.online(host) or not (deputy or presence.gone(host)):
        return None
    kept = deputy if deputy in seated else None
    if kept and not presence.gone(kept):
        return kept
    return next(filter(presence.online, seated), kept)


def check_deputy(draft: Draft) -> None:
    _appoint(draft, draft.setup.host, rightful_deputy(draft.setup, draft.presence))


def after_giving(draft: Draft, holder: Person) -> None:
    """A host in a new browser is only deputy, since a player could have vouched falsely."""
    if draft.setup.host in holder.was and not draft.setup.club:
        _appoint(draft, draft.setup.host, holder.id)
    else:
        check_deputy(draft)


def after_leaving(draft: Draft, leaver: int) -> None:
    setup = draft.edit()
    seated = setup.seated()
    if setup.host == leaver:
        _appoint(
            draft, next(filter(draft.presence.online, seated), min(seated, default=None)), None
        )
    check_deputy(draft)
    if not seated and not setup.club:  # nobody may be left to resume or to unlock
        setup.paused, setup.locked, setup.clock_from = False, False, draft.now


def _appoint(draft: Draft, host: int | None, deputy: int | None) -> None:
    before = draft.setup.deputy or draft.setup.host
    if (host, deputy) != (draft.setup.host, draft.setup.deputy):
        setup = draft.edit()
        setup.host, setup.deputy = host, deputy
        if (deputy or host) != before and (person := setup.person(deputy or host)):
            draft.tell("host", person)
