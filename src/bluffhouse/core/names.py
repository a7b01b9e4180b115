"""Players' names, and other text from users that is about to be shown."""

import unicodedata
from collections.abc import Iterable

from bluffhouse.core.errors import BluffhouseError

LONGEST_NAME = 24
# Controls and line breaks would drive a terminal, and direction marks would reorder what follows.
UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


def _unsafe(char: str) -> bool:
    return unicodedata.category(char) in UNSAFE_CATEGORIES or char in DIRECTION_MARKS


def plain(text: str) -> str:
    """Text that is safe to print on one line of a terminal or a log."""
    return "".join("\ufffd" if _unsafe(char) else char for char in text)


def _look(name: str) -> str:
    """What a reader sees of a name: no letter case, width or invisible characters."""
    shown = (c for c in name if unicodedata.category(c) != "Cf" and c not in BLANK_LETTERS)
    return unicodedata.normalize("NFKC", "".join(shown)).casefold().strip()


def clean_name(name: str, taken: Iterable[str] = ()) -> str:
    """A typed name with its spaces tidied. Refuses an empty, overlong, unsafe or taken one."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > LONGEST_NAME:
        raise BluffhouseError("core.name.long", most=LONGEST_NAME)
    if any(map(_unsafe, name)):
        raise BluffhouseError("core.name.control")
    if not _look(name):
        raise BluffhouseError("core.name.empty")
    if _look(name) in map(_look, taken):
        raise BluffhouseError("core.name.taken", name=name)
    return name
