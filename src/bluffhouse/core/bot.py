"""What a bot is, and which a game must have."""

from collections.abc import Callable
from typing import Any, NotRequired, Protocol, TypedDict

from bluffhouse.core.game import Move


class Bot(Protocol):
    def choose(self, view: Any) -> Move | None:
        """A legal move or its string. A seat that may only interrupt declines with None."""


BotFactory = Callable[..., Bot]  # called with `seed=`


class Levels(TypedDict):
    """A game's bots, listed weakest first. All but `expert` must answer within a millisecond or so,
    since the server runs them on its event loop."""

    random: BotFactory
    easy: BotFactory  # plays the guided game
    odds: NotRequired[BotFactory]
    normal: BotFactory  # the default, and the stand-in for a player who is away or a bot that fails
    expert: NotRequired[BotFactory]
