"""What the adapters need of a game beyond its rules and encoding."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol

from bluffhouse.core.game import Move, Outcome
from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Step


class GameAdapter(Protocol):
    MOST_PIECES: int  # the most dice or cards that chance deals between two actions

    def view_lines(self, view: Any) -> list[str]:
        """A view as lines of plain text, in a record's words."""

    def every_piece(self, options: Mapping[str, Any]) -> list[str]:
        """The names of the dice and cards that chance can deal, in the order of their actions."""

    def pieces(self, outcome: Outcome) -> list[str]:
        """The names of the dice or cards in a chance outcome."""

    def extra_observations(self, state: Any) -> Sequence[Event]:
        """As events, what a seat sees in this position that no real event reports."""

    def resample(
        self, start: Any, steps: Sequence[Step], seat: int, seen: Sequence[Event], rng: Random
    ) -> list[Move | Outcome]:
        """A move or outcome for each step, with all that `seat` has not `seen` drawn afresh."""
