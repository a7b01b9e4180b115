"""The calls that worker processes run."""

import secrets
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

import msgspec

from bluffhouse.bots import Bot, levels
from bluffhouse.core.records import Record


@cache
def _factory(game: str | None, bot: str) -> Any:
    if game:
        return levels(game)[bot]
    from bluffhouse.bots.user import load_bot

    return load_bot(bot)


def load(game: str | None, bot: str) -> None:
    """Import a game's level, or without a game a user's `my_bot.py:MyBot`."""
    _factory(game, bot)


@lru_cache(64)
def _bot(game: str | None, bot: str, seat: str) -> Bot:
    built: Bot = _factory(game, bot)(seed=secrets.randbits(32))
    return built


def choose(game: str | None, bot: str, seat: str, view: Any) -> str | None:
    move = _bot(game, bot, seat).choose(view)
    return None if move is None else str(move)


def load_coach() -> None:
    import_module("bluffhouse.coach")


def hint(game: str, view: Any) -> dict[str, Any]:
    from bluffhouse import coach

    return coach.hint(game, view).as_json()


def review(record: Record) -> bytes:
    from bluffhouse import coach

    return msgspec.json.encode(coach.review(record))
