"""The compiled walk back up a sampled tree: every cup's value, and how the tables should change.

Values are standardised as in `standardised`, and are given that the cup is held. A move that was
not sampled is worth the network's guess, and those that were correct it.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_features import STEP, TABLES
from bluffhouse.games.dice.bots.expert.duel_rules import (
    CALL_SLOTS,
    COUNTS,
    ENDS,
    LEVELS,
    MOST_HELD,
    WIDTH,
)
from bluffhouse.games.dice.compiled.jit import helper, inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.compiled.simd import (
    chunk,
    filled,
    larger,
    put,
    smaller,
    total,
    where_positive,
)
from bluffhouse.games.dice.training.duel_policy import (
    F,
    Policy,
    by_count,
    by_level,
    is_raise,
    new_policy,
    row_sum,
    spread,
    suit_of,
    sum_over_suits,
    tally,
    tally_over_suits,
    tally_row,
)
from bluffhouse.games.dice.training.duel_sampling import (
    EXPLORING,
    MINE,
    MY_WIDE,
    STYLED,
    THEIR_WIDE,
    THEIRS,
    decide_both,
    mixed,
    shows,
    step_chances,
)
from bluffhouse.games.dice.training.duel_styles import BLUFFS

# Only training has these tables: what the round is worth to each player if it goes on, and what a
# raise on the suit adds for the other player.
MY_GUESS, THEIR_GUESS, REPLY = range(TABLES, TABLES + 3)
ALL_TABLES = TABLES + 3

ANY_CUP = 0.3  # the share of a state's learning that ignores which cups are likely there
SETTLED = 6e-6  # a choice this rare is not pushed lower, so that it can soon come back
MOST_WEIGHT = 3.0  # of one sampled move in a value
VALUE_WEIGHT = 0.5


class Values(NamedTuple):
    by_cup: Any  # [state, player, cup]
    means: Any  # [state]: mine, over a cup that has just been rolled


class Work(NamedTuple):
    """One level's arguments, and room for one of its states."""

    payoffs: Any  # [state, call slot, surplus]: to me
    costs: Any  # tables whose sums are charged for each choice
    trace: float  # how much of what a sample finds is passed up, in place of the guess
    later: Values
    values: Values
    gradients: Any  # of the tables
    rows: Any  # [row, cup]
    charged: Any  # [row, cup]
    spare: Any  # [3, cup]
    small: Any  # [call slot or spare, n]


@kernel
def back_up(
    t: Any, level: Any, moves: Any, payoffs: Any, costs: Any, trace: float, later: Any, out: Any
) -> Any:
    """A level's values, from those of the next. `out` gets the tables' gradients."""
    policy, style, count = new_policy(t), new_policy(t), len(level.weights)
    values = Values(np.empty((count, 2, WIDTH), F), np.empty(count, F))
    rows = np.empty((2, len(policy.offered), WIDTH), F)
    spare, small = np.empty((3, WIDTH), F), np.empty((CALL_SLOTS + 1, COUNTS), F)
    work, stop = (
        Work(payoffs, costs, trace, later, values, out, rows[0], rows[1], spare, small),
        int64(0),
    )
    for state in range(count):
        first = stop
        while stop < len(moves.parents) and moves.parents[stop] == state:
            stop += 1
        decide_both(t, level, state, policy, style)
        _my_values(t, level, state, policy, moves, first, stop, work)
        _their_values(t, level, state, policy, style, moves, first, stop, work)
    return values


@inlined
def _showdown(t: Any, level: Any, state: int, player: int, slot: int, w: Work) -> None:
    """What a call pays me, by what the other cup counts, if `spare[0]` holds that player's cups."""
    cups, claimed = level.menus.cup_sets[state, player], level.menus.claimed[state]
    w.small[slot], w.small[-1] = 0, 0
    spread(t, cups, level.menus.standing[state], w.spare, (0,), w.small, (CALL_SLOTS,))
    for n in range(COUNTS):
        for other in range(t.counts[cups]):
            surplus = min(max(n + other - claimed, -MOST_HELD), MOST_HELD)
            w.small[slot, n] += (
                w.small[CALL_SLOTS, other] * w.payoffs[state, slot, surplus + MOST_HELD]
            )


@inlined
def _attention(t: Any, level: Any, state: int, which: int, at: int) -> Any:
    """How much each cup counts in learning. A response may come here with any of them."""
    likely, cups = chunk(level.ranges, (state, which, at)), level.menus.cup_sets[state, which % 2]
    return (likely + (chunk(t.priors, (cups, at)) - likely) * ANY_CUP) * max(
        level.weights[state], 1
    )


