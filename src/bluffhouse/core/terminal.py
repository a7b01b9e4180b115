"""What a game must supply to be played in a terminal."""

from collections.abc import Sequence
from typing import Any, Protocol

from bluffhouse.core.game import Move
from bluffhouse.core.messages import Message


class GameTerminal(Protocol):
    """Two optional members help a decision fit one screen.

    `NOT_NEWS` holds the keys of events that need no line, because the table shows them.
    `priority(view, move)` is highest for the moves to list when not all of them fit.
    """

    ALWAYS_LISTS_MOVES: bool  # otherwise the legal moves are listed only on request

    def table(self, view: Any, names: Sequence[str]) -> Any:
        """The position, as one seat sees it, for Rich to print."""

    def question(self, view: Any, coach: bool) -> list[Message]:
        """What the seat has to decide."""

    def label(self, view: Any, move: Move, names: Sequence[str]) -> str:
        """A legal move, as the list of moves shows it."""
