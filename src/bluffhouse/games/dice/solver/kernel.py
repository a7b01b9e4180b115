"""The compiled walk over a round's tree, for one player ("me") and all cups at once.

A node is a sequence of bids. Its moves are the challenge (0) and the raises in track order. Only
the nodes that play has reached are stored; at any other, the strategy is to challenge.
`reach` is the chance of each of the other player's cups times the chance that it bids this way,
and `own` is the same for me. A walk returns each of my cups' values, weighted by `reach`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from bluffhouse.games.dice.solver.simd import (
    ALIGN,
    address,
    any_positive,
    expect,
    lanes_for,
    larger,
    load,
    scratch,
    store,
    tally,
    total,
    where_positive,
    width,
    zeros,
)

# What I do in a walk: improve my current strategy, answer their average one as well as can be,
# or play my average one against it.
LEARN, EXPLOIT, SCORE = range(3)

# A node is an index into `links`, where these fields follow. The child of move m is at SUPPORT + m,
# or 0 if it is not stored. CELLS locates three blocks of one row per move, in units of ALIGN.
# SUPPORT is the bit set of the moves that the current strategy makes.
CELLS, SUPPORT = range(2)
CURRENT, AVERAGE, REGRET = range(3)
ROOT = 1

# The fields of `pace`: the part of positive regret that is kept, this iteration's weight in the
# average, the traffic at which a node is stored, the chance that they make any move by mistake,
# and the reach that is too small to follow.
KEEP, WEIGHT, BUSY, TREMBLE, FAINT = range(5)
MOST_WANTED = 4096


def _jit(**options: Any) -> Callable[[Any], Callable[..., Any]]:
    decorator: Callable[[Any], Callable[..., Any]] = njit(error_model="numpy", **options)
    return decorator


_compiled = _jit(cache=True, nogil=True)
_inlined = _jit(forceinline=True, no_cpython_wrapper=True)


class Walk(NamedTuple):
    """What a walk reads and writes: arrays in Python, and pointers once inside."""

    links: Any
    traffic: Any  # by link: how much play has gone to a child that is not stored
    cells: Any
    wanted: Any  # by opening bid: a count, then the children that are worth storing
    openings: Any  # by opening bid: my cups' values
    chances: Any  # my cups' chances, then theirs
    faces: Any  # by bid
    members: Any  # see `lanes.tally`
    payoffs: Any  # [bid, whether I made it, their count of its face, my cup]
    pace: Any
    bids: int
    me: int
    mode: int


@_inlined
def _enter(w: Any) -> Any:
    return Walk(
        address(w.links),
        address(w.traffic),
        address(w.cells),
        address(w.wanted),
        address(w.openings),
        address(w.chances),
        address(w.faces),
        address(w.members),
        address(w.payoffs),
        address(w.pace),
        w.bids,
        w.me,
        w.mode,
    )


@_inlined
def _showdown(w: Any, tallied: Any, bid: int, mine: int, reach: Any, own: Any) -> Any:
    return expect(tallied, w.faces[bid], w.payoffs, 2 * bid + mine, reach, own)


@_inlined
def _strategy(w: Any, node: int, moves: int, spare: Any, like: Any) -> Any:
    """A pointer and an index to the strategy that this kind of walk follows at a node."""
    row = width(like)
    start = w.links[node + CELLS] * ALIGN
    if w.mode == LEARN:
        return w.cells, start
    start += AVERAGE * moves * row
    sums = zeros(like)
    for move in range(moves):
        sums = sums + load(w.cells, start + move * row, like)
    for move in range(moves):
        share = load(w.cells, start + move * row, like) / sums
        store(spare, move * row, where_positive(sums, share, move == 0))
    return spare, 0


@_inlined
def _choose(w: Any, node: int, moves: int, values: Any, own: Any) -> Any:
    """The value of my node, given its moves' values. While I learn, my strategy there changes."""
    row, first = width(own), int(node == ROOT)  # the opener cannot challenge
    if w.mode == EXPLOIT:
        value = load(values, first * row, own)
        for move in range(first + 1, moves):
            value = larger(value, load(values, move * row, own))
        return value
    plan, start = _strategy(w, node, moves, scratch(own), own)
    value = zeros(own)
    for move in range(first, moves):
        value = value + load(values, move * row, own) * load(plan, start + move * row, own)
    if w.mode == SCORE:
        return value
    regrets = start + REGRET * moves * row
    sums = zeros(own)
    for move in range(first, moves):
        regret = load(w.cells, regrets + move * row, own)
        regret = regret * where_positive(regret, w.pace[KEEP], 0.5)
        regret = regret + (load(values, move * row, own) - value)
        store(w.cells, regrets + move * row, regret)
        sums = sums + larger(regret, 0)
    # A cup with no regret worth dividing by keeps its strategy.
    scale = where_positive(sums - 1e-35, (zeros(own) + 1) / sums, 0)
    support = 0
    for move in range(first, moves):
        share = larger(load(w.cells, regrets + move * row, own), 0) * scale
        share = where_positive(scale, share, load(w.cells, start + move * row, own))
        store(w.cells, start + move * row, share)
        support |= any_positive(share) << move
    w.links[node + SUPPORT] = support
    return value


