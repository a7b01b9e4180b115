"""From `--vary` to a checked sweep."""

import unicodedata
from collections.abc import Sequence
from functools import reduce
from itertools import product
from math import inf, isfinite, prod
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.options import find_card, read_options
from bluffhouse.core.registry import load_game
from bluffhouse.core.text_input import fold, split_list
from bluffhouse.lab.job import RuleSet
from bluffhouse.lab.measures import choose_measures, kinds
from bluffhouse.lab.planning import Request, plan, rule_set
from bluffhouse.lab.sweep import Sweep

MOST_COMBINATIONS = 500


def plan_sweep(
    request: Request,
    bots: Sequence[str],
    rules: Path | None,
    vary: Sequence[str],
    measure: str,
    goal: str,
) -> Sweep:
    job = plan("sweep", request, bots, [str(rules)] if rules else [])
    axes = _values_by_option(vary, job.rules[0].options)
    if (count := prod(map(len, axes.values()))) > MOST_COMBINATIONS:
        raise BluffhouseError("lab.sweep.too-many", count=count, most=MOST_COMBINATIONS)
    sets: list[RuleSet] = []
    varied = []
    for values in product(*axes.values()):
        pairs = [f"{name}={value}" for name, value in zip(axes, values, strict=True)]
        sets.append(rule_set(" ".join(pairs), request, job.players, request.preset, rules, pairs))
        asked = read_options(load_game(job.game).schema(job.players), pairs, sets[-1].options)
        varied.append(
            {name: _value_at(asked, name, it) for name, it in zip(axes, values, strict=True)}
        )
    known = kinds(job.game, job.players, [it.options for it in sets])
    key, *others = choose_measures([measure], known)
    if others:
        names = [".".join(it) for it in (key, *others)]
        raise BluffhouseError("lab.sweep.one-measure", measure=excerpt(measure), measures=names)
    target = _goal(goal)
    return Sweep(replace(job, rules=tuple(sets)), request.games, job.rules[0], varied, key, target)


def _values_by_option(vary: Sequence[str], options: dict[str, Any]) -> dict[str, list[str]]:
    axes: dict[str, list[str]] = {}
    for given in vary:
        name, _, listed = unicodedata.normalize("NFKC", given).partition("=")
        values = list(dict.fromkeys(split_list(listed)))
        if not values:
            raise BluffhouseError("lab.sweep.vary", given=excerpt(given, 80))
        if (path := _dotted_name(name, options)) in axes:
            raise BluffhouseError("lab.sweep.twice", name=excerpt(name))
        axes[path] = values
    if not axes:
        raise BluffhouseError("lab.sweep.nothing")
    return axes


def _dotted_name(typed: str, options: dict[str, Any]) -> str:
    """A dotted name in lower case, except that a card's name is spelt as in its deck."""
    option, _, within = fold(typed).partition(".")
    card, _, field = within.rpartition(".")
    if isinstance(deck := options.get(option), dict) and (name := find_card(deck, card)):
        return f"{option}.{name}.{field}"
    return fold(typed)


def _value_at(options: dict[str, Any], path: str, typed: str) -> Any:
    """The value that a dotted name was given, or else as it was typed."""
    try:
        return reduce(dict.__getitem__, path.split("."), options)
    except (KeyError, TypeError):
        return typed


def _goal(text: str) -> float:
    goal = fold(text)
    if goal in ("low", "high"):
        return -inf if goal == "low" else inf
    try:
        value = float(goal.removesuffix("%")) / (100 if goal.endswith("%") else 1)
    except ValueError:
        value = inf
    if not isfinite(value):
        raise BluffhouseError("lab.sweep.goal", goal=excerpt(text))
    return value
