"""Bots by game and level."""

from collections.abc import Callable, Mapping
from typing import Any, NotRequired, Protocol, TypedDict, cast

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import Move
from bluffhouse.core.integers import plain_int
from bluffhouse.core.registry import load_spec
from bluffhouse.locales import listed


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


def levels(game: str) -> Mapping[str, BotFactory]:
    return cast(Mapping[str, BotFactory], load_spec(game).levels())


def bot_names(lang: str) -> list[str]:
    return listed("core.bot-names", lang)


def strongest_level(game: str) -> str:
    return list(levels(game))[-1]


def make_bot(game: str, level: str = "normal", seed: int | None = None) -> Bot:
    known = levels(game)
    if level not in known:
        raise BluffhouseError("core.unknown-level", level=excerpt(level), levels=list(known))
    return known[level](seed=plain_int(seed))
