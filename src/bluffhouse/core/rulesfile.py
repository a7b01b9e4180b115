"""Rules files: a game's options as TOML, for designers to keep, edit and pass around."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.game import AnyGame
from bluffhouse.core.options import (
    BadOption,
    Cards,
    Choice,
    Counts,
    Flag,
    Number,
    Numbers,
    Option,
    check_options,
    unknown_key,
)
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.core.text_input import fold
from bluffhouse.core.textfile import check_unicode, escape_replacement, in_file, read_text
from bluffhouse.locales import LANGUAGES, catalogue, say

AUTO = "auto"  # the default for whatever table size the file is used with
MOST_CHARACTERS = 50_000
MOST_KEY_PARTS = 8  # parts of a dotted key or a [header]; an option needs three at most

# An unclosed string runs to the end of its line, so that no part of a line is searched twice.
TOKEN = re.compile(
    r"""(?P<comment>[#＃].*)
    | (?P<kept>"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)
    | [“”‘’「＂](?P<curly>[^“”‘’「」＂\n]*+)[“”‘’」＂]
    | (?P<word>[\w\-－]+)
    | (?P<other>[^\x00-\x7f])""",
    re.VERBOSE,
)
LITERAL = re.compile(r"true|false|-?[0-9][0-9_]*")
STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+')"""
DEEP_KEY = re.compile(rf"[ \t\[]*+(?:(?:{STRING}|[\w-]++)[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}")
# In valid TOML: brackets and line ends, and the strings and comments in which they do not count.
STRUCTURE = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}' + r"|'''.*?'{3,5}|" + STRING + r"|#[^\n]*|[][{}\n]", re.DOTALL
)

KeyPath = tuple[str, ...]  # the keys that lead to a value, as the file spells them


def read_given(game: str, path: Path, players: int) -> dict[str, Any]:
    """Only the options that a file sets, without defaults. An error starts with its name."""
    with in_file(path):
        return _parse_given(game, load_game(game).schema(players), read_text(path))


def parse_rules(game: str, text: str, players: int | None = None) -> dict[str, Any]:
    """Every option for a table of `players`, or without `players` just those that the text sets."""
    rules = load_game(game)
    schema = rules.schema(_table_size(rules, players))
    given = _parse_given(game, schema, text)
    options = check_options(schema, given)
    return {name: options[name] for name in given} if players is None else options


def _parse_given(game: str, schema: Iterable[Option], text: str) -> dict[str, Any]:
    if len(text) > MOST_CHARACTERS:
        raise BluffhouseError("rulesfile.too-long", most=MOST_CHARACTERS)
    return _Reader(game, schema, re.split(r"\r\n?|\n", text)).options()


def dump_rules(
    game: str,
    options: Mapping[str, Any] | None = None,
    players: int | None = None,
    lang: str = "en",
) -> str:
    """A commented file of all options. Those not in `options` have their defaults."""
    rules = load_game(game)
    schema = rules.schema(_table_size(rules, players))
    values = check_options(schema, options)
    lines = _comment(say("rulesfile.heading", {"game": game}, lang))
    # Whatever follows a [table] belongs to it, so the tables come last.
    for option in sorted(schema, key=lambda option: isinstance(option, Counts | Cards)):
        lines += ["", *_dump_option(rules, option, values[option.name], lang)]
    text = escape_replacement("\n".join(lines)) + "\n"
    _parse_given(game, schema, text)  # refuses card names that differ only in letter case
    return text


def _table_size(game: AnyGame, players: int | None) -> int:
    return game.default_players if players is None else check_players(game, players)


def _as_toml(token: re.Match[str]) -> str:
    """Strict TOML for what people type: bare words in any script, curly quotes, ＝."""
    if token["comment"]:
        return ""
    if token["curly"] is not None:
        return _quoted(token["curly"])
    if word := token["word"]:
        return word if LITERAL.fullmatch(word) else _quoted(word)
    return token["kept"] or unicodedata.normalize("NFKC", token["other"])


def _lookup_key(word: str) -> str:
    return re.sub(r"[ _-]", "", fold(word))


class _Reader:
    def __init__(self, game: str, schema: Iterable[Option], lines: list[str]) -> None:
        self.game = game
        self.schema = {option.name: option for option in schema}
        self.written = lines
        self.lines = [TOKEN.sub(_as_toml, line) + "\n" for line in lines]
        self.key_paths: dict[str, KeyPath] = {}  # by the dotted path that a BadOption names
        self.names_by_spelling: dict[tuple[str, ...], dict[str, str]] = {}

    def options(self) -> dict[str, Any]:
        given = {}
        try:
            for name, value in self._entries(self._parse(), "", self.schema, "option"):
                if not (isinstance(value, str) and fold(value) == AUTO):
                    option = self.schema[name]
                    given[name] = self._value(option, value)
                    option.check(given[name])
        except BadOption as error:
            # What is inside a table that was given as JSON text has no place of its own.
            place = error.message.args["place"]
            line = self._line_of(
                self.key_paths.get(place) or self.key_paths[place.partition(".")[0]]
            )
            raise BadOption("rulesfile.at", line=line, cause=error.message) from None
        return given

    def _parse(self) -> dict[str, Any]:
        check_unicode("".join(self.lines))  # they have no comments, which may be in any encoding
        # tomllib takes quadratic time in the number of parts of a dotted key or a header.
        if any(DEEP_KEY.match(line) or line.count(".") > 500 for line in self.lines):
            raise BluffhouseError("rulesfile.outsized")
        try:
            return tomllib.loads("".join(self.lines))
        except tomllib.TOMLDecodeError as error:
            found = re.search(r"at line (\d+), column \d+\)$", str(error))
            line = int(found[1]) if found else len("\n".join(self.written).rstrip().split("\n"))
            twice = re.search("twice|overwrite|Duplicate|redefine|mutate", str(error))
            key = "rulesfile.twice" if twice else "rulesfile.not-toml"
            text = excerpt(self.written[line - 1].strip(), 60)
            raise BluffhouseError(key, line=line, text=text) from None
        except (RecursionError, ValueError):
            raise BluffhouseError("rulesfile.outsized") from None

    def _value(self, option: Option, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(option, Counts):
            entries = self._entries(value, option.name, option.default, "term")
            return {kind: _number(count) for kind, count in entries}
        if isinstance(value, dict) and isinstance(option, Cards):
            entries = self._entries(value, option.name, option.default, "card", own_names=True)
            cards = {name: self._card(option, name, card) for name, card in entries}
            # Sort the usual cards among themselves, and leave the others where they are. A seed
            # then deals the same however a file orders the usual cards, or if it renames one.
            usual = (name for name in option.default if name in cards)
            names = [next(usual) if name in option.default else name for name in cards]
            return {name: cards[name] for name in names}
        if isinstance(value, list) and isinstance(option, Numbers):
            return list(map(_number, value))
        if isinstance(value, str) and isinstance(option, Choice):
            return self._resolve(value, option.values, f"option.{option.name}") or value
        if isinstance(value, str):
            return option.read(value if isinstance(option, Cards) else fold(value))
        return value

    def _card(self, option: Cards, name: str, card: Any) -> Any:
        within = f"{option.name}.{excerpt(name)}"
        if not isinstance(card, dict):
            self._refuse_misplaced_option(name, within)
            return card
        fields = dict(self._entries(card, within, (*option.numbers, *option.choices), "term"))
        for field, value in fields.items():
            if field in option.numbers:
                fields[field] = _number(value)
            elif isinstance(value, str):
                fields[field] = self._resolve(value, option.choices[field], "term") or value
        return fields

    def _entries(
        self,
        table: dict[str, Any],
        within: str,
        known: Iterable[str],
        kind: str,
        own_names: bool = False,
    ) -> Iterator[tuple[str, Any]]:
        """A table's entries under the schema's names. Notes each one's keys, to find its line."""
        seen = set()
        for key, value in table.items():
            known_name = self._resolve(key, known, kind)
            name = known_name or key
            place = f"{within}.{excerpt(name)}" if within else excerpt(name)
            self.key_paths[place] = (*self.key_paths.get(within, ()), key)
            if not (known_name or own_names):
                self._refuse_misplaced_option(key, place)
                raise self._unknown(within, key, known, kind)
            if fold(name) in seen:
                raise BadOption("rulesfile.same-key", place=place)
            seen.add(fold(name))
            yield name, value

    def _spellings(self, names: Iterable[str], kind: str) -> Iterator[tuple[str, str]]:
        """Each name's spellings: itself, and what it is called in each language."""
        for name in names:
            yield name, name
        for lang in LANGUAGES:
            for name in names:
                if word := catalogue(lang).get(f"{self.game}.{kind}.{name}"):
                    yield word, name

    def _resolve(self, word: str, names: Iterable[str], kind: str) -> str | None:
        cache_key = (kind, *names)
        if cache_key not in self.names_by_spelling:
            words = reversed(list(self._spellings(names, kind)))  # so that the first one wins
            self.names_by_spelling[cache_key] = {_lookup_key(it): name for it, name in words}
        return self.names_by_spelling[cache_key].get(_lookup_key(word))

    def _unknown(self, within: str, key: str, known: Iterable[str], kind: str) -> BadOption:
        error = unknown_key(within, key, known)
        wider = unknown_key(within, key, (word for word, _ in self._spellings(known, kind)))
        return wider if not key.isascii() and "suggestion" in wider.message.args else error

    def _refuse_misplaced_option(self, key: str, place: str) -> None:
        if name := self._resolve(key, self.schema, "option"):
            raise BadOption("rulesfile.stray", place=place, name=name)

    def _line_of(self, place: KeyPath) -> int:
        """tomllib keeps no positions, so parse each statement alone until one has the key."""
        wanted: KeyPath | None = place  # the keys below the current header; None under another one
        for line, statement in _statements("".join(self.lines)):
            if statement.startswith("["):
                below, rest = _descend(tomllib.loads(statement), place)
                if not rest:
                    return line
                wanted = None if below else rest
            elif wanted and not _descend(tomllib.loads(statement), wanted)[1]:
                return line
        return len(self.lines)


def _statements(toml: str) -> Iterator[tuple[int, str]]:
    """Each header and `key = value` of a valid file, with the line on which it starts."""
    line, start, depth = 1, 0, 0
    for mark in STRUCTURE.finditer(toml):
        depth += (mark[0] in ("[", "{")) - (mark[0] in ("]", "}"))
        if mark[0] == "\n" and not depth:
            if statement := toml[start : mark.start()].strip():
                yield line, statement
            line += toml.count("\n", start, mark.end())
            start = mark.end()


def _descend(table: Any, keys: KeyPath) -> tuple[Any, KeyPath]:
    """Follow keys into a table as far as they exist. Returns what is there, and the other keys."""
    while keys and isinstance(table, dict) and keys[0] in table:
        table, keys = table[keys[0]], keys[1:]
    return table, keys


def _number(value: Any) -> Any:
    """Full-width digits reach here as text."""
    return int(fold(value)) if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value) else value


def _dump_option(game: AnyGame, option: Option, value: Any, lang: str) -> list[str]:
    key = f"{game.name}.option.{option.name}"

    def note(message: str, /, **args: Any) -> list[str]:
        return _comment(say(f"rulesfile.{message}", args, lang))

    def labelled(line: str, message: str) -> str:
        label = catalogue(lang).get(f"{game.name}.{message}")
        return f"{line}  # {label}" if label else line

    lines = note("option", title={"key": key}, help={"key": f"{key}.help"})
    if isinstance(option, Counts):
        lines += [*note("counts", low=option.low, high=option.high), f"[{option.name}]"]
        return lines + [
            labelled(f"{_key(kind)} = {n}", f"term.{kind}") for kind, n in value.items()
        ]
    if isinstance(option, Cards):
        limits = {"fewest": option.fewest, "most": option.most}
        lines += note("cards", low=option.low, high=option.high, fields=option.numbers, **limits)
        for field, choices in option.choices.items():
            lines += note("card-choice", field=field, values=list(map(_quoted, choices)))
        lines.append(f"[{option.name}]")
        for name, card in value.items():
            fields = ", ".join(f"{field} = {_quoted(it)}" for field, it in card.items())
            lines.append(labelled(f"{_key(name)} = {{ {fields} }}", f"card.{name}"))
        return lines
    if isinstance(option, Number):
        lines += note("number", low=option.low, high=option.high)
    elif isinstance(option, Numbers):
        lines += note("numbers", low=option.low, high=option.high, most=option.most)
    elif isinstance(option, Choice):
        for choice in option.values:
            lines += note("choice", value=_quoted(choice), meaning={"key": f"{key}.{choice}"})
    elif isinstance(option, Flag):
        lines += note("flag")
    by_size = {n: it for n in game.players for it in game.schema(n) if it.name == option.name}
    if value == option.default and any(it.check(value) != it.default for it in by_size.values()):
        sizes = [
            {"key": "rulesfile.auto-for", "args": {"players": n, "value": it.default}}
            for n, it in by_size.items()
        ]
        lines += note("auto", sizes=sizes)
        value = AUTO
    return [*lines, f"{option.name} = {_quoted(value)}"]


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in text.split("\n")]


def _quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _key(name: str) -> str:
    return name if re.fullmatch(r"[a-z][a-z0-9_-]*", name) else _quoted(name)
