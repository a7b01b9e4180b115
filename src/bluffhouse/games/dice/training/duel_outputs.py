"""What the duel network's outputs mean in training, and the compiled sums that give their gradient.

The outputs are weights for a cup's traits. A *full row* weighs every trait. A *short row* belongs
to one raise, and weighs only what the cup counts for that raise's suit. A raise's logit is its
suit's full row plus its own short row, which needs half as many outputs as a full row each.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_features import LEVELS, DuelFeatures
from bluffhouse.games.dice.bots.expert.duel_network import DOUBT, FLAT_FLOOR, LOWEST_LOGIT
from bluffhouse.games.dice.bots.expert.network import Floats
from bluffhouse.games.dice.compiled.jit import helper, inlined, kernel
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.compiled.simd import chunk, filled, larger, put, total

SHORT = LEVELS + 1  # the last weight is a constant


class Layout(NamedTuple):
    """The cups' traits, and where each group of rows starts among the outputs."""

    widths: Any  # [size]
    traits: Any  # [size, trait, cup]
    orders: Any  # [standing bid + 1, trait]
    counted: Any  # [size, suit, n, cup]: 1 where the cup counts n
    priors: Any  # [size, cup]
    bid_count: Any  # [bid]
    bid_suit: Any
    suits: int
    reach: int  # the raises on each suit
    # The policy starts with a full row for the challenge, and one for each suit.
    raises: int  # a short row for each
    values: int  # a full row for each player: what the round is worth if it goes on
    replies: int  # a short row for each raise: what it adds to the other player's value
    outputs: int


