"""Reading what people type, on any keyboard."""

import unicodedata

LONGEST_MOVE = 1000


def fold(text: str) -> str:
    """Lower case, half-width and single-spaced. Overlong text becomes something no game reads."""
    if len(text) > LONGEST_MOVE:
        return "\0"
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
