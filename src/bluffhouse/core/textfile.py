"""Reading and writing the text files that people keep."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bluffhouse.core.errors import BluffhouseError, excerpt

LARGEST_FILE = 5 * 1024 * 1024
REPLACEMENT = "\ufffd"


def decode(data: bytes, largest: int = LARGEST_FILE) -> str:
    """A file's text. Bytes that are not Unicode become REPLACEMENT, for `check_unicode` to find."""
    if len(data) > largest:
        raise BluffhouseError("core.file.too-large", megabytes=largest >> 20)
    return data.decode(json.detect_encoding(data), "replace")


def check_unicode(text: str) -> None:
    if REPLACEMENT in text:
        line = text.count("\n", 0, text.index(REPLACEMENT)) + 1
        raise BluffhouseError("core.file.encoding", line=line)


def escape_replacement(text: str) -> str:
    """JSON or TOML that passes `check_unicode` even if somebody's name holds that character."""
    return text.replace(REPLACEMENT, "\\ufffd")


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Put a file's name before any refusal that is raised while it is in use."""
    name = excerpt(path, 200)
    try:
        yield
    except BluffhouseError as error:
        raise BluffhouseError("core.file.at", file=name, cause=error.message) from None


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(largest + 1), largest)
    except FileNotFoundError:
        raise BluffhouseError("core.file.missing") from None
    except OSError as error:
        raise BluffhouseError("core.file.unreadable", cause=error.strerror) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        file = excerpt(path, 200)
        raise BluffhouseError("core.file.unwritable", file=file, cause=error.strerror) from None


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    data = text.encode("utf-8", "backslashreplace")
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    with writing(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
