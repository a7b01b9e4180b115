"""The hider holds a secret coin, and the next player calls it. Whoever fools the other scores."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bluffhouse.core.errors import IllegalMove, OutOfTurn, UnreadableMove, excerpt
from bluffhouse.core.game import Deal
from bluffhouse.core.messages import Event, History, Message
from bluffhouse.core.options import Number
from bluffhouse.core.text_input import fold
from bluffhouse.locales import typed_words

SIDES = ("heads", "tails")


class Call(Struct, frozen=True):
    side: str

    def __str__(self):
        return f"call {self.side}"


CALLS = tuple(map(Call, SIDES))


class State(Struct, frozen=True):
    points: int
    scores: tuple[int, ...]
    round: int = 1
    coin: str | None = None
    to_move: tuple[int, ...] = ()
    may_interrupt: tuple[int, ...] = ()
    winner: int | None = None

    @property
    def hider(self):
        return (self.round - 1) % len(self.scores)


class View(State, frozen=True):
    seat: int | None = None
    legal: tuple[Call, ...] = ()
    history: History | None = None


class CoinToss:
    name = "coin-toss"
    players = range(2, 5)
    default_players = 2
    presets = {"classic": {}}

    def schema(self, players):
        return (Number("points", 10, 8, 20),)

    def initial(self, players, options):
        return State(options["points"], (0,) * players)

    def deal(self, state):
        return Deal(f"{state.round} toss", SIDES, 1, lambda sides: sides[0])

    def read_outcome(self, text):
        if fold(text) not in SIDES:
            raise UnreadableMove("core.not-a-step")
        return fold(text)

    def apply_outcome(self, state, side):
        caller = (state.hider + 1) % len(state.scores)
        seen = Event("coin-toss.event.toss", {"side": side}, state.hider)
        return replace(state, coin=side, to_move=(caller,)), [seen]

    def read_move(self, text):
        for call in CALLS:
            if fold(text).removeprefix("call ") in typed_words(f"coin-toss.side.{call.side}"):
                return call
        raise UnreadableMove("core.not-a-move", value=excerpt(text))

    def in_play(self, state):
        return tuple(range(len(state.scores)))

    def legal(self, state, seat):
        return CALLS if seat in state.to_move else ()

    def apply(self, state, seat, move):
        if not isinstance(move, Call):
            raise UnreadableMove("core.not-a-move", value=excerpt(repr(move)))
        if seat not in state.to_move:
            raise OutOfTurn("core.out-of-turn", seats=state.to_move)
        if move not in CALLS:
            raise IllegalMove("core.not-a-move", value=excerpt(move))
        scorer = seat if move.side == state.coin else state.hider
        scores = tuple(score + (it == scorer) for it, score in enumerate(state.scores))
        winner = scorer if scores[scorer] == state.points else None
        told = {"call": move.side, "side": state.coin, "seat": scorer}
        after = State(state.points, scores, state.round + 1, winner=winner)
        return after, [Event("coin-toss.event.score", told)]

    def view(self, state, seat, history):
        coin = state.coin if seat == state.hider else None
        public = (state.to_move, (), state.winner, seat, self.legal(state, seat), history)
        return View(state.points, state.scores, state.round, coin, *public)

    def open_view(self, state):
        return replace(self.view(state, None, History()), coin=state.coin)

    def present_own(self, view):
        return self.present(view)

    def present(self, view):
        shown = asdict(view) | {"extra_seats": ()}
        del shown["legal"], shown["history"]
        return shown

    def describe(self, move):
        return Message("coin-toss.move", {"side": move.side})

    def pause(self, events):
        return 0.5

    def sample(self, view, rng):
        coin = (view.coin or rng.choice(SIDES)) if view.to_move else None
        return State(view.points, view.scores, view.round, coin, view.to_move, (), view.winner)
