"""Options as OpenSpiel's parameters, which are flat and must survive its game strings.

Counts are `port:3;tax:0`, lists are `[2;1]`, and cards are `flat:1:1:1;x-bazaar:2:2:2:x`.
In a card's name, punctuation that would break either spelling is escaped as in a URL.
"""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from bluffhouse.core.errors import excerpt
from bluffhouse.core.game import AnyGame
from bluffhouse.core.options import BadOption, Cards, Counts, Number, Numbers, Option
from bluffhouse.core.playthrough import check_players
from bluffhouse.interop.rules import MAX_STEPS, Rules

Parameters = dict[str, int | bool | str]

BY_PLAYERS = 0  # stands for a number whose default depends on the players
RESERVED = re.compile(r"[%:;,()=|/\\]")
WHOLE_NUMBER = re.compile(r"-?[0-9]{1,9}")


def default_parameters(game: AnyGame) -> Parameters:
    defaults = write_parameters(Rules(game.name))
    for players in game.players:
        for option in game.schema(players):
            if isinstance(option, Number) and option.default != defaults[option.name]:
                defaults[option.name] = BY_PLAYERS
    return defaults


def write_parameters(rules: Rules) -> Parameters:
    schema = rules.game.schema(rules.players)
    options = {option.name: _write(option, rules.options[option.name]) for option in schema}
    return {"players": rules.players, "max_steps": rules.max_steps, **options}


def read_parameters(game: AnyGame, parameters: Mapping[str, Any]) -> Rules:
    players = check_players(game, parameters.get("players", game.default_players))
    defaults = default_parameters(game)
    options = {
        option.name: _read(option, parameters[option.name])
        for option in game.schema(players)
        if parameters.get(option.name, defaults[option.name]) != defaults[option.name]
    }
    return Rules(game.name, players, options, parameters.get("max_steps", MAX_STEPS))


def _write(option: Option, value: Any) -> Any:
    if isinstance(option, Numbers):
        return f"[{';'.join(map(str, value))}]"
    if isinstance(option, Counts):
        return ";".join(f"{kind}:{count}" for kind, count in value.items())
    if isinstance(option, Cards):
        cards = [(_escaped(name), *map(str, card.values())) for name, card in value.items()]
        return ";".join(map(":".join, cards))
    return value


def _escaped(name: str) -> str:
    return RESERVED.sub(lambda found: quote(found[0], safe=""), name)


def _read(option: Option, value: Any) -> Any:
    if isinstance(option, Numbers):
        return option.read(value)
    if isinstance(option, Counts):
        rows = _rows(option, value, ["count"], 1)
        return {kind: row["count"] for kind, row in rows.items()}
    if isinstance(option, Cards):
        return _rows(option, value, [*option.numbers, *option.choices], len(option.numbers))
    return value


def _rows(option: Option, text: str, fields: list[str], needed: int) -> dict[str, dict[str, Any]]:
    rows = {}
    for row in filter(str.strip, text.split(";")):
        name, *values = map(str.strip, row.split(":"))
        name = unquote(name)
        if not needed <= len(values) <= len(fields):
            form = ":".join(["name", *fields[:needed]]) + "".join(
                f"[:{f}]" for f in fields[needed:]
            )
            raise BadOption("interop.bad-entry", place=option.name, entry=excerpt(row), form=form)
        if name in rows:
            raise BadOption("interop.repeated-entry", place=option.name, name=excerpt(name))
        read = [int(value) if WHOLE_NUMBER.fullmatch(value) else value for value in values]
        rows[name] = dict(zip(fields, read, strict=False))
    return rows
