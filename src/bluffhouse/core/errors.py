"""Errors for bad input. Each has a message key, so it can be shown in the reader's language."""

from typing import Any

from bluffhouse.core.messages import Message
from bluffhouse.locales import say


class BluffhouseError(Exception):
    """Bad input of any kind. `reason` is the message key, and `str()` gives English."""

    def __init__(self, reason: str, /, **args: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = Message(reason, args)

    def __str__(self) -> str:
        return say(self.message.key, self.message.args)


class UnreadableMove(BluffhouseError):
    """The text is no move of this game."""


class IllegalMove(BluffhouseError):
    """The seat may move now, but not like that."""


class OutOfTurn(BluffhouseError):
    """The seat may not move now."""


def excerpt(value: object, length: int = 40) -> str:
    """Someone's input, short enough and safe to quote in a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:length])
    return shown + "…" if len(text) > length else shown
