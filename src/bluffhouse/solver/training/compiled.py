"""The expert's own feature functions, made callable from compiled code."""

from inspect import isfunction

from bluffhouse.bots.liars_dice import expert_features as features
from bluffhouse.solver.batch.jit import share

for function in vars(features).values():
    if isfunction(function) and function.__module__ == features.__name__:
        share(function)

__all__ = ["features"]
