"""From what a user asked for to a checked job."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from bluffhouse.bots.user import SPEC, UserBot, find_bot
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.playthrough import check_players
from bluffhouse.core.registry import load_game
from bluffhouse.core.table_options import combine_options, preset_players
from bluffhouse.core.text_input import split_list
from bluffhouse.lab.job import Command, Entrant, Job, RuleSet
from bluffhouse.lab.measures import choose_measures, kinds

USUAL_RULES = "default"  # typed in place of a rules file's name
NEXT_PAIR = re.compile(r"[,，\s]+(?=[\w.-]+[=＝])")
LABELLED = re.compile(r"([^=:/\\()]+)=(.+)", re.DOTALL)
MOST_GAMES = 10**9

N = TypeVar("N", int, float)


class Request(Struct, frozen=True):
    """The part of a command line that all the lab's commands have."""

    game: str
    players: int | None
    preset: str | None
    options: Sequence[str] | None
    games: int
    seed: int
    only: int | None
    max_steps: int
    move_time: float


def plan(
    command: Command,
    request: Request,
    bots: Sequence[str],
    rules: Sequence[str | Path],
    measures: Sequence[str] = (),
) -> Job:
    game = load_game(request.game)
    texts = [os.fspath(it) for it in rules]
    players = request.players
    if players is None:
        presets = [it for it in texts if command == "compare" and _is_preset(it, game.name)]
        usual = preset_players(game, request.preset, *presets) or game.default_players
        players = len(bots) if len(bots) in game.players else usual
    check_players(game, players)
    if command == "arena" and len(bots) < 2:
        raise BluffhouseError("lab.two-bots")
    if command != "arena" and len(bots) > players:
        raise BluffhouseError("lab.too-many-bots", bots=len(bots), players=players)
    if command == "compare" and len(rules) < 2:
        raise BluffhouseError("lab.two-rule-sets", usual=USUAL_RULES)
    if command != "arena" and len(set(bots)) == 1:
        bots = bots[:1]

    sets = [
        _named_rule_set(text, name, request, players, inline=command == "compare")
        for text, name in zip(texts, _names_of_rule_sets(texts), strict=True)
    ] or [rule_set(USUAL_RULES, request, players, request.preset)]
    known = kinds(game.name, players, [it.options for it in sets])
    wanted = choose_measures([name for it in measures for name in split_list(it)], known)

    first, last = 1, check_range("--games", request.games, 1, MOST_GAMES)
    if request.only is not None:
        first = last = check_range("--only", request.only, 1, MOST_GAMES)
    return Job(
        command,
        game.name,
        players,
        tuple(sets),
        _entrants(game.name, bots),
        range((first - 1) * len(sets), last * len(sets)),
        request.seed,
        check_range("--max-steps", request.max_steps, 1, 10**6),
        check_range("--move-time", request.move_time, 0.01, 3600),
        measures=tuple(wanted),
    )


def rule_set(
    name: str,
    request: Request,
    players: int,
    preset: str | None,
    file: Path | None = None,
    pairs: Sequence[str] = (),
) -> RuleSet:
    pairs = [*(request.options or ()), *pairs]
    chosen = combine_options(load_game(request.game), players, preset, file, pairs)
    return RuleSet(name, chosen.options, tuple(chosen.notices))


def _named_rule_set(text: str, name: str, request: Request, players: int, inline: bool) -> RuleSet:
    """A file, `default`, and with `inline` also a preset or options such as `rounds=7,fee=0`."""
    if not os.path.lexists(text):
        if text == USUAL_RULES:
            return rule_set(name, request, players, request.preset)
        if inline and _is_preset(text, request.game):
            return rule_set(name, request, players, text)
        if inline and _is_inline(text):
            return rule_set(name, request, players, request.preset, None, NEXT_PAIR.split(text))
    return rule_set(name, request, players, request.preset, Path(text))


def _is_preset(text: str, game: str) -> bool:
    return text in load_game(game).presets and not os.path.lexists(text)


def _is_inline(text: str) -> bool:
    return (
        bool(re.search("[=＝]", text)) and not text.endswith(".toml") and not os.path.lexists(text)
    )


def split_bots(text: str) -> list[str]:
    return split_list(text) or [text]


def check_range(flag: str, value: N, low: N, high: N) -> N:
    if not low <= value <= high:
        raise BluffhouseError("lab.out-of-range", flag=flag, value=str(value), low=low, high=high)
    return value


def _entrants(game: str, typed: Sequence[str]) -> tuple[Entrant, ...]:
    labels, specs = zip(*map(_label_and_bot, typed), strict=True)
    found = [find_bot(game, spec) for spec in specs]
    bots = [
        bot if isinstance(bot, UserBot) else spec.strip().lower()
        for bot, spec in zip(found, specs, strict=True)
    ]
    names = [bot if isinstance(bot, str) else bot.label for bot in bots]
    if len(set(names)) < len(set(bots)):  # v1/bot.py and v2/bot.py
        names = list(specs)
    names = [label or name for label, name in zip(labels, names, strict=True)]
    return tuple(map(Entrant, _numbered(names), bots))


def _label_and_bot(text: str) -> tuple[str, str]:
    """`v2=my_bot.py:MyBot` has a label, and a file that is called `lr=0.1.py` has none."""
    labelled, spec = LABELLED.fullmatch(text), SPEC.fullmatch(text)
    if not labelled or (spec and os.path.lexists(spec["file"])):
        return "", text
    return labelled[1].strip(), labelled[2]


def _names_of_rule_sets(texts: Sequence[str]) -> list[str]:
    names = [text if _is_inline(text) else Path(text).stem for text in texts]
    return _numbered(texts if len(set(names)) < len(set(texts)) else names)


def _numbered(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} #{seen[name]}" if names.count(name) > 1 else name)
    return numbered