@_inlined
def _flow(w: Any, plan: Any, at: int, moves: int, reach: Any) -> Any:
    """Their reach after a move. While I learn, it is added to their average strategy."""
    flow = reach * load(plan, at, reach)
    if w.mode != LEARN:
        return flow
    at += AVERAGE * moves * width(reach)
    store(w.cells, at, load(w.cells, at, reach) + flow * w.pace[WEIGHT])
    return flow + reach * w.pace[TREMBLE]


@_jit(no_cpython_wrapper=True)
def _walk(w: Any, wanted: int, node: int, last: int, my_turn: bool, reach: Any, own: Any) -> Any:
    moves = w.bids - last
    tallied = scratch(reach)
    if my_turn:
        values, row = scratch(own), width(own)
        tally(reach, w.members, tallied)
        store(values, 0, _showdown(w, tallied, last, 0, reach, own))
        start = w.links[node + CELLS] * ALIGN
        for move in range(1, moves):
            child = np.intp(w.links[node + SUPPORT + move])
            if child:
                mine = own * load(w.cells, start + move * row, own)
                value = _walk(w, wanted, child, last + move, not my_turn, reach, mine)
            else:
                value = _showdown(w, tallied, last + move, 1, reach, own)
            store(values, move * row, value)
        return _choose(w, node, moves, values, own)

    plan, start = _strategy(w, node, moves, scratch(reach), reach)
    support = w.links[node + SUPPORT] if w.mode == LEARN and not w.pace[TREMBLE] else -1
    faint = w.pace[FAINT] if w.mode == LEARN else np.float32(0)
    value = zeros(own)
    for move in range(moves):
        if not support >> move & 1:
            continue
        flow = _flow(w, plan, start + move * width(reach), moves, reach)
        mass = total(flow)
        if mass <= faint:
            continue
        bid, link = last + move, node + SUPPORT + move
        child = np.intp(w.links[link])
        if move and child:
            value = value + _walk(w, wanted, child, bid, not my_turn, flow, own)
            continue
        tally(flow, w.members, tallied)
        best = _showdown(w, tallied, bid, move == 0, flow, own)
        if move and w.mode != SCORE:
            # Beyond the stored tree they challenge whatever I bid, so my best answer is at hand.
            for answer in range(bid + 1, w.bids):
                best = larger(best, _showdown(w, tallied, answer, 1, flow, own))
        if move and w.mode == LEARN and bid < w.bids - 1:
            w.traffic[link] += mass * total(own)
            count = w.wanted[wanted] + 1
            if w.traffic[link] > w.pace[BUSY] and count < MOST_WANTED:
                w.wanted[wanted] = count
                w.wanted[wanted + count] = link << 8 | bid << 1 | w.me
        value = value + best
    return value


@_compiled
def walk_openings(arrays: Walk, first: int, stop: int, my_dice: Any, their_dice: Any) -> None:
    """Walk what follows some opening bids. Other threads may walk other bids meanwhile."""
    w = _enter(arrays)
    chances = load(w.chances, 0, lanes_for(my_dice))
    theirs = load(w.chances, width(chances), lanes_for(their_dice))
    for bid in range(first, stop):
        move, own, reach = bid + 1, chances, theirs
        if w.me:
            plan, start = _strategy(w, ROOT, w.bids + 1, scratch(reach), reach)
            reach = _flow(w, plan, start + move * width(reach), w.bids + 1, reach)
        else:
            own = own * load(w.cells, move * width(own), own)
        child = np.intp(w.links[ROOT + SUPPORT + move])
        value = _walk(w, bid * MOST_WANTED, child, bid, w.me == 1, reach, own)
        store(w.openings, move * width(own), value)


@_compiled
def finish_walk(arrays: Walk, my_dice: Any) -> float:
    """My value for the round, once every opening bid has been walked."""
    w = _enter(arrays)
    own = load(w.chances, 0, lanes_for(my_dice))
    if w.me:
        value = zeros(own)
        for bid in range(w.bids):
            value = value + load(w.openings, (bid + 1) * width(own), own)
    else:
        value = _choose(w, np.intp(ROOT), w.bids + 1, w.openings, own)
    return float(total(value * own))


@_compiled
def store_wanted(links: Any, cells: Any, wanted: Any, used: Any, cups: Any) -> bool:
    """Add the wanted nodes, which start by challenging. False if the arrays must grow first.

    `used` counts links, cells and nodes.
    """
    bids = len(wanted)
    for opening in range(bids):
        while wanted[opening, 0]:
            wish = wanted[opening, wanted[opening, 0]]
            moves, count = bids - (wish >> 1 & 127), cups[wish & 1]
            node, start = used[0], used[1]
            size = 3 * moves * -(-count // ALIGN) * ALIGN
            if node + SUPPORT + moves > len(links) or start + size > len(cells):
                return False
            links[wish >> 8] = node
            links[node + CELLS] = start // ALIGN
            links[node + SUPPORT] = 1
            for cup in range(count):
                cells[start + cup] = 1
            used[0] += SUPPORT + moves
            used[1] += size
            used[2] += 1
            wanted[opening, 0] -= 1
    return True
