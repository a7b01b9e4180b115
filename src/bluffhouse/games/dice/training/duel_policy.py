"""The duel network's tables, turned into rows with a lane for each cup, and back.

`t` is the `CupSets`. A player's choices are the rows: the calls, a raise on each suit, and then a
reveal of each. This is the compiled twin of `DuelNetwork._decide`.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_features import (
    BY_STANDING,
    CALL,
    FORBIDDEN,
    REVEAL,
    STEP,
    STEPS,
)
from bluffhouse.games.dice.bots.expert.duel_network import FLAT_FLOOR, LOWEST_LOGIT
from bluffhouse.games.dice.bots.expert.duel_rules import (
    CALL_SLOTS,
    COUNTS,
    LEVELS,
    SIZES,
    WIDTH,
    DuelRules,
)
from bluffhouse.games.dice.compiled.jit import helper, inlined
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.compiled.simd import (
    aligned,
    chunk,
    filled,
    larger,
    lookup_in,
    put,
    total,
    where_positive,
)
from bluffhouse.games.dice.rules.probability import cups

F = np.float32


class CupSets(NamedTuple):
    widths: Any  # [set]: its cups, padded
    counts: Any  # [set]: one more than the most that a cup counts
    counted: Any  # [set, suit, n, cup]: 1 where the cup counts n
    levels: Any  # [set, trait, cup]
    at_level: Any  # as `counted`, by that
    spans: Any  # [set, trait]: one more than its highest level
    raise_traits: Any
    each_level: Any  # a chunk that counts up to the highest level
    priors: Any  # [set, cup]
    suits: int  # those that can be bid
    wild_suit: int


def cup_sets_of(rules: DuelRules) -> CupSets:
    widths = [-(-len(cups(at % SIZES)) // CHUNK) * CHUNK for at in range(len(rules.priors))]
    counted = aligned((*rules.counts.shape[:2], COUNTS, WIDTH))
    counted[:] = rules.counts[:, :, None] == np.arange(COUNTS)[:, None]
    counts = rules.counts.max(axis=(1, 2)).astype(np.int64) + 1
    levels = aligned(rules.levels.shape).view(np.int32)
    at_level = aligned((*levels.shape[:2], LEVELS, WIDTH))
    levels[:] = rules.levels
    at_level[:] = levels[:, :, None] == np.arange(LEVELS)[:, None]
    return CupSets(
        np.array(widths),
        counts,
        counted,
        levels,
        at_level,
        levels.max(axis=2) + 1,
        rules.raise_traits,
        np.arange(CHUNK, dtype=np.int32).clip(0, LEVELS - 1),
        rules.priors,
        rules.suits,
        rules.wild_suit,
    )


class Policy(NamedTuple):
    """Room for one state. Each has the policy, and then the flat policy."""

    choices: Any  # [2, row, cup]
    steps: Any  # [2, row, step, level]; only a raise has more than one
    offered: Any  # [row]: its number of steps, or 0 if it may not be chosen


@inlined
def new_policy(t: Any) -> Policy:
    rows = CALL_SLOTS + 2 * t.suits
    steps = np.ones((2, rows, STEPS, CHUNK), F)
    return Policy(np.empty((2, rows, WIDTH), F), steps, np.zeros(rows, np.int64))


@inlined
def suit_of(t: Any, row: int) -> int:
    suit = max(row - CALL_SLOTS, 0)
    return int(suit - t.suits if suit >= t.suits else suit)


@inlined
def is_raise(t: Any, row: int) -> bool:
    return bool(CALL_SLOTS <= row < CALL_SLOTS + t.suits)


_lookup = lookup_in(LEVELS)


@inlined
def by_level(t: Any, cups: int, suit: int, at: int, tables: Any, table: Any) -> Any:
    """For a chunk of cups, the entry of `tables[table]` for what each counts."""
    return _lookup(tables, (*table, 0), t.levels, (cups, suit, at))


@inlined
def tally(t: Any, cups: int, suit: int, rows: Any, row: Any, tables: Any, table: Any) -> None:
    """The reverse of `by_level`: add each cup's lane of `rows[row]` to its entry."""
    for n in range(0, t.spans[cups, suit], 3):  # three sums, so that none waits
        first = second = third = filled(0)
        for at in range(0, t.widths[cups], CHUNK):
            lanes = chunk(rows, (*row, at))
            first = first + lanes * chunk(t.at_level, (cups, suit, n, at))
            second = second + lanes * chunk(t.at_level, (cups, suit, n + 1, at))
            third = third + lanes * chunk(t.at_level, (cups, suit, n + 2, at))
        tables[(*table, n)] += total(first)
        tables[(*table, n + 1)] += total(second)
        tables[(*table, n + 2)] += total(third)


@inlined
def by_count(t: Any, cups: int, suit: int, at: int, values: Any, row: int) -> Any:
    """As `by_level`, but it tells the highest counts apart."""
    found = filled(0)
    for n in range(t.counts[cups]):
        found = found + chunk(t.counted, (cups, suit, n, at)) * values[row, n]
    return found


@inlined
def spread(t: Any, cups: int, suit: int, rows: Any, row: Any, out: Any, index: Any) -> None:
    """The reverse of `by_count`."""
    for n in range(t.counts[cups]):
        found = filled(0)
        for at in range(0, t.widths[cups], CHUNK):
            found = found + chunk(rows, (*row, at)) * chunk(t.counted, (cups, suit, n, at))
        out[(*index, n)] = total(found)


