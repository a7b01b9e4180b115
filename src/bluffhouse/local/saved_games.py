"""All of a device's games and progress as one file, since browsers may clear what they store."""

import re
from datetime import date
from typing import Any, NotRequired, TypedDict

import msgspec
from msgspec import Struct

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.messages import Message
from bluffhouse.core.study import StudyPosition
from bluffhouse.core.textfile import check_unicode, decode, escape_replacement
from bluffhouse.local.call import LocalCall
from bluffhouse.local.store import BrowserStore, last_with_setup
from bluffhouse.routes.declaring import File, Routes
from bluffhouse.table import views
from bluffhouse.table.changes import Change, Conflict
from bluffhouse.table.environment import Environment
from bluffhouse.table.errors import Refusal
from bluffhouse.table.table import load
from bluffhouse.table.tokens import TABLE_ID

routes = Routes("/saved-games")

FORMAT = 1
LARGEST_FILE = 100 * 1024 * 1024
OPENING = re.compile(rb'\s*\{\s*"bluffhouse_games"')


class Tokens(TypedDict):
    table: str
    tokens: list[str]


class Mistake(TypedDict):
    step: int
    percent: int
    kind: Message
    theme: str | None
    study: StudyPosition | None


class Reviewed(TypedDict):
    lost: float
    stats: dict[str, int]
    steps: list[int]
    mistakes: NotRequired[list[Mistake]]


class PlayedGame(TypedDict):
    table: str
    number: int
    game: str
    seat: int
    players: int
    level: str | None
    won: bool
    at: float
    review: NotRequired[Reviewed]


class Remembered(TypedDict):
    """The page's own part, as `web/local/saved-games.js` has it."""

    tables: list[Tokens]
    played: list[PlayedGame]
    puzzles: dict[str, bool]


class Version(Struct):
    bluffhouse_games: int


class SavedGames(Version):
    remembered: Remembered
    tables: list[list[Change]]


@routes("POST", "/write")
async def write(call: LocalCall, body: Remembered) -> File:
    tables = [await call.archive.after(last.table_id, 0) for last in await call.archive.latest()]
    text = msgspec.json.encode(SavedGames(FORMAT, body, tables)).decode()
    return File(f"bluffhouse-{date.today()}.json", "application/json", escape_replacement(text))


@routes("POST", "/read")
async def read(call: LocalCall, upload: bytes) -> dict[str, Any]:
    """Add what the device lacks. A game that went another way here stays as it is here."""
    saved = _parse(upload)
    added = differing = damaged = 0
    for changes in saved.tables:
        if not await _opens(call.tables.env, changes):
            damaged += 1
            continue
        id = changes[0].table_id
        here = await _stored(call.archive, id)
        try:
            restored = await call.archive.restore(id)
            if here[: len(changes)] != changes[: len(here)]:
                differing += 1
            elif len(changes) > len(here):
                await call.archive.extend(changes[len(here) :])
                added += 1
            elif restored:
                added += 1
        except Conflict:
            differing += 1
    counts = {"added": added, "differing": differing, "damaged": damaged}
    return {"remembered": saved.remembered, **counts}


async def _stored(store: BrowserStore, table: str) -> list[Change]:
    try:
        return await store.after(table, 0)
    except Refusal:  # the games can still be played from memory
        return []


def _parse(upload: bytes) -> SavedGames:
    text = decode(upload, LARGEST_FILE)
    check_unicode(text)
    try:
        if msgspec.json.decode(text, type=Version).bluffhouse_games > FORMAT:
            raise BluffhouseError("local.file.newer")
    except msgspec.ValidationError:
        raise BluffhouseError("local.file.other") from None
    except (ValueError, RecursionError) as error:
        kind = "damaged" if "bluffhouse_games" in text[:100] else "other"
        raise BluffhouseError(f"local.file.{kind}", cause=excerpt(error, 120)) from None
    try:
        return msgspec.json.decode(text, type=SavedGames)
    except ValueError as error:
        raise BluffhouseError("local.file.damaged", cause=excerpt(error, 120)) from None


async def _opens(env: Environment, changes: list[Change]) -> bool:
    try:
        id, number = changes[0].table_id, changes[-1].number
        in_order = [(id, version) for version in range(1, len(changes) + 1)]
        if not TABLE_ID.fullmatch(id) or [change[:2] for change in changes] != in_order:
            return False
        await load(env, [change for change in changes if change.number == number])
        views.summary(last_with_setup(changes), None)
    except (BluffhouseError, LookupError, ValueError):
        return False
    return True
