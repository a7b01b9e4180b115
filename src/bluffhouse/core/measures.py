"""What a game tells the lab. Each game has a module `measures` that follows `Measures`.

Every measure is a ratio of two whole numbers that add up over games, such as challenges won to
challenges made. A group's messages are `<game>.measure.<group>` and `….help`; a measure's is
`<game>.measure.<group>.<name>`, or else `<game>.term.<name>`, or else its name.
A measure of a card is called what the card is.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from bluffhouse.core.playthrough import Playthrough

# A share is a part of a whole. A spread is one number a game, whose distribution is shown too.
Kind = Literal["share", "mean", "spread"]
Values = dict[tuple[str, str], tuple[int, int]]  # (group, name): (total, out of how many)


class Group(Struct, frozen=True):
    name: str
    measures: Mapping[str, Kind]
    chart: bool = True  # whether its measures belong on one axis
    even: float | None = None  # each measure's value in a perfectly balanced game
    gap: str | None = None  # the name under which to report the highest measure minus the lowest
    deck: str | None = None  # the `Cards` option, if there is a measure for each of its cards


class Summary(Struct, frozen=True):
    """One finished game."""

    first: int  # the seat that began
    ending: str
    standings: Sequence[Sequence[int]]  # every player's score after each round
    values: Values


class Measures(Protocol):
    @property
    def ENDINGS(self) -> Sequence[str]:
        """How a game can end. Each has the message `<game>.measure.ending.<name>`."""

    def groups(self, players: int, options: Mapping[str, Any]) -> Sequence[Group]: ...

    def summarise(self, match: Playthrough, states: Sequence[Any]) -> Summary:
        """`states` holds each position in which somebody moved, and then the last."""


def shares(*names: str) -> dict[str, Kind]:
    return dict.fromkeys(names, "share")


def means(*names: str) -> dict[str, Kind]:
    return dict.fromkeys(names, "mean")


def add(values: Values, group: str, name: str, total: int, out_of: int = 1) -> None:
    before, count = values.get((group, name), (0, 0))
    values[group, name] = before + total, count + out_of


def sole_seat_with(scores: Sequence[int], score: int) -> int | None:
    """The seat with this score, unless several have it."""
    return scores.index(score) if scores.count(score) == 1 else None
