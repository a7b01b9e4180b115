"""Bots by game and level."""

from collections.abc import Mapping
from typing import cast

from bluffhouse.core.bot import Bot, BotFactory
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import Move as Move
from bluffhouse.core.integers import plain_int
from bluffhouse.core.registry import load_spec
from bluffhouse.locales import listed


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
