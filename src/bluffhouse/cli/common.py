"""Parameters and output that several commands share."""

import json
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Annotated, Any

import typer

from bluffhouse import locales
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import GAMES

_chosen_language: ContextVar[str | None] = ContextVar("language", default=None)


def _choose_language(tag: str | None) -> str:
    lang = None if tag is None else locales.match_language(tag)
    if tag is not None and lang is None:
        raise BluffhouseError("core.language", lang=excerpt(tag), known=locales.LANGUAGES)
    _chosen_language.set(lang)
    return language()


def language() -> str:
    """The language that `--lang` chose, or else the locale's."""
    return _chosen_language.get() or locales.system_language()


GameName = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES) + ".")]
Players = Annotated[int | None, typer.Option("--players", help="Seats at the table.")]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set a game option; may be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        envvar="BLUFFHOUSE_LANG",
        callback=_choose_language,
        is_eager=True,
        help="en or zh-TW; by default the locale's.",
    ),
]


def say(key: str, /, **args: Any) -> str:
    return locales.say(key, args, language())


def tell(message: Message, names: Sequence[str] = ()) -> str:
    return locales.say(message.key, message.args, language(), names)


def print_json(value: Any) -> None:
    # ASCII, so that it survives any console and any pipe.
    print(json.dumps(value), flush=True)
