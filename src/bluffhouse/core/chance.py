"""Drawing the outcome of a deal, from a seed or from the operating system."""

import os
from functools import lru_cache
from hashlib import shake_128
from itertools import product
from typing import Any

from bluffhouse.core.game import Deal, Outcome

MOST_THROWS = 6**5  # up to this many possible throws, looking one up is quicker than computing it


def draw(deal: Deal, seed: int | None = None) -> Outcome:
    # Each draw takes one digit of a large random number. With 16 spare bytes, the bias is too
    # small to measure.
    size = 16 + deal.count
    entropy = (
        os.urandom(size) if seed is None else shake_128(f"{seed} {deal.key}".encode()).digest(size)
    )
    number = int.from_bytes(entropy, "little")
    if deal.replace and len(deal.pool) ** deal.count <= MOST_THROWS:
        throws = _throws(tuple(deal.pool), deal.count)
        return deal.outcome(throws[number % len(throws)])
    left, drawn = list(deal.pool), []
    for _ in range(deal.count):
        number, index = divmod(number, len(left))
        drawn.append(left[index] if deal.replace else left.pop(index))
    return deal.outcome(drawn)


@lru_cache(maxsize=32)
def _throws(faces: tuple[Any, ...], count: int) -> list[tuple[Any, ...]]:
    """Every throw of `count` dice, in an order that gives the same result as `draw`'s loop."""
    return [throw[::-1] for throw in product(faces, repeat=count)]
