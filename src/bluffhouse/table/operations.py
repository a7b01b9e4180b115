"""What the routes do to a table when that is more than one action.

`caller` is the digest of the token that asks.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.locales import say
from bluffhouse.table import playing, requests, seating, settings
from bluffhouse.table.draft import Draft
from bluffhouse.table.errors import Refusal
from bluffhouse.table.setup import Person, Setup
from bluffhouse.table.table import Table
from bluffhouse.table.tokens import digest, new_token

ORGANISER = "server.organiser"


def plain_table(
    token: str, name: str, wanted: Mapping[str, Any], language: str, steps: Sequence[str] = ()
) -> Callable[[Draft], None]:
    """The action that sets up a new table, with its maker as host. Its game begins with `steps`."""

    def initialise(draft: Draft) -> None:
        draft.caller, draft.edit().language = digest(token), language
        seating.join(draft, name)
        settings.set_up(draft, {"level": "easy" if wanted.get("guided") else "normal", **wanted})
        if wanted.get("start"):
            playing.start(draft, steps)

    return initialise


def club_table(
    club: str,
    organiser: str,
    members: Mapping[str, str],
    wanted: Mapping[str, Any],
    language: str,
) -> Callable[[Draft], None]:
    """The same for a club's game. `members` maps digests to names, in the order of their seats."""

    def initialise(draft: Draft) -> None:
        setup = draft.edit()
        setup.club, setup.language = club, language
        for seat, (member, name) in enumerate(members.items()):
            seating.sit(draft, seating.admit(setup, name, member), seat)
        setup.host = seating.admit(setup, say(ORGANISER, lang=language), organiser).id
        settings.set_up(draft, {**wanted, "coach": False})
        playing.start(draft)
        setup.locked = True

    return initialise


async def join(table: Table, name: str, token: str | None, earlier: str | None) -> dict[str, Any]:
    token = token or new_token()
    joining = table.act(digest(token), seating.join, name, earlier and digest(earlier))
    person = await _unless_seated(table, token, joining)
    return {"seat": table.ledger.setup.seat_of(person.id), "token": token}


async def ask(
    table: Table, name: str, own: int | None, token: str | None, earlier: str | None, address: str
) -> dict[str, Any]:
    token, origin = token or new_token(), digest(f"{table.id} {address}")[:6]
    asking = table.act(digest(token), requests.ask, name, own, origin, earlier and digest(earlier))
    return {"id": (await _unless_seated(table, token, asking)).id, "token": token}


async def _unless_seated(table: Table, token: str, entering: Awaitable[None]) -> Person:
    """A page chooses its own token, so that it can send the same again if the answer is lost."""
    try:
        await entering
    except BluffhouseError:
        setup = table.ledger.setup
        if not (person := setup.token_owner(digest(token))) or person.id not in setup.seated():
            raise
    return table.identify(token)


async def change(table: Table, caller: str, wanted: Mapping[str, Any]) -> None:
    adjusts = wanted.keys() <= settings.ADJUSTABLE
    await table.act(caller, settings.adjust if adjusts else settings.set_up, wanted)


async def seat_bot(table: Table, caller: str, seat: int, level: str | None) -> None:
    setup = table.ledger.setup
    known = table.env.bots.levels(setup.game)
    level = setup.level if level is None else settings.check_level(known, level)
    if _holds(setup, caller, seat):
        await table.act(caller, seating.rest, level)
    else:
        await table.act(caller, seating.seat_bot, seat, level)


async def empty_seat(table: Table, caller: str, seat: int, lock: bool) -> None:
    if _holds(table.ledger.setup, caller, seat):
        await table.act(caller, seating.leave)
    else:
        await table.act(caller, seating.remove, seat, lock)


async def close_request(table: Table, caller: str, asker: int) -> None:
    if (person := table.ledger.setup.token_owner(caller)) and person.id == asker:
        await table.act(caller, requests.withdraw)
    else:
        await table.act(caller, requests.decline, asker)


def finished_number(setup: Setup, number: int | None) -> int:
    """The number of a game at this table. One that is not over is nobody's to see."""
    number = setup.number if number is None else number
    if not 1 <= number <= setup.number:
        raise Refusal(404, "server.no-game", number=excerpt(number))
    if number == setup.number and setup.status != "finished":
        raise Refusal(409, "server.not-over")
    return number


def _holds(setup: Setup, caller: str, seat: int) -> bool:
    person = setup.token_owner(caller)
    return person is not None and setup.seat_of(person.id) == seat
