"""Numba's decorators, keeping each function's type."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from bluffhouse.games.dice.compiled.jit import compiler

F = TypeVar("F", bound=Callable[..., Any])

# Widens a record's small integers, so that Numba compiles each function for one type only.
int64 = cast(Callable[[Any], int], np.int64)


def kernel(function: F) -> F:
    return compiler()(function)


def inlined(function: F) -> F:
    return compiler(forceinline=True)(function)


def share(function: Callable[..., Any]) -> None:
    """Let compiled code call a plain function, which stays as it is for Python."""
    from numba.extending import register_jitable  # after `compiler` has checked for the extra

    register_jitable(error_model="numpy", _nrt=False)(function)
