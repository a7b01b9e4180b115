"""The message catalogues, shared by the terminal and the browser.

A language is a folder of JSON files here, and one of the same name in each game's `locales/`.
A template's placeholders are `{x}`, `{x:seat}` (a seat's name), `{x:some.prefix}` (the message
`some.prefix.<x>`, or x itself if there is none) and `{n|one|many}`. A list is put into words item
by item, and a nested message is too. docs/contributors/architecture.md says how to add a language.
"""

import json
import locale
import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[1]
FALLBACK = "en"
LANGUAGES = tuple(
    sorted(
        (file.parent.name for file in PACKAGE.glob("locales/*/language.json")),
        key=lambda lang: (lang != FALLBACK, lang),
    )
)
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.-]+))?(?:\|([^}]*))?\}")


def _read(file: Path) -> dict[str, str]:
    messages: dict[str, str] = json.loads(file.read_text(encoding="utf-8"))
    return messages


@cache
def areas(lang: str) -> dict[str, dict[str, str]]:
    """A language's own messages, by the path of the file that holds them."""
    places = (f"locales/{lang}/*.json", f"games/*/locales/{lang}/*.json")
    files = [file for place in places for file in sorted(PACKAGE.glob(place))]
    return {file.relative_to(PACKAGE).as_posix(): _extended(file) for file in files}


def _extended(file: Path) -> dict[str, str]:
    """A game's file with `"extends": "dice"` also has, under its own name, the `dice.…` messages
    that it lacks of those in `games/dice`'s file of the same name."""
    messages = _read(file)
    if family := messages.pop("extends", None):
        folder = file.parents[2]
        game = folder.name.replace("_", "-")
        for key, text in _read(folder.with_name(family) / file.relative_to(folder)).items():
            if key.startswith(f"{family}."):
                own = text.replace(f":{family}.", f":{game}.")
                messages.setdefault(game + key.removeprefix(family), own)
    return messages


@cache
def catalogue(lang: str) -> dict[str, str]:
    """Every message, in English where the language lacks it."""
    own = {key: text for area in areas(lang).values() for key, text in area.items()}
    if lang == FALLBACK:
        return own
    english = catalogue(FALLBACK).items()
    return {key: own[key] if key in own else _borrowed(text) for key, text in english}


def _borrowed(template: str) -> str:
    """An English template, its plurals marked `{n:en|…}` so that they keep the English rule."""
    return re.sub(r"\{(\w+)\|", rf"{{\1:{FALLBACK}|", template)


@cache
def about(lang: str) -> dict[str, str]:
    """A language's name, tags and plural rule, without reading its other messages."""
    return _read(PACKAGE / "locales" / lang / "language.json")


def listed(key: str, lang: str) -> list[str]:
    """The items of a message that is a comma-separated list."""
    return [word.strip() for word in re.split("[,，]", catalogue(lang)[key]) if word.strip()]


@cache
def typed_words(key: str) -> tuple[str, ...]:
    """The words that people may type for something, in any language. Its message lists them."""
    return tuple(dict.fromkeys(word for lang in LANGUAGES for word in listed(key, lang)))


def match_language(tag: str) -> str | None:
    """Our language for a tag such as `zh_TW.UTF-8`, `zh-Hant` or `en-GB`, if we have one.

    Each language lists the tags that it serves, and the longest that begins this one wins.
    """
    wanted = re.sub(r"[^a-z0-9]+", "-", tag.strip().lower()) + "-"
    matches = [
        (len(served), lang)
        for lang in LANGUAGES
        for served in about(lang)["language.tags"].split()
        if wanted.startswith(f"{served}-")
    ]
    return max(matches)[1] if matches else None


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tag := os.environ.get(variable):
            return match_language(tag) or FALLBACK
    try:
        # Windows sets none of those variables.
        return match_language(locale.getlocale()[0] or "") or FALLBACK
    except ValueError:
        return FALLBACK


def _plural(count: Any, forms: Sequence[str], lang: str) -> str:
    """The rule is a pattern for each form but the last, which takes all other numbers."""
    patterns = about(lang)["language.plural"].split()
    fitting = (
        form for it, form in zip(patterns, forms, strict=False) if re.fullmatch(it, str(count))
    )
    return next(fitting, forms[-1])


def say(
    key: str, args: Mapping[str, Any] | None = None, lang: str = "en", names: Sequence[str] = ()
) -> str:
    """Put a message into words. A seat that `names` does not reach is called by its number."""
    messages = catalogue(lang)
    values = args or {}

    def words(value: Any, prefix: str | None) -> str:
        if isinstance(value, list | tuple):
            return messages["core.list-separator"].join(words(item, prefix) for item in value)
        if isinstance(value, Mapping):
            return say(value["key"], value.get("args"), lang, names)
        if hasattr(value, "key"):
            return say(value.key, value.args, lang, names)
        if prefix == "seat":
            return names[value] if value < len(names) else say("core.seat", {"seat": value}, lang)
        text = json.dumps(value) if isinstance(value, bool) else str(value)
        return messages.get(f"{prefix}.{text}", text) if prefix else text

    def fill(placeholder: re.Match[str]) -> str:
        name, prefix, forms = placeholder.groups()
        if forms is not None:
            return _plural(values[name], forms.split("|"), prefix or lang)
        return words(values[name], prefix)

    return PLACEHOLDER.sub(fill, messages[key])
