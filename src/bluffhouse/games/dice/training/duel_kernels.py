"""The compiled walks of duel training: down a sampled tree of public states, and back up.

`t` is the `Layout`. "My" cups are those of the player on turn. Values are standardised as in
`DuelLearner.payoffs`, and are given that the cup is held.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_network import DOUBT, FLAT_SHARE
from bluffhouse.games.dice.compiled.jit import helper, inlined, kernel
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
from bluffhouse.games.dice.training.duel_outputs import (
    SHORT,
    by_count,
    full_gradient,
    full_sum,
    policies,
    policy_gradient,
    policy_sums,
    short_gradient,
    short_sum,
)

F = np.float32
MINE, THEIRS, MY_WIDE, THEIR_WIDE = range(4)  # the ranges; a wide one includes exploring
EXPLORING = 0.2  # the flat policy's share in choosing what to learn about
ANY_CUP = 0.3  # the share of a state's learning that ignores which cups are likely there
TRACE = 0.9  # how much of what a sample finds is passed up, in place of the network's guess
SETTLED = -12.0  # a logit this low is not pushed lower, so that it can soon come back
MOST_WEIGHT = 3.0  # of one sampled raise in a value
VALUE_WEIGHT = 0.5


class Level(NamedTuple):
    """The sampled public states that have the same number of bids."""

    sizes: Any  # [state, player]
    menus: Any  # [state, choice]
    weights: Any  # [state]: how often it is expected to come up; under 1, its chance to be sampled
    ranges: Any  # [state, range, cup]
    spreads: Any  # [state, player, suit, n]
    truth: Any  # [state, n]: the standing bid's chance if my cup counts n
    payoffs: Any  # [state, bidder, surplus]
    outputs: Any  # [state, output]
    # `expand` fills in these two.
    children: Any  # [state, choice]: the state in the next level, or -1
    drawn: Any  # [state, choice]: the chance that it had of being sampled


class Rows(NamedTuple):
    """Room for one state's `[choice, cup]`."""

    logits: Any
    policy: Any
    wide: Any  # the policy with exploring
    flat: Any


@inlined
def _new_rows(t: Any) -> Rows:
    rows = np.empty((4, 1 + t.suits * t.reach, t.traits.shape[2]), F)
    return Rows(rows[0], rows[1], rows[2], rows[3])


@helper
def _decide(t: Any, level: Any, state: int, rows: Rows) -> None:
    size, menu, (logits, policy, wide, flat) = level.sizes[state, 0], level.menus[state], rows
    policies(t, level.outputs[state], size, menu, level.truth[state], logits, policy, flat)
    for choice in range(len(menu)):
        for at in range(0, t.widths[size] if menu[choice] >= 0 else 0, CHUNK):
            usual, other = chunk(policy, (choice, at)), chunk(flat, (choice, at))
            put(wide, (choice, at), usual + (other - usual) * EXPLORING)


@inlined
def _chance(ranges: Any, which: int, policy: Any, choice: int, width: int) -> Any:
    found = filled(0)
    for at in range(0, width, CHUNK):
        found = found + chunk(ranges, (which, at)) * chunk(policy, (choice, at))
    return total(found)


@inlined
def _spread(t: Any, chances: Any, size: int, suit: int, out: Any) -> None:
    for n in range(len(out)):
        found = filled(0)
        for at in range(0, t.widths[size], CHUNK):
            found = found + chunk(chances, (at,)) * chunk(t.counted, (size, suit, n, at))
        out[n] = total(found)


@kernel
def expand(t: Any, level: Any, draws: Any) -> Any:
    """Sample the raises that lead to the next level.

    Gives each new state's parent, bid, weight and ranges, and the spreads of its bidder's cup.
    """
    rows, choices, weights = _new_rows(t), level.menus.shape[1], level.weights
    room = int(np.minimum(np.maximum(weights, 1) + 1, choices).sum())
    parents, bids, made = np.empty(room, np.int64), np.empty(room, np.int64), 0
    new_weights, ranges = np.empty(room, F), np.empty((room, 4, t.traits.shape[2]), F)
    spreads = np.empty((room, t.suits, level.truth.shape[1]), F)
    for state in range(len(weights)):
        size, menu, old = level.sizes[state, 0], level.menus[state], level.ranges[state]
        _decide(t, level, state, rows)
        draw = draws[state]  # one draw for all the raises spreads the samples evenly over them
        for choice in range(1, choices):
            if menu[choice] < 0:
                continue
            weight = weights[state] * _chance(old, MY_WIDE, rows.wide, choice, t.widths[size])
            level.drawn[state, choice] = min(weight, 1) / min(weights[state], 1)
            draw += level.drawn[state, choice]
            if draw >= 1:
                level.children[state, choice], parents[made], bids[made] = made, state, menu[choice]
                _ranges_after(t, level.sizes[state], old, rows, choice, ranges[made], spreads[made])
                new_weights[made], made, draw = weight, made + 1, draw - 1
    return parents[:made], bids[:made], new_weights[:made], ranges[:made], spreads[:made]


