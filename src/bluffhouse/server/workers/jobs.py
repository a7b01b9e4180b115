"""The calls that worker processes run."""

import gzip
import secrets
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

from bluffhouse.bots import levels, make_bot
from bluffhouse.core.bot import Bot
from bluffhouse.processes.child import limit_time
from bluffhouse.routes.jobs import Source

START_SECONDS = 60  # for imports, which do not count as a bot's time
EXPERT_SECONDS = 60
QUICK_SECONDS = 20
REPORT_SECONDS = 600


T = TypeVar("T")


@cache
def _factory(game: str | None, bot: str) -> Any:
    if game:
        make_bot(game, bot)  # the first one imports what it needs
        return levels(game)[bot]
    from bluffhouse.bots.user import load_bot

    return load_bot(bot)


def load(game: str | None, bot: str) -> None:
    """Import a game's level, or without a game a user's `my_bot.py:MyBot`."""
    limit_time(START_SECONDS)
    _factory(game, bot)


@lru_cache(64)
def _bot(game: str | None, bot: str, seat: str) -> Bot:
    built: Bot = _factory(game, bot)(seed=secrets.randbits(32))
    return built


def choose(game: str | None, bot: str, seat: str, view: Any, seconds: float) -> str | None:
    load(game, bot)
    limit_time(seconds)
    move = _bot(game, bot, seat).choose(view)
    return None if move is None else str(move)


def within(seconds: float, job: Callable[..., T], *args: Any) -> T:
    limit_time(seconds)
    return job(*args)


def zipped_report(job: Callable[[Source], object], source: Source) -> bytes:
    limit_time(min(START_SECONDS + source.steps / 10, REPORT_SECONDS))
    return gzip.compress(msgspec.json.encode(job(source)))
