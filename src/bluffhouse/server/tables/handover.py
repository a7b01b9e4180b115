"""Asking for a seat, giving one away, and taking it back.

Whoever gives a seat away could give it to a token of their own. So in mid-game its new holder is
a spectator until the next round's secrets are dealt, and a bot plays until then.
"""

from collections import Counter
from collections.abc import Container

from bluffhouse.core.game import State
from bluffhouse.core.names import clean_name, name_key
from bluffhouse.core.registry import load_spec
from bluffhouse.server.errors import Refusal
from bluffhouse.server.tables import seating
from bluffhouse.server.tables.draft import Draft
from bluffhouse.server.tables.setup import Person, Seat, Setup, digest

MOST_REQUESTS = 12


def ask(draft: Draft, name: str, index: int | None, token: str, address: str) -> None:
    setup = draft.edit()
    if setup.locked:
        raise Refusal(409, "server.locked")
    name = clean_name(name)
    if index is None:
        # One who gives a seated player's name has lost their token, and means that seat.
        keys = [name_key(held) for held in setup.names]
        index = keys.index(name_key(name)) if name_key(name) in keys else None
    else:
        seating.seat_at(setup, index)
    person = seating.admit(setup, clean_name(name, setup.names_in_use(but=index)), digest(token))
    person.asking, person.wants = True, index
    person.origin = digest(f"{draft.ledger.id} {address}")[:6]
    askers = [other for other in setup.people if other.asking]
    if len(askers) > MOST_REQUESTS:
        # The address with the most requests loses its oldest, so nobody can hold every place.
        counts = Counter(asker.origin for asker in askers)
        setup.people.remove(max(askers, key=lambda asker: counts[asker.origin]))


def grant(draft: Draft, request: int, index: int, gone: Container[int]) -> None:
    setup = draft.edit()
    draft.host_only()
    hand_over(draft, _asker(setup, request), index, gone)


def hand_over(draft: Draft, person: Person, index: int, gone: Container[int]) -> None:
    """Give a free seat, a bot's, or one whose player is `gone`, to somebody who has none.

    `person` is one of `draft.edit().people` (see `seating.admit`). The caller checks that the
    actor may give seats away.
    """
    setup = draft.edit()
    old = seating.seat_at(setup, index)
    if old and not seating.takeable(old, gone):
        raise Refusal(409, "server.seat-in-use", name=old.name)
    clean_name(person.name, setup.names_in_use(but=index))
    if old and (absent := setup.person(old.person)):
        absent.reclaim = index
        if setup.absent_host == absent.id and name_key(absent.name) == name_key(person.name):
            setup.absent_host = person.id
    if old:
        draft.tell("given", name=person.name, old=old.name)
    else:
        draft.tell("joined", name=person.name)
    person.latecomer = setup.status == "playing"
    _sit(draft, person, index)


def dismiss(draft: Draft, request: int) -> None:
    setup = draft.edit()
    if draft.actor != request:
        draft.host_only()
    setup.people.remove(_asker(setup, request))


def reclaim(draft: Draft) -> None:
    """Take a seat back from a latecomer or a bot."""
    index = draft.person().reclaim
    if index is None:
        draft.playing_seat()
        seating.take_back(draft)
        return
    setup = draft.edit()
    person = draft.person()
    for other in setup.people:
        if other.reclaim == index and other.id > person.id:  # they only ever borrowed it
            other.reclaim = None
    draft.tell("back", name=person.name)
    if person.seen_by and setup.status == "playing":
        draft.tell("secrets-seen", name=person.name, other=person.seen_by)
    _sit(draft, person, index)


def _sit(draft: Draft, person: Person, index: int) -> None:
    setup, match = draft.edit(), draft.ledger.match
    before = setup.seats[index]
    seat = seating.sit(draft, person, index)
    if not person.latecomer or setup.status != "playing" or match is None:
        return
    seat.bot, seat.from_round = (before and before.bot) or setup.level, match.state.round + 1
    if index not in match.game.in_play(match.state):
        draft.tell("next-game", name=person.name)
        return
    draft.tell("next-round", name=person.name)
    if load_spec(setup.game).lasting_secrets:
        draft.tell("lasting-secrets", name=person.name)


def let_in(draft: Draft, state: State) -> None:
    """Give latecomers their seats, if the steps that lead to `state` began their round."""
    for index, seat in enumerate(draft.setup.seats):
        if (
            seat
            and seat.from_round
            and (state.winner is not None or state.round >= seat.from_round)
        ):
            setup = draft.edit()
            setup.seats[index], setup.reseated = Seat(seat.name, seat.person), draft.version
            note_holder(setup, index)


def note_holder(setup: Setup, index: int) -> None:
    """Remember, for those who may take this seat back, who has now seen its secrets."""
    seat = setup.seats[index]
    for person in setup.people:
        if person.reclaim == index and seat and seat.person:
            person.seen_by = seat.name


def _asker(setup: Setup, request: int) -> Person:
    person = setup.person(request)
    if person is None or not person.asking:
        raise Refusal(404, "server.no-request")
    return person