@inlined
def _pull(gap: Any, chance: Any) -> Any:
    return where_positive(chance - SETTLED, gap, larger(gap, 0))


@helper
def _my_values(
    t: Any, level: Any, state: int, policy: Policy, moves: Any, first: int, stop: int, w: Work
) -> None:
    """And the gradients of my policy and of its guess."""
    menus, (choices, steps, offered), pulls = level.menus, policy, w.rows
    cups, standing = menus.cup_sets[state, 0], menus.standing[state]
    exploring = EXPLORING[int(level.rival[state])]
    for at in range(0, t.widths[menus.cup_sets[state, 1]], CHUNK):
        theirs = chunk(level.ranges, (state, THEIRS, at))
        if not level.rival[state]:
            theirs = theirs * level.adversary[state] + chunk(level.ranges, (state, STYLED, at))
        put(w.spare, (0, at), theirs)
    for slot in range(CALL_SLOTS):
        if menus.calls[state, slot] == ENDS:
            _showdown(t, level, state, THEIRS, slot, w)

    guesses, usual_cost = 0, 1  # rows of `spare`; the third is for each move in turn
    for at in range(0, t.widths[cups], CHUNK):
        guess = sum_over_suits(t, cups, at, level.tables, state, MY_GUESS)
        onward, cost = filled(1e-20), filled(0)
        for row in range(len(offered)):
            if offered[row]:
                put(w.charged, (row, at), row_sum(t, cups, standing, at, w.costs, state, row))
                put(pulls, (row, at), filled(0))
                if row >= CALL_SLOTS or menus.calls[state, row] != ENDS:
                    onward = onward + chunk(choices, (0, row, at))
                    cost = cost + chunk(choices, (0, row, at)) * chunk(w.charged, (row, at))
        # Until a sample says otherwise, each move that goes on is worth the guess, less this.
        cost, value = cost / onward, onward * guess
        for slot in range(CALL_SLOTS):
            if menus.calls[state, slot] == ENDS:
                worth = by_count(t, cups, standing, at, w.small, slot)
                chosen = chunk(choices, (0, slot, at))
                gap = worth - guess - chunk(w.charged, (slot, at)) + cost
                put(pulls, (slot, at), mixed(choices, (slot, at), exploring) * _pull(gap, chosen))
                value = value + chosen * worth
        put(w.spare, (guesses, at), guess)
        put(w.spare, (usual_cost, at), cost)
        put(w.values.by_cup, (state, MINE, at), value)
        put(w.values.by_cup, (state, THEIRS, at), filled(0))  # for now, the guess's error

    for move in range(first, stop):
        row, step, suit = moves.rows[move], moves.steps[move], suit_of(t, moves.rows[move])
        for n in range(LEVELS):  # what this step costs beyond the suit's usual one
            w.small[0, n] = w.costs[state, suit, STEP + step, n] if is_raise(t, row) else 0
            for other in range(offered[row] if is_raise(t, row) else 0):
                w.small[0, n] -= steps[0, row, other, n] * w.costs[state, suit, STEP + other, n]
        for at in range(0, t.widths[cups], CHUNK):
            boost = shows(t, cups, row, moves.cups[move], at) * (1 / moves.drawn[move])
            if row >= CALL_SLOTS + t.suits:
                surprise = filled(w.later.means[move]) - chunk(w.spare, (guesses, at))
            else:
                surprise = chunk(w.later.by_cup, (move, THEIRS, at)) - chunk(w.spare, (guesses, at))
            usual, flat = step_chances(t, cups, steps, row, step, at)
            chosen = chunk(choices, (0, row, at))
            error = smaller(chosen * usual * boost, MOST_WEIGHT) * surprise
            put(
                w.values.by_cup,
                (state, THEIRS, at),
                chunk(w.values.by_cup, (state, THEIRS, at)) + error,
            )
            gap = surprise - chunk(w.charged, (row, at)) + chunk(w.spare, (usual_cost, at))
            gap = gap - by_level(t, cups, suit, at, w.small, (0,))
            boost = boost * mixed(choices, (row, at), exploring)
            put(pulls, (row, at), chunk(pulls, (row, at)) + boost * usual * _pull(gap, chosen))
            pull = boost * (usual + (flat - usual) * exploring) * _pull(gap, usual)
            put(w.spare, (2, at), pull * _attention(t, level, state, MY_WIDE, at))
        if is_raise(t, row):
            w.small[1] = 0
            tally(t, cups, suit, w.spare, (2,), w.small, (1,))
            for other in range(offered[row]):
                for n in range(LEVELS):
                    wide = (
                        steps[0, row, other, n] * (1 - exploring)
                        + steps[1, row, other, n] * exploring
                    )
                    w.gradients[state, suit, STEP + other, n] += w.small[1, n] * (
                        wide - (other == step)
                    )

    mean = filled(0)
    for at in range(0, t.widths[cups], CHUNK):
        error, pulled = chunk(w.values.by_cup, (state, THEIRS, at)), filled(0)
        value = chunk(w.values.by_cup, (state, MINE, at)) + error * w.trace
        put(w.values.by_cup, (state, MINE, at), value)
        mean = mean + value * chunk(t.priors, (cups, at))
        attention = _attention(t, level, state, MY_WIDE, at)
        put(w.spare, (0, at), attention * error * -VALUE_WEIGHT)
        for row in range(len(offered)):
            if offered[row]:
                pulled = pulled + chunk(pulls, (row, at))
        for row in range(len(offered)):
            if offered[row]:
                gradient = mixed(choices, (row, at), exploring) * pulled - chunk(pulls, (row, at))
                put(pulls, (row, at), attention * gradient)
    w.values.means[state] = total(mean)
    tally_over_suits(t, cups, w.spare, 0, w.gradients, state, MY_GUESS)
    for row in range(len(offered)):
        if offered[row]:
            tally_row(t, cups, standing, pulls, w.gradients, state, row)


