"""The language of whoever runs this program."""

from contextvars import ContextVar

from bluffhouse import locales
from bluffhouse.core.errors import BluffhouseError, excerpt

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
