"""The calls that worker processes run."""

import gzip
import pickle
import secrets
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import msgspec

from bluffhouse.bots import driver, levels
from bluffhouse.core.bot import Bot
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import State
from bluffhouse.core.records import Record, parse_record
from bluffhouse.core.textfile import decode
from bluffhouse.processes.child import limit_time
from bluffhouse.server.workers import replay as frames

START_SECONDS = 60  # for imports, which do not count as a bot's time
HINT_SECONDS = 60
QUICK_SECONDS = 20
REPORT_SECONDS = 600


class PackedRecord(NamedTuple):
    """A record that takes little memory while it waits for a worker."""

    steps: int
    pickled: bytes
    leave_out: frozenset[int] = frozenset()  # the steps that a review is not to judge


class EndgameNumber(NamedTuple):
    game: str
    number: int
    steps: int = 0  # for `Reports`, which then queues it with the shortest games


def pack(record: Record, leave_out: frozenset[int] = frozenset()) -> PackedRecord:
    return PackedRecord(len(record["steps"]), pickle.dumps(record), leave_out)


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


def play_on(record: Record, levels: dict[int, str]) -> tuple[list[str], State]:
    limit_time(START_SECONDS)
    return driver.play_on(record, levels)


def hint(game: str, view: Any) -> dict[str, Any]:
    from bluffhouse import coach

    limit_time(HINT_SECONDS)
    return coach.hint(game, view).as_json()


def read_record(upload: bytes) -> PackedRecord:
    limit_time(QUICK_SECONDS)
    record = parse_record(decode(upload))
    # JSON can spell half of a surrogate pair, which no answer could hold.
    record["players"] = [name.encode("utf-8", "replace").decode() for name in record["players"]]
    return pack(record)


def replay(record: PackedRecord) -> bytes:
    return _report(frames.replay, record)


def review(record: PackedRecord) -> bytes:
    from bluffhouse import coach

    return _report(partial(coach.review, leave_out=record.leave_out), record)


def turning_point(record: PackedRecord) -> bytes:
    from bluffhouse.coach import puzzles

    return _report(puzzles.turning_point, record)


def endgame(wanted: EndgameNumber) -> bytes:
    from bluffhouse.coach import puzzles

    limit_time(START_SECONDS)
    return gzip.compress(msgspec.json.encode(puzzles.endgame(wanted.game, wanted.number)))


def _report(make: Callable[[Record], Any], record: PackedRecord) -> bytes:
    limit_time(min(START_SECONDS + record.steps / 10, REPORT_SECONDS))
    return gzip.compress(msgspec.json.encode(make(pickle.loads(record.pickled))))


def read_rules(game: str, upload: bytes, players: int) -> dict[str, Any]:
    from bluffhouse.core.rulesfile import parse_rules

    limit_time(QUICK_SECONDS)
    text = decode(upload)
    if not text.strip():
        raise BluffhouseError("core.file.empty")
    return parse_rules(game, text, players)
