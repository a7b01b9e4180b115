"""From what a user asked for to a checked job."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from bluffhouse.bots.user import UserBot, find_bot
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.core.table_options import choose_options
from bluffhouse.lab.job import Command, Entrant, Job, RuleSet

USUAL_RULES = "default"  # in place of a file
MOST_GAMES = 10**9

N = TypeVar("N", int, float)


class Request(Struct, frozen=True):
    """The part of a command line that all three commands have."""

    game: str
    players: int | None
    preset: str | None
    options: Sequence[str] | None
    games: int
    seed: int
    only: int | None
    max_steps: int
    move_time: float


def plan(command: Command, request: Request, bots: Sequence[str], rules: Sequence[Path]) -> Job:
    game = load_game(request.game)
    players = request.players
    if players is None:
        players = len(bots) if len(bots) in game.players else game.default_players
    check_players(game, players)
    if command == "arena" and len(bots) < 2:
        raise BluffhouseError("lab.two-bots")
    if command != "arena" and len(bots) > players:
        raise BluffhouseError("lab.too-many-bots", bots=len(bots), players=players)
    if command == "compare" and len(rules) < 2:
        raise BluffhouseError("lab.two-rule-sets", usual=USUAL_RULES)
    if command != "arena" and len(set(bots)) == 1:
        bots = bots[:1]

    sets = []
    paths = rules or [Path(USUAL_RULES)]
    for path, name in zip(paths, _names_of_files(paths), strict=True):
        usual = path == Path(USUAL_RULES) and not path.exists()
        file = None if usual or not rules else path
        options, _ = choose_options(game, players, request.preset, file, request.options)
        sets.append(RuleSet(name, options))

    first, last = 1, within("--games", request.games, 1, MOST_GAMES)
    if request.only is not None:
        first = last = within("--only", request.only, 1, MOST_GAMES)
    return Job(
        command,
        game.name,
        players,
        tuple(sets),
        _entrants(game.name, bots),
        range((first - 1) * len(sets), last * len(sets)),
        request.seed,
        within("--max-steps", request.max_steps, 1, 10**6),
        within("--move-time", request.move_time, 0.01, 3600),
    )


def split_bots(text: str) -> list[str]:
    return [bot.strip() for bot in re.split("[,，、]", text) if bot.strip()] or [text]


def within(flag: str, value: N, low: N, high: N) -> N:
    if not low <= value <= high:
        raise BluffhouseError("lab.out-of-range", flag=flag, value=str(value), low=low, high=high)
    return value


def _entrants(game: str, specs: Sequence[str]) -> tuple[Entrant, ...]:
    found = [find_bot(game, spec) for spec in specs]
    bots = [
        bot if isinstance(bot, UserBot) else spec.strip().lower()
        for bot, spec in zip(found, specs, strict=True)
    ]
    names = [bot if isinstance(bot, str) else f"{Path(bot.path).name}:{bot.name}" for bot in bots]
    if len(set(names)) < len(set(bots)):  # v1/bot.py and v2/bot.py
        names = list(specs)
    return tuple(map(Entrant, _numbered(names), bots))


def _names_of_files(paths: Sequence[Path]) -> list[str]:
    names = [path.stem for path in paths]
    if len(set(names)) < len(set(paths)):
        names = [os.fspath(path) for path in paths]
    return _numbered(names)


def _numbered(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} #{seen[name]}" if names.count(name) > 1 else name)
    return numbered