@helper
def _ranges_after(
    t: Any, sizes: Any, old: Any, rows: Rows, choice: int, new: Any, spreads: Any
) -> None:
    for at in range(0, t.widths[sizes[1]], CHUNK):
        put(new, (MINE, at), chunk(old, (THEIRS, at)))
        put(new, (MY_WIDE, at), chunk(old, (THEIR_WIDE, at)))
    width = t.widths[sizes[0]]
    scale = 1 / (
        _chance(old, MINE, rows.policy, choice, width)
        + _chance(old, MINE, rows.flat, choice, width) * FLAT_SHARE
    )
    wide_scale = 1 / _chance(old, MY_WIDE, rows.wide, choice, width)
    for at in range(0, width, CHUNK):
        likely = chunk(rows.policy, (choice, at)) + chunk(rows.flat, (choice, at)) * FLAT_SHARE
        wide = chunk(old, (MY_WIDE, at)) * chunk(rows.wide, (choice, at))
        # The floor keeps subnormal numbers, which are very slow, out of long rounds.
        put(new, (THEIRS, at), larger(chunk(old, (MINE, at)) * likely * scale, 1e-15))
        put(new, (THEIR_WIDE, at), larger(wide * wide_scale, 1e-15))
    shown = new[THEIRS]
    for suit in range(t.suits):
        _spread(t, shown, sizes[0], suit, spreads[suit])


@kernel
def back_up(t: Any, level: Any, later: Any, temperatures: Any, costs: Any, out: Any) -> Any:
    """Each state's values, `[state, player, cup]`, from those of the next level.

    A raise that was not sampled is worth the network's guess, and those that were correct it.
    `costs` are outputs whose sums are charged for each choice. `out` gets the outputs' gradients.
    """
    rows, work = _new_rows(t), _new_rows(t)
    values = np.empty((len(level.weights), 2, t.traits.shape[2]), F)
    for state in range(len(level.weights)):
        _decide(t, level, state, rows)
        _my_values(
            t,
            level,
            state,
            rows,
            work,
            later,
            temperatures[state],
            costs[state],
            values[state],
            out[state],
        )
        _their_values(t, level, state, rows, work.flat, later, values[state], out[state])
    return values


@inlined
def _showdown(spread: Any, payoffs: Any, count: int) -> Any:
    """What a challenge pays the bidder if one cup counts n, and the other has this spread."""
    worth, zero = np.zeros_like(spread), len(payoffs) // 2
    for n in range(len(spread)):
        for other in range(len(spread)):
            worth[n] += spread[other] * payoffs[zero + n + other - count]
    return worth


@inlined
def _attention(t: Any, ranges: Any, which: int, size: int, at: int) -> Any:
    """How much each cup counts in learning. A response may come here with any of them."""
    likely = chunk(ranges, (which, at))
    return likely + (chunk(t.priors, (size, at)) - likely) * ANY_CUP


@inlined
def _pull(gap: Any, logit: Any) -> Any:
    return where_positive(logit - SETTLED, gap, larger(gap, 0))


