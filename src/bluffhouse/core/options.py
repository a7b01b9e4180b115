"""Option schemas, and the checks on options from records, programs and command lines.

An option's messages are `<game>.option.<name>` and `<game>.option.<name>.help`. A choice's values
are `<game>.option.<name>.<value>`; the words of Counts and Cards are `<game>.term.<word>`,
and the usual cards' titles are `<game>.card.<title>`.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec import Struct

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.integers import plain_int
from bluffhouse.core.text_input import fold
from bluffhouse.locales import typed_words

CARD_NAME = re.compile(r"\S{1,40}")


class BadOption(BluffhouseError):
    """Its message's `place` argument is the option's dotted path, such as `markets.flat.corn`."""


class Option(Struct, frozen=True, tag_field="kind", tag=str.lower):
    name: str
    default: Any

    def check(self, value: Any) -> Any:
        """The value in its stored form. Raises BadOption."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """A typed value, as `check` expects it. Unreadable text is left for `check` to refuse."""
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            return text


class Flag(Option, frozen=True):
    forced: bool = False  # the default holds whatever is given

    def check(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise _not_one_of(self.name, value, ("true", "false"))
        return bool(self.default) if self.forced else value

    def read(self, text: str) -> Any:
        for value in (True, False):
            if text.lower() in typed_words(f"core.typed.{str(value).lower()}"):
                return value
        return text


class Choice(Option, frozen=True):
    values: tuple[str, ...]

    def check(self, value: Any) -> str:
        if value not in self.values:
            raise _not_one_of(self.name, value, self.values)
        return str(value)

    def read(self, text: str) -> Any:
        return text.lower()


class Number(Option, frozen=True):
    low: int
    high: int

    def check(self, value: Any) -> int:
        return _whole_number(self.name, value, self.low, self.high)


class Numbers(Option, frozen=True):
    """A list of `fewest` to `most` whole numbers. If the default is empty, it may be too."""

    low: int
    high: int
    fewest: int
    most: int

    def check(self, value: Any) -> list[int]:
        value = value.tolist() if hasattr(value, "tolist") else value  # a NumPy array
        if not isinstance(value, list | tuple):
            raise BadOption("core.option.not-a-list", place=self.name, value=_shown(value))
        if (value or self.default) and not self.fewest <= len(value) <= self.most:
            key = "list-exact" if self.fewest == self.most else "list-length"
            limits = {"low": self.fewest, "high": self.most}
            raise BadOption(f"core.option.{key}", place=self.name, count=len(value), **limits)
        return [_whole_number(self.name, number, self.low, self.high) for number in value]

    def read(self, text: str) -> Any:
        """`[2, 1]`, and also `2,1` or `2 1`, since a shell may take brackets for a pattern."""
        return [Option.read(self, word) for word in re.findall(r"[^\s,;、\[\]]+", text)]


class Counts(Option, frozen=True):
    """How many there are of each kind in `default`. A kind that is left out keeps its default."""

    low: int
    high: int

    def check(self, value: Any) -> dict[str, int]:
        given = self.default | _table(self.name, value, self.default)
        return {
            kind: _whole_number(f"{self.name}.{kind}", count, self.low, self.high)
            for kind, count in given.items()
        }


class Cards(Option, frozen=True):
    """A deck of named cards, each with all of `numbers` and any of `choices`."""

    fewest: int
    most: int
    numbers: tuple[str, ...]
    low: int
    high: int
    choices: dict[str, tuple[str, ...]]

    def check(self, value: Any) -> dict[str, dict[str, Any]]:
        cards = _table(self.name, value)
        if not self.fewest <= len(cards) <= self.most:
            raise BadOption(
                "core.option.card-count",
                place=self.name,
                count=len(cards),
                low=self.fewest,
                high=self.most,
            )
        return {name: self._check_card(name, card) for name, card in cards.items()}

    def _check_card(self, name: Any, value: Any) -> dict[str, Any]:
        place = f"{self.name}.{excerpt(name)}"
        if not (isinstance(name, str) and CARD_NAME.fullmatch(name) and name.isprintable()):
            raise BadOption("core.option.card-name", place=place)
        given = _table(place, value, (*self.numbers, *self.choices))
        card: dict[str, Any] = {}
        for field in self.numbers:
            if field not in given:
                raise BadOption("core.option.missing", place=place, field=field)
            card[field] = _whole_number(f"{place}.{field}", given[field], self.low, self.high)
        for field, values in self.choices.items():
            if given.get(field) is not None:
                card[field] = Choice(f"{place}.{field}", None, values).check(given[field])
        return card


def check_options(schema: Sequence[Option], given: Any) -> dict[str, Any]:
    """Every option of a schema: the given ones checked, the others at their defaults."""
    values = {} if given is None else _table("", given, [option.name for option in schema])
    checked = {}
    for option in schema:
        name, default = option.name, option.default
        # A list or table is checked even at its default, since that also copies it.
        is_plain_default = name not in values and isinstance(default, (int, str))
        checked[name] = default if is_plain_default else option.check(values.get(name, default))
    return checked


def read_options(
    schema: Sequence[Option], pairs: Iterable[str], base: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """`base`, overridden by typed `NAME=VALUE` pairs.

    `NAME.KIND=N` sets one of some Counts, and `NAME.CARD.FIELD=VALUE` one field of one card.
    """
    by_name = {option.name: option for option in schema}
    given = dict(base or {})
    for pair in pairs:
        path, *typed = re.split("[=＝]", pair, maxsplit=1)
        if not typed:
            raise BadOption("core.option.not-a-pair", place=excerpt(pair))
        name, _, within = fold(path).partition(".")
        name, text = name.replace("-", "_"), unicodedata.normalize("NFKC", typed[0]).strip()
        option = by_name.get(name)
        if isinstance(option, Cards) and not within:
            given[name] = option.read(typed[0])  # unchanged, since it holds the cards' names
        elif option is not None and not within:
            given[name] = option.read(text)
        elif isinstance(option, Counts):
            given[name] = {**given.get(name, {}), within: option.read(text)}
        elif isinstance(option, Cards):
            given[name] = _with_field(option, given.get(name, option.default), within, text)
        else:
            raise unknown_key("", f"{name}.{within}" if within else name, by_name)
        option.check(given[name])
    return given


def _with_field(option: Cards, deck: Mapping[str, Any], path: str, text: str) -> dict[str, Any]:
    typed, _, field = path.rpartition(".")
    if not typed:
        example = f"{option.name}.{next(iter(deck))}.{option.numbers[0]}=1"
        place = f"{option.name}.{excerpt(path)}"
        raise BadOption("core.option.not-a-field", place=place, example=example)
    card = find_card(deck, typed)
    if card is None:
        raise unknown_key(option.name, typed, deck)
    value = None if field in option.choices and fold(text) in ("", "none") else option.read(text)
    return {**deck, card: {**deck[card], field: value}}


def find_card(deck: Iterable[str], typed: str) -> str | None:
    """The name of the card that was meant, in whatever letter case it was typed."""
    spellings = (fold(typed), fold(typed).replace("_", "-"))
    return next((name for name in deck if fold(name) in spellings), None)


def unknown_key(within: str, key: Any, known: Iterable[str]) -> BadOption:
    place = f"{within}.{excerpt(key)}" if within else excerpt(key)
    names = list(known)
    if close := get_close_matches(str(key).lower()[:100], names, n=1):
        return BadOption("core.option.misspelt", place=place, suggestion=close[0])
    return BadOption("core.option.unknown", place=place, known=names)


def _table(place: str, value: Any, known: Iterable[str] | None = None) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise BadOption("core.option.not-a-table", place=place or "options", value=_shown(value))
    if known is not None:
        for key in value:
            if key not in known:
                raise unknown_key(place, key, known)
    return dict(value)


def _whole_number(place: str, value: Any, low: int, high: int) -> int:
    value = plain_int(value)
    if type(value) is not int or not low <= value <= high:
        raise BadOption("core.option.range", place=place, value=_shown(value), low=low, high=high)
    return value


def _not_one_of(place: str, value: Any, values: Sequence[str]) -> BadOption:
    return BadOption("core.option.choice", place=place, value=_shown(value), values=list(values))


def _shown(value: Any) -> str:
    """A value as JSON spells it, so that "5" is told from 5."""
    if isinstance(value, Mapping | list):
        return "{…}" if isinstance(value, Mapping) else "[…]"
    try:
        return excerpt(json.dumps(value, ensure_ascii=False, default=str))
    except ValueError:  # Python will not write out an integer of thousands of digits
        return "…"