def layout_of(features: DuelFeatures) -> Layout:
    full, short = features.traits.shape[1], (features.choices - 1) * SHORT
    starts = np.cumsum([(features.suits + 1) * full, short, 2 * full, short]).tolist()
    counted = np.ascontiguousarray(features.counted.swapaxes(2, 3))
    tables = (
        features.widths,
        features.traits,
        features.trait_orders,
        counted,
        features.priors,
        features.bid_count,
        features.bid_suit,
    )
    return Layout(*tables, features.suits, (features.choices - 1) // features.suits, *starts)


def full_rows(layout: Layout, outputs: Floats) -> Floats:
    """The policy as the expert reads it, with a full row for each choice: `[..., output]`."""
    shape, raises = outputs.shape[:-1], layout.suits * layout.reach
    shared = outputs[..., : layout.raises].reshape(*shape, layout.suits + 1, -1)
    short = outputs[..., layout.raises : layout.values].reshape(*shape, raises, SHORT)
    rows = shared.repeat([1, *[layout.reach] * layout.suits], axis=-2)
    for choice in range(raises):
        first = choice // layout.reach * LEVELS
        rows[..., 1 + choice, [*range(first, first + LEVELS), -1]] += short[..., choice, :]
    return rows.reshape(*shape, -1)


@inlined
def full_sum(t: Any, weights: Any, start: int, size: int, standing: int, at: int) -> Any:
    """A full row's sum, for the chunk of cups from `at` on."""
    even = odd = filled(0)  # two sums, so that neither waits
    for k in range(0, t.orders.shape[1], 2):
        even = even + chunk(t.traits, (size, t.orders[standing + 1, k], at)) * weights[start + k]
        trait = t.orders[standing + 1, k + 1]
        odd = odd + chunk(t.traits, (size, trait, at)) * weights[start + k + 1]
    return even + odd


@inlined
def short_sum(t: Any, weights: Any, start: int, size: int, suit: int, at: int) -> Any:
    found = filled(weights[start + LEVELS])
    for level in range(LEVELS):
        found = found + chunk(t.traits, (size, suit * LEVELS + level, at)) * weights[start + level]
    return found


@inlined
def _gradient(t: Any, gradients: Any, row: int, size: int, trait: int) -> Any:
    found = filled(0)
    for at in range(0, t.widths[size], CHUNK):
        found = found + chunk(gradients, (row, at)) * chunk(t.traits, (size, trait, at))
    return total(found)


@inlined
def full_gradient(
    t: Any, gradients: Any, row: int, size: int, standing: int, out: Any, start: int
) -> None:
    """From the gradients of `full_sum` in a row of `gradients`."""
    for k in range(t.orders.shape[1]):
        out[start + k] = _gradient(t, gradients, row, size, t.orders[standing + 1, k])


@inlined
def short_gradient(
    t: Any, gradients: Any, row: int, size: int, suit: int, out: Any, start: int
) -> None:
    for level in range(LEVELS):
        out[start + level] = _gradient(t, gradients, row, size, suit * LEVELS + level)
    out[start + LEVELS] = _gradient(t, gradients, row, size, t.orders.shape[1] - 1)


@inlined
def by_count(t: Any, values: Any, size: int, suit: int, at: int) -> Any:
    """Each cup's entry of `values`, by what it counts for a suit."""
    found = filled(0)
    for n in range(len(values)):
        found = found + chunk(t.counted, (size, suit, n, at)) * values[n]
    return found


@kernel
def policy_sums(t: Any, weights: Any, size: int, menu: Any, out: Any) -> None:
    """`[choice, cup]` for the legal choices."""
    full = t.orders.shape[1]
    for at in range(0, t.widths[size], CHUNK):
        put(out, (0, at), full_sum(t, weights, 0, size, menu[0], at))
    for slot in range(t.suits):
        first = 1 + slot * t.reach
        suit = t.bid_suit[menu[first]]
        for at in range(0, t.widths[size] if menu[first] >= 0 else 0, CHUNK):
            shared = full_sum(t, weights, (1 + slot) * full, size, menu[0], at)
            for choice in range(first, first + t.reach):
                if menu[choice] >= 0:
                    start = t.raises + (choice - 1) * SHORT
                    put(out, (choice, at), shared + short_sum(t, weights, start, size, suit, at))


@kernel
def policy_gradient(t: Any, gradients: Any, size: int, menu: Any, out: Any) -> None:
    """From the gradients of `policy_sums`, which it overwrites."""
    if menu[0] >= 0:
        full_gradient(t, gradients, 0, size, menu[0], out, 0)
    for slot in range(t.suits):
        first = 1 + slot * t.reach
        if menu[first] < 0:
            continue
        for choice in range(first, first + t.reach):
            if menu[choice] >= 0:
                start = t.raises + (choice - 1) * SHORT
                short_gradient(t, gradients, choice, size, t.bid_suit[menu[first]], out, start)
                for at in range(0, t.widths[size] if choice > first else 0, CHUNK):
                    put(
                        gradients,
                        (first, at),
                        chunk(gradients, (first, at)) + chunk(gradients, (choice, at)),
                    )
        full_gradient(t, gradients, first, size, menu[0], out, (1 + slot) * t.orders.shape[1])


@helper
def policies(
    t: Any, weights: Any, size: int, menu: Any, truth: Any, logits: Any, policy: Any, flat: Any
) -> None:
    """`[choice, cup]`, as `DuelNetwork` has them. Each cup's highest logit is 0."""
    policy_sums(t, weights, size, menu, logits)
    for at in range(0, t.widths[size], CHUNK):
        if menu[0] >= 0:
            true = by_count(t, truth, size, t.bid_suit[menu[0]], at)
            put(logits, (0, at), chunk(logits, (0, at)) + DOUBT - true * (2 * DOUBT))
        top, sums, flat_sums = filled(-1e30), filled(0), filled(0)
        for choice in range(len(menu)):
            if menu[choice] >= 0:
                top = larger(top, chunk(logits, (choice, at)))
        for choice in range(len(menu)):
            if menu[choice] >= 0:
                logit = larger(chunk(logits, (choice, at)) - top, LOWEST_LOGIT)
                root = _exp(logit * (1 / 3))
                put(logits, (choice, at), logit)
                put(policy, (choice, at), root * root * root)
                put(flat, (choice, at), larger(root, FLAT_FLOOR))
                sums, flat_sums = sums + root * root * root, flat_sums + larger(root, FLAT_FLOOR)
        scale, flat_scale = filled(1) / sums, filled(1) / flat_sums
        for choice in range(len(menu)):
            if menu[choice] >= 0:
                put(policy, (choice, at), chunk(policy, (choice, at)) * scale)
                put(flat, (choice, at), chunk(flat, (choice, at)) * flat_scale)


@inlined
def _exp(power: Any) -> Any:
    """By a series and four squarings, since exp() is not vectorised. For powers from -10 to 0."""
    x = power * (1 / 16)
    found = ((((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 1 / 2) * x + 1) * x + 1
    for _ in range(4):
        found = found * found
    return found
