"""What a game's part of the coach must supply. It sees only what one seat could see."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import msgspec
from msgspec import Struct

from bluffhouse.core.game import Move
from bluffhouse.core.messages import Message


class Decision(Struct, frozen=True):
    step: int  # the move's number in the record, from 1
    view: Any
    move: Move
    after: Any  # the same seat's view just after the move


class Judgement(Struct, frozen=True):
    """How much more often `better` wins the game than the move that was made."""

    better: Move
    cost: float
    margin: float | None = None  # half the 95% interval of a sampled cost
    exact: bool = False
    kind: Message = Message("coach.kind.any")  # of decision, by which mistakes are grouped
    theme: str | None = None  # of the drill that practises it


class GameCoach(Protocol):
    """It may also have `describe(view, move)`, to say more than the engine's `describe`."""

    @property
    def NOTES(self) -> Sequence[Message]:
        """How its reviews are judged."""

    def facts(self, view: Any) -> dict[str, Any]:
        """Aids to show beside a view. They must be very quick to compute."""

    def why(self, view: Any, move: Move) -> Message:
        """The reason for a hinted move, which is None if the hint is not to interrupt."""

    def judge(self, view: Any, move: Move, least: float) -> Judgement | None:
        """None unless the move clearly lowers the chance of winning by `least` or more."""

    def knew(self, view: Any, move: Move, better: Move) -> list[Message]:
        """What the player could see that bears on the choice."""

    def summarise(self, decisions: Sequence[Decision]) -> tuple[dict[str, int], list[Message]]:
        """One player's game in numbers and in words."""


class GamePuzzles(Protocol):
    """What it takes to set a turning point or an endgame as a puzzle."""

    def chances(self, view: Any) -> tuple[Mapping[Move, float], bool]:
        """The chance of winning the game after each move, and whether these are exact.

        Of moves with the same chance, the better comes first.
        For a seat that may interrupt, None is a move too.
        """

    def reasons(self, view: Any, best: Move, exact: bool) -> list[Message]:
        """Why a move is the best."""


class GameOdds(Protocol):
    """`bluffhouse odds`, for people who play a game of bids with real dice."""

    def work_out(
        self, options: Mapping[str, Any], bid: str, dice: int, mine: str, mode: str | None
    ) -> tuple[dict[str, Any], list[Message]]:
        """A bid's chances for JSON, and in words. The arguments are the command's, as typed."""


def percent(chance: float) -> str:
    """A whole percentage, never rounded to 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def as_json(value: Any) -> Any:
    """Messages and tuples as dicts and lists."""
    return msgspec.json.decode(msgspec.json.encode(value))