@helper
def _my_values(
    t: Any,
    level: Any,
    state: int,
    rows: Rows,
    work: Rows,
    later: Any,
    temperature: float,
    costs: Any,
    values: Any,
    out: Any,
) -> None:
    """And the gradients of my policy and of its guess."""
    size, menu, children = level.sizes[state, 0], level.menus[state], level.children[state]
    standing, suit, outputs = menu[0], t.bid_suit[menu[0]], level.outputs[state]
    (logits, policy, wide, _), truth = rows, level.truth[state]
    charged, pulls, guess_gradients, _ = work
    policy_sums(t, costs, size, menu, charged)
    payoffs, count = level.payoffs[state, THEIRS], t.bid_count[standing]
    theirs = _showdown(level.spreads[state, THEIRS, suit], payoffs, count)
    for at in range(0, t.widths[size], CHUNK):
        guess = full_sum(t, outputs, t.values, size, standing, at)
        raising, cost = filled(1e-20), filled(0)
        for choice in range(1, len(menu)):
            if menu[choice] >= 0:
                raising = raising + chunk(policy, (choice, at))
                cost = cost + chunk(policy, (choice, at)) * chunk(charged, (choice, at))
        # What every raise is taken to be worth, less its cost, until a sample says otherwise.
        usual = guess - cost / raising
        value, error, pulled = raising * guess, filled(0), filled(0)
        for choice in range(len(menu)):
            if choice == 0 and standing >= 0:
                worth, boost = by_count(t, theirs, size, suit, at) * -1, 1.0
                value = value + chunk(policy, (0, at)) * worth
                # `costs` leave out the part of this logit that is not the network's.
                true = by_count(t, truth, size, suit, at)
                worth = worth + (true * 2 - 1) * (DOUBT * temperature)
            elif children[choice] >= 0:
                worth = chunk(later, (children[choice], THEIRS, at))
                boost = 1 / level.drawn[state, choice]
                share = smaller(chunk(policy, (choice, at)) * boost, MOST_WEIGHT)
                error = error + share * (worth - guess)
            else:
                continue
            gap = _pull(worth - chunk(charged, (choice, at)) - usual, chunk(logits, (choice, at)))
            pull = chunk(wide, (choice, at)) * gap * boost
            put(pulls, (choice, at), pull)
            pulled = pulled + pull
        put(values, (MINE, at), value + error * TRACE)
        weight = _attention(t, level.ranges[state], MY_WIDE, size, at) * max(
            level.weights[state], 1
        )
        put(guess_gradients, (0, at), weight * error * -VALUE_WEIGHT)
        for choice in range(len(menu)):
            if menu[choice] >= 0:
                gradient = chunk(wide, (choice, at)) * pulled
                if choice == 0 or children[choice] >= 0:
                    gradient = gradient - chunk(pulls, (choice, at))
                put(pulls, (choice, at), weight * gradient)
    policy_gradient(t, pulls, size, menu, out)
    full_gradient(t, guess_gradients, 0, size, standing, out, t.values)


@helper
def _their_values(
    t: Any,
    level: Any,
    state: int,
    rows: Rows,
    gradients: Any,
    later: Any,
    values: Any,
    out: Any,
) -> None:
    """And the gradients of the guesses for them."""
    (size, other), menu, ranges = level.sizes[state], level.menus[state], level.ranges[state]
    standing, suit, outputs = menu[0], t.bid_suit[menu[0]], level.outputs[state]
    start, width = t.values + t.orders.shape[1], t.widths[other]
    spread, guesses = np.zeros(level.truth.shape[1], F), gradients[-1]
    if standing >= 0:
        for at in range(0, t.widths[size], CHUNK):
            put(guesses, (at,), chunk(ranges, (MINE, at)) * chunk(rows.policy, (0, at)))
        _spread(t, guesses, size, suit, spread)
    worth = _showdown(spread, level.payoffs[state, THEIRS], t.bid_count[standing])
    for at in range(0, width, CHUNK):
        put(guesses, (at,), full_sum(t, outputs, start, other, standing, at))
        put(values, (THEIRS, at), by_count(t, worth, other, suit, at))
        put(gradients, (0, at), filled(0))
    weight = -VALUE_WEIGHT * max(level.weights[state], 1)
    for choice in range(1, len(menu)):
        if menu[choice] < 0:
            continue
        chance = _chance(ranges, MINE, rows.policy, choice, t.widths[size])
        child, raised = level.children[state, choice], t.bid_suit[menu[choice]]
        reply = t.replies + (choice - 1) * SHORT
        share = min(chance / level.drawn[state, choice], MOST_WEIGHT)
        for at in range(0, width, CHUNK):
            guess = chunk(guesses, (at,)) + short_sum(t, outputs, reply, other, raised, at)
            value = chunk(values, (THEIRS, at)) + guess * chance
            if child >= 0:
                error = (chunk(later, (child, MINE, at)) - guess) * share
                gradient = error * _attention(t, ranges, THEIR_WIDE, other, at) * weight
                put(gradients, (1, at), gradient)
                put(gradients, (0, at), chunk(gradients, (0, at)) + gradient)
                value = value + error * TRACE
            put(values, (THEIRS, at), value)
        if child >= 0:
            short_gradient(t, gradients, 1, other, raised, out, reply)
    full_gradient(t, gradients, 0, other, standing, out, start)
