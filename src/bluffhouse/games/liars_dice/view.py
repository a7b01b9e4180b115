"""What one seat may know, and positions that agree with it."""

from random import Random

from msgspec import Struct

from bluffhouse.core.messages import History
from bluffhouse.games.liars_dice.moves import FACES, Bid, Dice, Move
from bluffhouse.games.liars_dice.options import Options
from bluffhouse.games.liars_dice.rules import legal
from bluffhouse.games.liars_dice.state import Bids, Showdown, State


class View(Struct, frozen=True, gc=False):
    """The fields are described in docs/library.md."""

    seat: int | None
    options: Options
    round: int
    scores: tuple[int, ...]
    cup: Dice
    shown: tuple[Dice, ...]
    bids: Bids
    on_turn: int
    must_raise: bool
    showdown: Showdown | None
    to_move: tuple[int, ...]
    may_interrupt: tuple[int, ...]
    winner: int | None
    legal: tuple[Move, ...]
    history: History
    cups: tuple[Dice, ...] | None = None  # only in a replay

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1][1] if self.bids else None

    @property
    def bidder(self) -> int | None:
        return self.bids[-1][0] if self.bids else None


def view(state: State, seat: int | None, history: History) -> View:
    return View(
        seat,
        state.options,
        state.round,
        state.scores,
        () if seat is None else state.cups[seat],
        state.shown,
        state.bids,
        state.on_turn,
        state.must_raise,
        state.showdown,
        state.to_move,
        state.may_interrupt,
        state.winner,
        () if seat is None else legal(state, seat),
        history,
    )


def sample(view: View, rng: Random) -> State:
    """A position with the other cups rolled afresh. Somebody must be to move, or the game over."""
    cups = []
    for seat, dice in enumerate(view.scores):
        hidden = dice - len(view.shown[seat]) if view.winner is None else 0
        cups.append(view.cup if seat == view.seat else tuple(sorted(rng.choices(FACES, k=hidden))))
    return State(
        view.options,
        view.scores,
        tuple(cups),
        view.shown,
        view.round,
        view.on_turn,
        (),
        view.bids,
        view.must_raise,
        view.showdown,
        view.to_move,
        view.may_interrupt,
        view.winner,
    )
