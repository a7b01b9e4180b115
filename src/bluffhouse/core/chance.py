"""Drawing the outcome of a deal, from a seed or from the operating system."""

import os
from hashlib import shake_128

from bluffhouse.core.game import Deal, Outcome


def draw(deal: Deal, seed: int | None = None) -> Outcome:
    # One large number is spent digit by digit. Sixteen spare bytes leave no measurable bias.
    size = 16 + deal.count
    entropy = (
        os.urandom(size) if seed is None else shake_128(f"{seed} {deal.key}".encode()).digest(size)
    )
    number = int.from_bytes(entropy, "little")
    drawn = []
    if deal.replace:
        faces, sides = deal.pool, len(deal.pool)
        number %= sides**deal.count  # the same digits, in a number that is quicker to divide
        for _ in range(deal.count):
            drawn.append(faces[number % sides])
            number //= sides
    else:
        left = list(deal.pool)
        for _ in range(deal.count):
            number, index = divmod(number, len(left))
            drawn.append(left.pop(index))
    return deal.outcome(drawn)
