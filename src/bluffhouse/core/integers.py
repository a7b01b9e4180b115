"""Whole numbers from programs, which may be NumPy's."""

from numbers import Integral
from typing import Any


def plain_int(value: Any) -> Any:
    """Any kind of whole number as an `int`. Anything else, a bool too, is left as it is."""
    # `int` first, since asking `Integral` is slow.
    return value if isinstance(value, int) or not isinstance(value, Integral) else int(value)
