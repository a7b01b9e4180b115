"""What a game must supply. Everything outside `games/` works through these protocols."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from bluffhouse.core.messages import Event, History, Message
from bluffhouse.core.options import Option

# A move or a chance outcome: a small immutable value whose `str()` is its spelling in a record.
Move = Any
Outcome = Any


class Deal(Struct, frozen=True):
    """The chance step that is due: `count` fair draws from `pool`, joined into one outcome."""

    key: str  # the round, seat and kind, so a seed gives the same deals whatever moves are made
    pool: Sequence[Any]
    count: int
    outcome: Callable[[Sequence[Any]], Outcome]
    replace: bool = False


class State(Protocol):
    """A whole position. While it is unfinished and nobody is to move, chance is next."""

    @property
    def round(self) -> int:
        """Grows whenever secrets are dealt afresh."""

    @property
    def to_move(self) -> tuple[int, ...]: ...
    @property
    def may_interrupt(self) -> tuple[int, ...]: ...
    @property
    def winner(self) -> int | None: ...
    @property
    def scores(self) -> tuple[int, ...]: ...


class View(State, Protocol):
    """What one seat may know. A spectator's `seat` is None."""

    @property
    def seat(self) -> int | None: ...
    @property
    def legal(self) -> tuple[Move, ...]: ...
    @property
    def history(self) -> History: ...


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


class Game(Protocol[S, V]):
    name: str
    players: range
    default_players: int

    @property
    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        """Named sets of options, the usual first. Each has the message `<game>.preset.<name>`."""

    def schema(self, players: int) -> tuple[Option, ...]:
        """The options, with their defaults for this many players."""

    def initial(self, players: int, options: Mapping[str, Any]) -> S:
        """The position before any step, given every option, each already checked.

        Raises BadOption if they do not go together.
        """

    def deal(self, state: S) -> Deal:
        """The chance step that is due."""

    def read_outcome(self, text: str) -> Outcome:
        """Raises UnreadableMove."""

    def apply_outcome(self, state: S, outcome: Outcome) -> tuple[S, Sequence[Event]]:
        """Raises IllegalMove if that outcome is not possible now."""

    def read_move(self, text: str) -> Move:
        """Read a move as people type it. Raises UnreadableMove."""

    def in_play(self, state: S) -> tuple[int, ...]:
        """The players who have not been knocked out."""

    def legal(self, state: S, seat: int) -> tuple[Move, ...]: ...

    def apply(self, state: S, seat: int, move: Move) -> tuple[S, Sequence[Event]]:
        """Raises UnreadableMove, OutOfTurn or IllegalMove."""

    def view(self, state: S, seat: int | None, history: History) -> V: ...

    def open_view(self, state: S) -> V:
        """A spectator's view with every secret filled in, for replays."""

    def present(self, view: V) -> dict[str, Any]:
        """A view as a client draws it, ready to encode: no history, and what each move pays."""

    def present_own(self, view: V) -> dict[str, Any]:
        """The entries of `present(view)` that can differ from a spectator's, or all of them."""

    def describe(self, move: Move) -> Message:
        """A move in words."""

    def pause(self, events: Sequence[Event]) -> float:
        """The seconds that people need to read these events before a bot makes its next move."""

    def sample(self, view: V, rng: Random) -> S:
        """A whole position that agrees with a view, its secrets drawn at random."""


AnyGame = Game[Any, Any]
