"""The language that a command speaks."""

import sys
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import Any

from bluffhouse import locales
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.messages import Message

_chosen_language: ContextVar[str | None] = ContextVar("language", default=None)


def choose_language(tag: str | None) -> str:
    lang = None if tag is None else locales.match_language(tag)
    if tag is not None and lang is None:
        raise BluffhouseError("core.language", lang=excerpt(tag), known=locales.LANGUAGES)
    _chosen_language.set(lang)
    return language()


def language() -> str:
    """The language that `--lang` chose, or else the locale's."""
    return _chosen_language.get() or locales.system_language()


def warn(messages: Iterable[Message]) -> None:
    for message in messages:
        print(tell(message), file=sys.stderr)


def say(key: str, /, **args: Any) -> str:
    return locales.say(key, args, language())


def tell(message: Message, names: Sequence[str] = ()) -> str:
    return locales.say(message.key, message.args, language(), names)
