"""The options that a game can be played with, for training on all of them."""

from typing import Any

import numpy as np

from bluffhouse.core.options import Choice, Flag, Number
from bluffhouse.games.dice.engine.game import DiceGame
from bluffhouse.games.dice.rules.rule_set import RuleSet

CHANGED = 0.35  # how often an option is drawn at random, in house rules that are not a preset
NUMBER_CHANGED = 0.2


def option_values(rules: type[RuleSet]) -> dict[str, list[Any]]:
    """Every value of every option but `hands`, which only sets the first round's dice."""
    values: dict[str, list[Any]] = {}
    for option in rules.schema(rules.PLAYERS[0]):
        if isinstance(option, Choice):
            values[option.name] = list(option.values)
        elif isinstance(option, Flag):
            values[option.name] = [False, True]
        elif isinstance(option, Number):
            values[option.name] = list(range(option.low, option.high + 1))
        elif option.name != "hands":
            raise NotImplementedError(f"Training cannot vary the option {option.name}")
    return values


def house_rules(game: DiceGame, count: int, rng: np.random.Generator) -> list[RuleSet]:
    """The usual rules, and then the other presets and random options, half of each."""
    usual = {option.name: option.default for option in game.schema(game.players[0])}
    values, presets = option_values(game.rule_set), list(game.presets.values())[1:]
    chosen: list[Any] = [{}, *presets * (count // 2 // max(len(presets), 1))]
    while len(chosen) < count:
        changes = {}
        for name, choices in values.items():
            if rng.random() < (NUMBER_CHANGED if type(usual[name]) is int else CHANGED):
                others = [value for value in choices if value != usual[name]]
                changes[name] = others[rng.integers(len(others))]
        chosen.append(changes)
    return [game.rules({**usual, **changes}) for changes in chosen]
