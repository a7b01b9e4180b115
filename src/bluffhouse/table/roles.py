"""Who may do what, and when. The page's menu is drawn from this, and all else is refused."""

from collections.abc import Set
from typing import Literal

from bluffhouse.table.errors import Refusal
from bluffhouse.table.setup import Person, Setup

# A player has a seat at a plain table, and a member at a club's. A host may also have a seat.
Role = Literal["visitor", "asker", "player", "member", "host", "organiser"]
Action = Literal[
    "join", "ask", "withdraw", "move", "hint", "say", "rest", "take_back", "skip", "rename",
    "leave", "sign_out_others", "set_up", "start", "next_game", "hand_over", "adjust", "seat_bot",
    "remove", "give_seat", "decline", "pause", "end", "reassign",
]  # fmt: skip

ALWAYS = {"lobby", "playing", "finished"}
PERMISSIONS: dict[Action, tuple[Set[Role], Set[str]]] = {
    "join": ({"visitor", "asker"}, {"lobby"}),
    "ask": ({"visitor", "asker"}, ALWAYS),
    "withdraw": ({"asker"}, ALWAYS),
    "move": ({"player", "member"}, {"playing", "finished"}),  # the last one may be sent again
    "hint": ({"player", "member"}, {"playing"}),
    "say": ({"player", "member"}, ALWAYS),
    "rest": ({"player", "member"}, {"playing"}),
    "take_back": ({"player", "member"}, ALWAYS),
    "skip": ({"player", "member"}, {"playing"}),
    "sign_out_others": ({"player", "member"}, ALWAYS),
    "rename": ({"player"}, ALWAYS),  # a member's name is the club's
    "leave": ({"player"}, ALWAYS),  # a member could walk away from a lost game
    "set_up": ({"host"}, {"lobby"}),
    "start": ({"host"}, {"lobby"}),
    "next_game": ({"host"}, {"finished"}),
    "hand_over": ({"host"}, ALWAYS),
    "adjust": ({"host", "organiser"}, ALWAYS),
    "seat_bot": ({"host", "organiser"}, ALWAYS),
    "remove": ({"host", "organiser"}, ALWAYS),
    "give_seat": ({"host"}, ALWAYS),  # at a club, a seat goes only with its name
    "decline": ({"host"}, ALWAYS),
    "pause": ({"host", "organiser"}, {"playing"}),
    "end": ({"host", "organiser"}, {"playing"}),
    "reassign": ({"organiser"}, ALWAYS),
}
NOBODY: tuple[Set[Role], Set[str]] = (set(), ALWAYS)


def roles_of(setup: Setup, person: Person | None) -> set[Role]:
    if person is None or setup.why_revoked(person):
        return {"visitor"}
    if setup.club and person.id == setup.host:
        return {"organiser"}
    roles: set[Role] = {"member" if setup.club else "player"}
    if setup.seat_of(person.id) is None:
        roles = {"asker" if person.request else "visitor"}
    if person.id in (setup.host, setup.deputy):
        roles.add("host")
    return roles


def allowed(setup: Setup, person: Person | None) -> list[Action]:
    roles = roles_of(setup, person)
    return [it for it, (who, when) in PERMISSIONS.items() if roles & who and setup.status in when]


def permit(setup: Setup, person: Person | None, action: str) -> None:
    who, when = PERMISSIONS.get(action, NOBODY)  # type: ignore[call-overload]
    if not (roles := roles_of(setup, person)) & who:
        if person is None or setup.why_revoked(person):
            raise Refusal(401, "server.bad-token")
        if setup.club and "visitor" not in roles:
            raise Refusal(403, f"server.club.{'organiser-only' if 'organiser' in who else 'never'}")
        reason = "host-only" if "host" in who else "no-seat" if "player" in who else "not-allowed"
        raise Refusal(403, f"server.{reason}")
    if setup.status not in when:
        raise Refusal(409, f"server.is-{setup.status}")
