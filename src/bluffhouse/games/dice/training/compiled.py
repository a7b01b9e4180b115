"""The expert's own feature functions, made callable from compiled code."""

from inspect import isfunction

from bluffhouse.games.dice.batch.jit import share
from bluffhouse.games.dice.bots import table_features as features

for function in vars(features).values():
    if isfunction(function) and function.__module__ == features.__name__:
        share(function)

__all__ = ["features"]
