"""A game as numbers, for learning agents: numbered actions and fixed-size observations."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from bluffhouse.core.game import Move
from bluffhouse.core.registry import load_spec

Array = Any  # of NumPy, which `core` runs without


class Encoding(Protocol):
    """Each legal move is exactly one sequence of actions, and none is the start of another.

    `pending` is what the seat has chosen so far of a move that takes several actions. A seat that
    may only interrupt declines with an action of its own, whose move is None.
    """

    @property
    def actions(self) -> int:
        """How many actions there are. They are numbered from 0."""

    @property
    def high(self) -> Array:
        """An observation with every entry at its greatest. The least is 0."""

    def observe(self, view: Any, pending: Sequence[int] = ()) -> Array:
        """A new flat array of whole numbers, for any seat's view at any point of a game."""

    def legal(self, view: Any, pending: Sequence[int] = ()) -> list[int]:
        """The actions that may come next, in ascending order. Empty if the seat cannot move."""

    def complete(self, view: Any, actions: Sequence[int]) -> bool:
        """Whether these actions, each legal in its turn, make a whole move."""

    def move(self, view: Any, actions: Sequence[int]) -> Move | None:
        """The move that a complete sequence makes."""

    def spell(self, view: Any, move: Move | None) -> tuple[int, ...]:
        """The sequence that makes a legal move."""

    def name(self, action: int) -> str:
        """A short label, different for each action."""


def load_encoding(game: str, players: int, options: Mapping[str, Any]) -> Encoding:
    """A game's encoding at one table, given every option, already checked."""
    return load_spec(game).encoding(players, options)
