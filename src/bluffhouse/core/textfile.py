"""Reading and writing the text files that people keep, however their editor saved them."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bluffhouse.core.errors import BluffhouseError, excerpt

LARGEST_FILE = 5 * 1024 * 1024


def decode(data: bytes) -> str:
    """The text of a UTF-8, UTF-16 or UTF-32 file, with or without a BOM, with plain line ends."""
    if len(data) > LARGEST_FILE:
        raise BluffhouseError("core.file.too-large", megabytes=LARGEST_FILE >> 20)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BluffhouseError("core.file.encoding", line=line) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Put a file's name before any refusal that is raised while it is in use."""
    name = excerpt(path, 200)
    try:
        yield
    except BluffhouseError as error:
        raise BluffhouseError("core.file.at", file=name, cause=error.message) from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1))
    except FileNotFoundError:
        raise BluffhouseError("core.file.missing") from None
    except OSError as error:
        raise BluffhouseError("core.file.unreadable", cause=error.strerror) from None


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    data = text.encode("utf-8", "backslashreplace")
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            draft.write_bytes(data)
            draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BluffhouseError(
            "core.file.unwritable", file=excerpt(path, 200), cause=error.strerror
        ) from None
