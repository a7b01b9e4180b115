"""Numba's compiler, as the solver, the batch simulator and training use it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from bluffhouse.core.extras import require

require("solver")

from numba import njit  # noqa: E402

F = TypeVar("F", bound=Callable[..., Any])


def compiler(cache: bool = True, **options: Any) -> Callable[[F], F]:
    """A decorator that keeps a function's type, and caches its code where it can."""

    def decorate(function: F) -> F:
        try:
            return cast(F, njit(cache=cache, error_model="numpy", **options)(function))
        except RuntimeError:  # Numba found no folder that it may write to
            return cast(F, njit(error_model="numpy", **options)(function))

    return decorate
