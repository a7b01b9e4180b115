"""The record format, as docs/bot-authors/records.md describes it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypedDict

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.textfile import check_unicode, escape_replacement, read_text, write_text

FORMAT = 1
MOST_NESTING = 100  # records are pickled between processes, and pickle fails on deep nesting


class Record(TypedDict):
    format: int
    game: str
    players: list[str]
    options: dict[str, Any]
    steps: list[str]


def check_record(data: Any) -> Record:
    """Check a record's shape. Its game, options and steps are checked by replaying it."""
    if not isinstance(data, Mapping):
        raise BluffhouseError("core.record.not-an-object")
    for key in ("format", "game", "players", "steps"):
        if key not in data:
            raise BluffhouseError("core.record.missing", field=key)
        if key == "format":
            _check_format(data[key])
    if not isinstance(data["game"], str):
        raise BluffhouseError("core.record.not-text", field="game")
    for key in ("players", "steps"):
        if not isinstance(data[key], list | tuple):
            raise BluffhouseError("core.record.not-a-list", field=key)
        for number, item in enumerate(data[key], 1):
            if not isinstance(item, str):
                raise BluffhouseError(f"core.record.{key}-not-text", number=number)
    return Record(
        format=FORMAT,
        game=data["game"],
        players=list(data["players"]),
        options=data.get("options", {}),
        steps=list(data["steps"]),
    )


def _check_format(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise BluffhouseError("core.record.bad-format", format=FORMAT)
    if version > FORMAT:
        raise BluffhouseError("core.record.newer", format=excerpt(version))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise BluffhouseError("core.record.repeated-key", field=excerpt(key))
        table[key] = value
    return table


def parse_record(text: str) -> Record:
    if not text.strip():
        raise BluffhouseError("core.file.empty")
    check_unicode(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise _syntax_error(error) from None
    except (RecursionError, ValueError):
        raise BluffhouseError("core.record.outsized") from None
    record = check_record(data)
    if _is_too_deep(record["options"]):
        raise BluffhouseError("core.record.outsized")
    return record


def _syntax_error(error: json.JSONDecodeError) -> BluffhouseError:
    if error.doc.lstrip().startswith('"'):  # a string, whatever else is wrong with it
        return BluffhouseError("core.record.not-an-object")
    place = {"line": error.lineno, "column": error.colno}
    found = error.doc[error.pos : error.pos + 1]
    if found.isascii():
        return BluffhouseError("core.record.not-json", cause=error.msg, **place)
    # The code point identifies a character that is invisible, or that looks like a plain one.
    named = {"character": excerpt(found), "code": f"U+{ord(found):04X}"}
    return BluffhouseError("core.record.stray-character", **named, **place)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING):
        level = [
            item
            for it in level
            if isinstance(it, (dict, list))
            for item in (it.values() if isinstance(it, dict) else it)
        ]
    return bool(level)


def read_record(path: Path) -> Record:
    return parse_record(read_text(path))


def dump_record(record: Mapping[str, Any]) -> str:
    return escape_replacement(json.dumps(record, ensure_ascii=False, indent=1)) + "\n"


def write_record(path: Path, record: Mapping[str, Any]) -> None:
    write_text(path, dump_record(record))
