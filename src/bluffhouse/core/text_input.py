"""Reading what people type, on any keyboard."""

import unicodedata
from itertools import groupby

LONGEST_MOVE = 1000


def fold(text: str) -> str:
    """Lower case, half-width and single-spaced. Overlong text becomes NUL, which is no move."""
    if len(text) > LONGEST_MOVE:
        return "\0"
    if len(text) > 50 and not text.isascii():
        text = _decomposed(text)
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _decomposed(text: str) -> str:
    """NFKD, in place of `unicodedata`'s, which takes quadratic time on a long run of accents."""
    chars = "".join(unicodedata.normalize("NFKD", char) for char in text)
    runs = groupby(chars, key=lambda char: unicodedata.combining(char) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def split_list(text: str) -> list[str]:
    """The items between commas. A comma within brackets does not split."""
    items, depth = [""], 0
    for char in text:
        depth = max(0, depth + (char in "([{") - (char in ")]}"))
        if char in ",，、" and not depth:
            items.append("")
        else:
            items[-1] += char
    return [item.strip() for item in items if item.strip()]