@helper
def _their_values(
    t: Any,
    level: Any,
    state: int,
    policy: Policy,
    style: Policy,
    moves: Any,
    first: int,
    stop: int,
    w: Work,
) -> None:
    """And the gradients of the guesses for them."""
    menus, values = level.menus, w.values.by_cup
    cups, other, standing = (
        menus.cup_sets[state, 0],
        menus.cup_sets[state, 1],
        menus.standing[state],
    )
    guesses, errors = 1, 2  # rows of `spare`; the first is for each choice or move in turn
    for at in range(0, t.widths[other], CHUNK):
        put(w.spare, (guesses, at), sum_over_suits(t, other, at, level.tables, state, THEIR_GUESS))
        put(w.spare, (errors, at), filled(0))
        put(values, (state, THEIRS, at), filled(0))
    for row in range(len(policy.offered)):
        if not policy.offered[row]:
            continue
        chance, ends = filled(0), row < CALL_SLOTS and menus.calls[state, row] == ENDS
        for at in range(0, t.widths[cups], CHUNK):
            held, chosen = (
                chunk(level.ranges, (state, MINE, at)),
                chunk(policy.choices, (0, row, at)),
            )
            flow = held * chosen
            if level.rival[state]:
                if level.styled[state]:
                    chosen = mixed(style.choices, (row, at), level.styles[state, BLUFFS])
                flow = (
                    flow * level.adversary[state]
                    + chunk(level.ranges, (state, STYLED, at)) * chosen
                )
            put(w.spare, (0, at), flow)
            chance = chance + flow
        if ends:
            _showdown(t, level, state, MINE, row, w)
        for at in range(0, t.widths[other], CHUNK):
            if ends:
                worth = by_count(t, other, standing, at, w.small, row) * -1
            else:
                worth = _their_guess(t, level, state, row, at, w) * total(chance)
            put(values, (state, THEIRS, at), chunk(values, (state, THEIRS, at)) + worth)

    for move in range(first, stop):
        row = moves.rows[move]
        they = THEIRS if row >= CALL_SLOTS + t.suits else MINE
        share = min(moves.chances[move] / moves.drawn[move], MOST_WEIGHT)
        for at in range(0, t.widths[other], CHUNK):
            found = chunk(w.later.by_cup, (move, they, at))
            error = (found - _their_guess(t, level, state, row, at, w)) * share
            put(values, (state, THEIRS, at), chunk(values, (state, THEIRS, at)) + error * w.trace)
            gradient = error * _attention(t, level, state, THEIR_WIDE, at) * -VALUE_WEIGHT
            put(w.spare, (0, at), gradient)
            put(w.spare, (errors, at), chunk(w.spare, (errors, at)) + gradient)
        if is_raise(t, row):
            suit = suit_of(t, row)
            tally(t, other, suit, w.spare, (0,), w.gradients, (state, suit, REPLY))
    if stop > first:
        tally_over_suits(t, other, w.spare, errors, w.gradients, state, THEIR_GUESS)


@inlined
def _their_guess(t: Any, level: Any, state: int, row: int, at: int, w: Work) -> Any:
    guess, other, suit = chunk(w.spare, (1, at)), level.menus.cup_sets[state, 1], suit_of(t, row)
    if is_raise(t, row):
        return guess + by_level(t, other, suit, at, level.tables, (state, suit, REPLY))
    return guess