@inlined
def sum_over_suits(t: Any, cups: int, at: int, tables: Any, state: int, table: int) -> Any:
    found = filled(0)
    for suit in range(t.suits + 1):
        found = found + by_level(t, cups, suit, at, tables, (state, suit, table))
    return found


@inlined
def tally_over_suits(
    t: Any, cups: int, rows: Any, row: int, tables: Any, state: int, table: int
) -> None:
    for suit in range(t.suits + 1):
        tally(t, cups, suit, rows, (row,), tables, (state, suit, table))


@inlined
def row_sum(t: Any, cups: int, standing: int, at: int, tables: Any, state: int, row: int) -> Any:
    """A choice's logit, if these tables hold logits."""
    if row < CALL_SLOTS:
        return sum_over_suits(t, cups, at, tables, state, CALL + row)
    suit = suit_of(t, row)
    if not is_raise(t, row):
        return by_level(t, cups, suit, at, tables, (state, suit, REVEAL))
    found = by_level(t, cups, standing, at, tables, (state, suit, BY_STANDING))
    for table in range(BY_STANDING):
        trait = t.raise_traits[suit, table]
        found = found + by_level(t, cups, trait, at, tables, (state, suit, table))
    return found


@inlined
def tally_row(
    t: Any, cups: int, standing: int, rows: Any, tables: Any, state: int, row: int
) -> None:
    """The reverse of `row_sum`."""
    suit = suit_of(t, row)
    if row < CALL_SLOTS:
        tally_over_suits(t, cups, rows, row, tables, state, CALL + row)
    elif is_raise(t, row):
        tally(t, cups, standing, rows, (row,), tables, (state, suit, BY_STANDING))
        for table in range(BY_STANDING):
            tally(t, cups, t.raise_traits[suit, table], rows, (row,), tables, (state, suit, table))
    else:
        tally(t, cups, suit, rows, (row,), tables, (state, suit, REVEAL))


@helper
def decide(t: Any, menus: Any, state: int, tables: Any, follows: float, out: Policy) -> None:
    """`follows` is the share of the best raise's logit that is added to a challenge's."""
    cups, standing = menus.cup_sets[state, 0], menus.standing[state]
    choices, steps, offered = out
    for row in range(len(offered)):
        if row < CALL_SLOTS:
            offered[row] = menus.calls[state, row] > 0
        elif is_raise(t, row):
            offered[row] = menus.steps[state, suit_of(t, row)]
            _step_policies(t, tables, state, suit_of(t, row), offered[row], steps, row)
        else:
            offered[row] = menus.reveals[state] and menus.steps[state, suit_of(t, row)] > 0
    for at in range(0, t.widths[cups], CHUNK):
        top, sums, flat_sums = filled(FORBIDDEN / 4), filled(0), filled(0)
        for row in range(len(offered) - 1, -1, -1):
            if offered[row]:
                logit = row_sum(t, cups, standing, at, tables, state, row)
                logit = logit + top * follows if row == 0 else logit
                put(choices, (0, row, at), logit)
                top = larger(top, logit)
        for row in range(len(offered)):
            if offered[row]:
                logit = chunk(choices, (0, row, at))
                root = _exp(larger(logit - top, LOWEST_LOGIT) * (1 / 3))
                odds = where_positive(logit - FORBIDDEN / 2, root * root * root, 0)
                flat = where_positive(odds, larger(root, FLAT_FLOOR), 0)
                put(choices, (0, row, at), odds)
                put(choices, (1, row, at), flat)
                sums, flat_sums = sums + odds, flat_sums + flat
        scale, flat_scale = filled(1) / sums, filled(1) / flat_sums
        for row in range(len(offered)):
            if offered[row]:
                put(choices, (0, row, at), chunk(choices, (0, row, at)) * scale)
                put(choices, (1, row, at), chunk(choices, (1, row, at)) * flat_scale)


@inlined
def _step_policies(
    t: Any, tables: Any, state: int, suit: int, offered: int, out: Any, row: int
) -> None:
    """The lanes are the levels here."""
    top, sums, flat_sums = filled(FORBIDDEN), filled(0), filled(0)
    for step in range(offered):
        top = larger(top, _lookup(tables, (state, suit, STEP + step, 0), t.each_level, (0,)))
    for step in range(offered):
        logit = _lookup(tables, (state, suit, STEP + step, 0), t.each_level, (0,))
        root = _exp(larger(logit - top, LOWEST_LOGIT) * (1 / 3))
        put(out, (0, row, step, 0), root * root * root)
        put(out, (1, row, step, 0), larger(root, FLAT_FLOOR))
        sums, flat_sums = sums + root * root * root, flat_sums + larger(root, FLAT_FLOOR)
    scale, flat_scale = filled(1) / sums, filled(1) / flat_sums
    for step in range(offered):
        put(out, (0, row, step, 0), chunk(out, (0, row, step, 0)) * scale)
        put(out, (1, row, step, 0), chunk(out, (1, row, step, 0)) * flat_scale)


@inlined
def _exp(power: Any) -> Any:
    """By a series and four squarings, since exp() is not vectorised. For powers from -10 to 0."""
    x = power * (1 / 16)
    found = ((((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 1 / 2) * x + 1) * x + 1
    for _ in range(4):
        found = found * found
    return found
