"""Moving coins, plants, tokens and clovers, in a step's own copy of the state."""

from functools import cache

from bluffhouse.core.messages import Event
from bluffhouse.games.wind_cloud_sun.engine.components import BLANK, Clover, in_goods_order
from bluffhouse.games.wind_cloud_sun.engine.state import Seat, State

EVENT = "wind-cloud-sun.event."
Events = list[Event]


def pay_from_bank(state: State, number: int, coins: int) -> int:
    """The bank pays what it can, and that is returned."""
    paid = min(coins, state.bank)
    state.bank -= paid
    state.seats[number].coins += paid
    return paid


def pay(payer: Seat, payee: Seat, coins: int) -> None:
    payer.coins -= coins
    payee.coins += coins


@cache
def without(held: tuple[str, ...], given: tuple[str, ...]) -> tuple[str, ...]:
    left = list(held)
    for item in given:
        left.remove(item)
    return tuple(left)


@cache
def _with_plant(plants: tuple[str, ...], plant: str) -> tuple[str, ...]:
    return in_goods_order((*plants, plant))


def take_plant(state: State, number: int, plant: str, events: Events) -> None:
    seat = state.seats[number]
    seat.plants = _with_plant(seat.plants, plant)
    seat.won += (plant,)
    events.append(Event(EVENT + "plant", {"seat": number, "plant": plant}))


def take_triangle(state: State, number: int, events: Events) -> None:
    seat = state.seats[number]
    seat.triangles += 1
    events.append(Event(EVENT + "triangle", {"seat": number}))
    if seat.triangles == (2 if state.is_npc(number) else 3):
        traded = {"seat": number, "count": seat.triangles, "coins": pay_from_bank(state, number, 1)}
        events.append(Event(EVENT + "trade-triangles", traded))
        seat.triangles = 0


def take_x(state: State, number: int, events: Events) -> bool:
    """Take an X if there is one. Returns whether it turns into a clover, which needs a special."""
    if not state.pile:
        events.append(Event(EVENT + "no-x", {"seat": number}))
        return False
    state.pile -= 1
    events.append(Event(EVENT + "x", {"seat": number}))
    if not state.pile and not state.pile_ran_out:
        state.pile_ran_out = True
        events.append(Event(EVENT + "pile-empty"))
    seat = state.seats[number]
    if state.is_npc(number):
        return True
    if not seat.xs:
        seat.xs = 1
        return False
    seat.xs = 0
    state.pile += 1
    return True


def top_special(state: State) -> str:
    special, state.deck = state.deck[:1], state.deck[1:]
    return special[0] if special else BLANK


def take_clover(state: State, number: int, special: str, events: Events) -> None:
    seat = state.seats[number]
    blank = special == BLANK  # anybody can see that there is no card under it
    seat.clovers = sorted_clovers([*seat.clovers, Clover(special, False, blank)])
    events.append(Event(EVENT + ("clover-blank" if blank else "clover"), {"seat": number}))
    if not blank:
        seen = {"seat": number, "special": special}
        events.append(Event(EVENT + "clover-special", seen, state.decider(number)))


def sorted_clovers(clovers: list[Clover]) -> tuple[Clover, ...]:
    """Ready ones first, then by special, so that their order hides when each was gained."""
    return tuple(sorted(clovers, key=lambda c: (not c.ready, not c.shown, c.special or "")))
