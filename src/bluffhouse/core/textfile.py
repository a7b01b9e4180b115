"""Reading and writing the text files that people keep, however their editor saved them."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bluffhouse.core.code_pages import guess_code_page
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.language import language

LARGEST_FILE = 5 * 1024 * 1024
COMMENT = re.compile(rb"""(?m)^((?:[^#"'\r\n]|"[^"\r\n]*+"|'[^'\r\n]*+')*+)#[^\r\n]*""")


def decode(data: bytes, lang: str | None = None, has_comments: bool = False) -> str:
    """A file's text, with plain line ends: any Unicode encoding, or else an older code page.

    With `has_comments`, what follows a `#` may be in any encoding at all.
    """
    if len(data) > LARGEST_FILE:
        raise BluffhouseError("core.file.too-large", megabytes=LARGEST_FILE >> 20)
    encoding: str = json.detect_encoding(data)
    is_narrow = encoding.startswith("utf-8")
    content = COMMENT.sub(rb"\1", data) if has_comments and is_narrow else data
    try:
        content.decode(encoding)
    except UnicodeDecodeError as error:
        code_page = guess_code_page(content, lang or language()) if encoding == "utf-8" else None
        if code_page is None:
            line = content.count(b"\n", 0, error.start) + 1
            raise BluffhouseError("core.file.encoding", line=line) from None
        encoding = code_page
    text = data.decode(encoding, "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    """Put a file's name before any refusal that is raised while it is in use."""
    name = excerpt(path, 200)
    try:
        yield
    except BluffhouseError as error:
        raise BluffhouseError("core.file.at", file=name, cause=error.message) from None


def read_text(path: Path, has_comments: bool = False) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(LARGEST_FILE + 1), has_comments=has_comments)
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
