"""What one seat may know, and positions that agree with it."""

from random import Random

from msgspec import Struct

from bluffhouse.core.messages import History
from bluffhouse.games.dice.engine.state import Bids, Reveals, Showdown, State
from bluffhouse.games.dice.engine.steps import legal
from bluffhouse.games.dice.rules.moves import FACES, Bid, Dice, Move
from bluffhouse.games.dice.rules.rule_set import Bidding, RuleSet, Scores


class View(Struct, frozen=True, gc=False):
    """The fields are described in docs/bot-authors/library.md."""

    seat: int | None
    options: RuleSet
    round: int
    scores: Scores
    bidding: Bidding
    cup: Dice
    shown: tuple[Dice, ...]
    bids: Bids
    on_turn: int
    must_raise: bool
    stake: int
    doubler: int | None
    straights: tuple[tuple[int, Dice], ...]
    had_palifico: tuple[int, ...]
    showdown: Showdown | None
    to_move: tuple[int, ...]
    may_interrupt: tuple[int, ...]
    winner: int | None
    reveals: Reveals
    legal: tuple[Move, ...]
    history: History
    cups: tuple[Dice, ...] | None = None  # only in a replay

    @property
    def mode(self) -> int:
        return self.bidding.mode

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.options.sizes(self.scores)

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1][1] if self.bids else None

    @property
    def bidder(self) -> int | None:
        return self.bids[-1][0] if self.bids else None

    @property
    def loser(self) -> int | None:
        return self.scores.index(0) if self.options.first_out and self.winner is not None else None


def view(state: State, seat: int | None, history: History) -> View:
    return View(
        seat,
        state.options,
        state.round,
        state.scores,
        state.bidding,
        () if seat is None else state.cups[seat],
        state.shown,
        state.bids,
        state.on_turn,
        state.must_raise,
        state.stake,
        state.doubler,
        state.straights,
        state.had_palifico,
        state.showdown,
        state.to_move,
        state.may_interrupt,
        state.winner,
        state.reveals,
        () if seat is None else legal(state, seat),
        history,
    )


def out_if_wrong(view: View) -> bool:
    """Whether the least that the seat can lose, by conceding or a plain challenge, puts it out."""
    return view.seat is not None and view.scores[view.seat] <= max(view.stake // 2, 1)


def sample(view: View, rng: Random) -> State:
    """A position with the other cups rolled afresh. Somebody must be to move, or the game over."""
    cups = []
    for seat, dice in enumerate(view.sizes):
        hidden = dice - len(view.shown[seat]) if view.winner is None else 0
        cups.append(view.cup if seat == view.seat else roll_cup(view.options, hidden, rng))
    public = {name: getattr(view, name) for name in _PUBLIC}
    return State(cups=tuple(cups), **public)


def roll_cup(rules: RuleSet, size: int, rng: Random) -> Dice:
    """A cup that is not to be rolled again."""
    while not rules.stands(cup := tuple(sorted(rng.choices(FACES, k=size)))):
        pass
    return cup


_PUBLIC = [name for name in State.__struct_fields__ if name not in ("cups", "to_roll")]
