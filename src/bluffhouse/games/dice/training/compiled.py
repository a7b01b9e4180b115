"""The expert's own feature functions, made callable from compiled code."""

from inspect import isfunction

from bluffhouse.games.dice.bots.expert import table_features as features
from bluffhouse.games.dice.compiled.jit2 import share

for function in vars(features).values():
    if isfunction(function) and function.__module__ == features.__name__:
        share(function)

__all__ = ["features"]
