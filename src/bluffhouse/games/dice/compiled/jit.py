"""Numba's compiler, as the solver, the batch simulator and training use it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np

from bluffhouse.core.extras import require
from bluffhouse.locales import say

require("solver")

from numba import njit  # noqa: E402
from numba.core import event  # noqa: E402
from numba.extending import register_jitable  # noqa: E402

F = TypeVar("F", bound=Callable[..., Any])

# Widens a record's small integers, so that Numba compiles each function for one type only.
int64 = cast(Callable[[Any], int], np.int64)

_OPTIONS: Any = {"error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = sorted(Path(__file__).parents[1].rglob("*.py"))
_VERSION = sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]


def kernel(function: F) -> F:
    """Compile a function that Python calls. Its code is cached on disk, with all that it calls."""
    # Numba notices changes to a function's own file only, but it finds cached code by this name.
    function.__qualname__ += f"_{_VERSION}"
    try:
        return cast(F, njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # Numba found no folder that it may write to
        return cast(F, njit(nogil=True, **_OPTIONS)(function))


def helper(function: F, forceinline: bool = False) -> F:
    """Compile a function for compiled callers only. A call from Python would crash."""
    options: Any = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": forceinline}
    return cast(F, njit(**options)(function))


def inlined(function: F) -> F:
    return helper(function, forceinline=True)


def share(module: ModuleType, forceinline: bool = False) -> None:
    """Let compiled code call a module's functions, which stay as they are for Python."""
    for function in vars(module).values():
        if isfunction(function) and function.__module__ == module.__name__:
            register_jitable(forceinline=forceinline, **_OPTIONS)(function)


class _Notice(event.Listener):
    given = False

    def on_start(self, _: object) -> None:
        if not self.given:
            self.given = True
            logging.getLogger("bluffhouse").warning(say("batch.compiling"))

    def on_end(self, _: object) -> None:
        pass


def announcing_compilation() -> AbstractContextManager[Any]:
    """Explain the wait, if what runs within is not in the cache."""
    return cast(AbstractContextManager[Any], event.install_listener("numba:compile", _Notice()))
