"""A challenge for higher stakes, and the answers to it."""

from msgspec.structs import replace

from bluffhouse.core.messages import Event
from bluffhouse.games.dice.engine.showdown import Result, open_cups
from bluffhouse.games.dice.engine.state import State
from bluffhouse.games.dice.rules.moves import ACCEPT, CHALLENGE, CONCEDE, DOUBLE, REDOUBLE, Call

ANSWERS: dict[int, tuple[Call, ...]] = {2: (ACCEPT, CONCEDE, REDOUBLE), 4: (ACCEPT, CONCEDE)}


def stake_of(call: Call, stake: int) -> int:
    """What a call is played for, or costs, when `stake` is on offer."""
    return stake * 2 if call in (DOUBLE, REDOUBLE) else stake // 2 if call == CONCEDE else stake


def double(state: State, seat: int) -> Result:
    rules, (bidder, bid) = state.options, state.bids[-1]
    asked = replace(
        state, stake=2, doubler=seat, on_turn=bidder, to_move=(bidder,), may_interrupt=()
    )
    args = {"seat": seat, "bidder": bidder, "stake": 2, **rules.bid_args(bid)}
    return asked, [Event(f"{rules.GAME}.event.double", args)]


def answer(state: State, seat: int, call: Call) -> Result:
    doubler, stake = state.doubler, stake_of(call, state.stake)
    assert doubler is not None
    said = Event(f"{state.options.GAME}.event.{call}", {"seat": seat, "stake": stake})
    if call == REDOUBLE:
        return replace(state, stake=stake, on_turn=doubler, to_move=(doubler,)), [said]
    return open_cups(state, CHALLENGE, doubler, said, stake, seat if call == CONCEDE else None)
