"""The message catalogues, shared by the terminal and the browser.

A template's placeholders are `{x}`, `{x:seat}` (a seat's name), `{x:some.prefix}` (the message
`some.prefix.<x>`, or x itself if there is none) and `{n|one|many}`. A list is put into words item
by item, and a nested message is too.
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
LANGUAGES = ("en", "zh-TW")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.-]+)|\|([^|}]*)\|([^|}]*))?\}")


@cache
def areas(lang: str) -> dict[str, dict[str, str]]:
    """A language's messages, by the path of the file that holds them."""
    files = sorted(
        [*PACKAGE.glob(f"locales/{lang}/*.json"), *PACKAGE.glob(f"games/*/locales/{lang}/*.json")]
    )
    return {
        file.relative_to(PACKAGE).as_posix(): json.loads(file.read_text(encoding="utf-8"))
        for file in files
    }


@cache
def catalogue(lang: str) -> dict[str, str]:
    return {key: text for area in areas(lang).values() for key, text in area.items()}


@cache
def typed_words(key: str) -> tuple[str, ...]:
    """The words that people may type for something, in any language. Its message lists them."""
    listed = (catalogue(lang)[key].split(",") for lang in LANGUAGES)
    return tuple(dict.fromkeys(word.strip() for words in listed for word in words if word.strip()))


def match_language(tag: str) -> str | None:
    """Our language for a tag such as `zh_TW.UTF-8`, `zh-Hant` or `en-GB`, if we have one."""
    tag = tag.strip().lower()
    if re.match(r"zh\b|zh_|chinese", tag):
        return "zh-TW"
    return "en" if re.match(r"en\b|en_|english", tag) else None


def system_language() -> str:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tag := os.environ.get(variable):
            return match_language(tag) or "en"
    try:
        # Windows sets none of those variables.
        return match_language(locale.getlocale()[0] or "") or "en"
    except ValueError:
        return "en"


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
        name, prefix, one, many = placeholder.groups()
        if one is not None:
            return one if values[name] == 1 else many
        return words(values[name], prefix)

    return PLACEHOLDER.sub(fill, messages[key])
