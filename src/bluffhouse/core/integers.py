"""Whole numbers from programs, which may be NumPy's."""

from numbers import Integral
from typing import Any


def plain_int(value: Any) -> Any:
    """Any kind of whole number as an `int`. Anything else, a bool too, is left as it is."""
    if type(value) is int:  # asking `Integral` is slow
        return value
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value
