"""The calls that worker processes run."""

import secrets
from functools import cache, lru_cache
from typing import Any

import msgspec

from bluffhouse.bots import Bot, levels
from bluffhouse.core.records import Record
from bluffhouse.processes.child import limit_time

START_SECONDS = 60  # for imports, which do not count as a bot's time
HINT_SECONDS = 60
REVIEW_SECONDS = 600


@cache
def _factory(game: str | None, bot: str) -> Any:
    if game:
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


def hint(game: str, view: Any) -> dict[str, Any]:
    from bluffhouse import coach

    limit_time(HINT_SECONDS)
    return coach.hint(game, view).as_json()


def review(record: Record) -> bytes:
    from bluffhouse import coach

    limit_time(REVIEW_SECONDS)
    return msgspec.json.encode(coach.review(record))
