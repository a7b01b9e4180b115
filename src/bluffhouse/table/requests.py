"""Asking for a seat, and being given one or not."""

from collections import Counter

from bluffhouse.core.messages import Message
from bluffhouse.core.names import clean_name, name_key
from bluffhouse.core.registry import load_spec
from bluffhouse.table import hosts, seating
from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal
from bluffhouse.table.setup import REPLACED, Person, Request, Seat, Setup

MOST_REQUESTS = 12
MOST_FORMER_IDS = 10  # for each person


def ask(draft: Draft, name: str, own: int | None, origin: str, earlier: str | None = None) -> None:
    """Ask for a seat. Somebody who has lost their token gives their `own` seat and its name."""
    setup, seat = draft.edit(), None if own is None else draft.seat_at(own)
    if setup.locked:
        raise Refusal(409, "server.locked")
    claims = seat.person if seat and name_key(seat.name) == name_key(clean_name(name)) else None
    name = clean_name(name, setup.other_names(own if claims else None))
    seating.admit(setup, name, draft.caller, earlier).request = Request(origin, claims)
    origins = {it.id: it.request.origin for it in setup.people if it.request}
    if len(origins) > MOST_REQUESTS:
        # The address with the most requests loses its oldest, so nobody can hold every place.
        counts = Counter(origins.values())
        _close(setup, max(origins, key=lambda asker: counts[origins[asker]]), "crowded")


def withdraw(draft: Draft) -> None:
    _close(draft.edit(), draft.person.id, "withdrew")


def decline(draft: Draft, asker: int) -> None:
    _close(draft.edit(), asker, "declined")


def give_seat(draft: Draft, asker: int, index: int) -> None:
    """Give a free seat, a bot's, or one whose holder is gone."""
    (person, request), seat = _request(draft.edit(), asker), draft.seat_at(index)
    if seat and not draft.presence.takeable(seat):
        raise Refusal(409, "server.seat-in-use", name=seat.name)
    claimed = seat and seat.person == request.claims
    _give(draft, person, index, draft.setup.person(request.claims) if claimed else None)


def reassign(draft: Draft, index: int, old: str, new: str) -> None:
    """A club's member goes on in that seat with a `new` token. A bot stands in until it comes."""
    setup = draft.edit()
    name = setup.names[index]
    if setup.seat_of((person := seating.admit(setup, name, new)).id) is None:
        _give(draft, person, index, setup.token_owner(old))
        setup.seats[index] = Seat(name, person.id, bot=setup.level, since=draft.version)


def _give(draft: Draft, person: Person, index: int, same_as: Person | None) -> None:
    """In mid-game the new holder watches until the next deal; see `Ledger.access`."""
    setup, old, match = draft.edit(), draft.seat_at(index), draft.ledger.match
    clean_name(person.name, setup.other_names(index))
    seating.sit(draft, person, index)
    if old and not same_as:
        draft.tell("given", person, old=old.name)
    else:
        draft.tell("moved" if same_as else "joined", person)
    if same_as:
        person.was = sorted({*person.was, same_as.id, *same_as.was} - {person.id})[:MOST_FORMER_IDS]
    if old and (former := setup.person(old.person)):
        former.parting = Message(REPLACED, {"other": person.name})
        hosts.after_giving(draft, person)
    if match and setup.status == "playing":
        playing = index in match.game.in_play(match.state)
        draft.tell("next-round" if playing else "next-game", person)
        if playing and load_spec(setup.game).lasting_secrets:
            draft.tell("lasting-secrets", person)


def _close(setup: Setup, asker: int, why: str) -> None:
    person, _ = _request(setup, asker)
    person.request, person.parting = None, Message(f"server.parted.{why}")


def _request(setup: Setup, asker: int) -> tuple[Person, Request]:
    if (person := setup.person(asker)) and person.request:
        return person, person.request
    raise Refusal(404, "server.no-request")
