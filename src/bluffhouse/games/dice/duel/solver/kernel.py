"""The compiled walk over a round's tree, for one player ("me") and all cups at once.

A node is a sequence of moves, and is stored as a linked list of edges, one for each move in use.
A move gets its edge once it would have gained enough. A node that is not stored plays its turn's
first move, the challenge.

`reach` is the chance of each of the other player's cups times the chance that it plays this way,
and `own` is the same for me. A walk returns each of my cups' values, weighted by `reach`.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.compiled.jit import helper, inlined, kernel
from bluffhouse.games.dice.compiled.simd import (
    ALIGN,
    address,
    cup_lanes,
    larger,
    load,
    scratch,
    store,
    tally_lanes,
    total,
    where_positive,
    width,
    zeros,
)

# What I do in a walk: improve my current strategy, answer their average one as well as can be,
# or play my average one against it.
LEARN, EXPLOIT, SCORE = range(3)

# An edge is a header of ALIGN cells and then three rows, with a lane for each cup of its player.
# NEXT and CHILD (the first edge of the node that it leads to) are in units of ALIGN, or 0 for none.
# MISSED is what that node has lost for want of edges. WALKED is explained in `walk`.
NEXT, CHILD, MOVE, REGION, WALKED, MISSED = range(6)
CURRENT, REGRET, AVERAGE = range(3)
ROOT = ALIGN  # an edge that leads to the opening

# The columns of `moves`: the turn that a move leads to (0 for an ending), the ending that it is or
# that answers it by default, the place of that ending's target in a tally, and the next move up
# that is no better if challenged (or 0).
LEADS, ENDING, COUNTED, ABOVE = range(4)
# The columns of `turns`: its first move, the one after its last, and where its list starts in
# `lowest`. That list has the moves that are not ABOVE another, and ends with 0.
FIRST, STOP, LOWEST = range(3)
# Each opening has a region of cells, so that threads can add edges at once. The columns of
# `regions`: its first free cell, the cell beyond which it wants repacking, and its end.
FREE, UNTIDY, END = range(3)
COLUMNS = 4

# The fields of `pace`: the part of positive regret that is kept, this iteration's weight in the
# average, the loss at which an edge is added, the chance that they make any move by mistake,
# the reach that is too small to follow, and whether some region wants repacking.
KEEP, WEIGHT, PATIENCE, TREMBLE, FAINT, REPACK = range(6)
KEEP_NEGATIVE = 0.7
# Of two raises that gain as much, the higher gets the edge, since less can follow it.
PREFER_HIGHER = 0.05
# Gains count a little even where I never go, since a better move there may make it worth going.
LEAST_OWN = 0.01


class Walk(NamedTuple):
    """What a walk reads and writes: arrays in Python, and pointers once inside."""

    cells: Any
    headers: Any  # the same memory, as integers
    regions: Any
    marks: Any  # [region, move]: the edge that the move has in the node at hand
    moves: Any
    turns: Any
    lowest: Any
    members: Any  # [their cup, target and count]: 1 where the cup counts so many
    payoffs: Any  # [ending, whether I make it, their count, my cup]
    results: Any  # my cups' chances, then theirs, then a row of values for each region
    pace: Any
    move_count: int
    me: int
    mode: int
    # Tuples of empty tuples. Their lengths are part of their types, so the kernel is compiled
    # for these numbers, and they cost nothing to pass.
    my_dice: Any
    their_dice: Any
    targets: Any


@inlined
def _enter(w: Any) -> Any:
    return Walk(
        address(w.cells),
        address(w.headers),
        address(w.regions),
        address(w.marks),
        address(w.moves),
        address(w.turns),
        address(w.lowest),
        address(w.members),
        address(w.payoffs),
        address(w.results),
        address(w.pace),
        w.move_count,
        w.me,
        w.mode,
        w.my_dice,
        w.their_dice,
        w.targets,
    )


@inlined
def _link(w: Any, edge: int, field: int) -> Any:
    return np.intp(w.headers[edge + field]) * ALIGN


@inlined
def _row(edge: int, row: int, like: Any) -> Any:
    return edge + ALIGN + row * width(like)


@inlined
def _tally(w: Any, reach: Any, out: Any) -> None:
    """Write to `out[target, count]` the reach of the cups that count so many."""
    weights = scratch(reach)
    store(weights, 0, reach)
    even = odd = tally_lanes(w.their_dice, w.targets)  # two sums, so that neither waits
    for cup in range(0, width(reach), 2):
        even = even + load(w.members, cup * width(even), even) * weights[cup]
        odd = odd + load(w.members, (cup + 1) * width(even), even) * weights[cup + 1]
    store(out, 0, even + odd)


@inlined
def _showdown(w: Any, tally: Any, move: int, mine: bool, own: Any) -> Any:
    """The value of a move that is an ending, or that the other player challenges."""
    counts, at = len(w.their_dice) + 1, move * COLUMNS
    i_end = mine and not w.moves[at + LEADS]
    start, counted = (2 * w.moves[at + ENDING] + i_end) * counts, w.moves[at + COUNTED]
    value = load(w.payoffs, start * width(own), own) * tally[counted]
    for count in range(1, counts):
        value = value + load(w.payoffs, (start + count) * width(own), own) * tally[counted + count]
    return value


@inlined
def _average_sums(w: Any, first: int, like: Any) -> Any:
    sums, edge = zeros(like), first if w.mode != LEARN else 0
    while edge:
        sums = sums + load(w.cells, _row(edge, AVERAGE, like), like)
        edge = _link(w, edge, NEXT)
    return sums


@inlined
def _share(w: Any, edge: int, first: int, sums: Any) -> Any:
    """The chance of a move, in the strategy that this kind of walk follows."""
    if w.mode == LEARN:
        return load(w.cells, _row(edge, CURRENT, sums), sums)
    average = load(w.cells, _row(edge, AVERAGE, sums), sums)
    return where_positive(sums, average / sums, edge == first)


@inlined
def _add_edge(w: Any, before: int, field: int, move: int, like: Any) -> Any:
    """Link a new edge from a field of another. 0 if the region is full until it is repacked."""
    region = w.headers[before + REGION]
    edge = w.regions[region * COLUMNS + FREE]
    free = _row(edge, 3, like)
    if free > w.regions[region * COLUMNS + UNTIDY]:
        w.pace[REPACK] = 1
    if free > w.regions[region * COLUMNS + END]:
        return 0
    w.regions[region * COLUMNS + FREE] = free
    w.headers[edge + MOVE], w.headers[edge + REGION] = move, region
    w.headers[before + field] = edge // ALIGN
    return edge


@inlined
def _unstored(w: Any, entry: int, turn: int, tally: Any, reach: Any, own: Any) -> Any:
    """The value of a node of mine that is not stored. They challenge whatever I bid there."""
    move = w.turns[turn + FIRST]
    best = plain = _showdown(w, tally, move, True, own)
    if w.mode == SCORE:
        return plain
    at = w.turns[turn + LOWEST] + 1
    while w.lowest[at]:
        best = larger(best, _showdown(w, tally, w.lowest[at], True, own))
        at += 1
    if w.mode == EXPLOIT:
        return best
    # Against a player who makes mistakes, every node in use is stored, with all its moves.
    whole = w.pace[TREMBLE] > 0
    w.cells[entry + MISSED] += total(reach) * total(own) if whole else total((best - plain) * own)
    if w.cells[entry + MISSED] > w.pace[PATIENCE]:
        edge = _add_edge(w, entry, CHILD, move, own)
        if edge:
            store(w.cells, _row(edge, CURRENT, own), zeros(own) + 1)
        while edge and whole and move + 1 < w.turns[turn + STOP]:
            move += 1
            edge = _add_edge(w, edge, NEXT, move, own)
    return best


@inlined
def _untried(w: Any, entry: int, turn: int, tally: Any, best: Any, own: Any) -> Any:
    """What the moves without an edge would gain on `best`. The best of them may get an edge."""
    marks = w.headers[entry + REGION] * w.move_count
    edge = last = first = _link(w, entry, CHILD)
    while edge:
        # The mark is negative if the move is answered with a challenge.
        mark = first // ALIGN
        w.marks[marks + w.headers[edge + MOVE]] = mark if w.headers[edge + CHILD] else -mark
        last, edge = edge, _link(w, edge, NEXT)
    gains, most, pick = zeros(own), np.float32(0), 0
    at = w.turns[turn + LOWEST]
    while w.lowest[at]:
        move = w.lowest[at]
        at += 1
        while move and w.marks[marks + move] == first // ALIGN:
            move = w.moves[move * COLUMNS + ABOVE]
        if move and w.marks[marks + move] != -(first // ALIGN):
            gain = larger(_showdown(w, tally, move, True, own) - best, 0)
            gains = larger(gains, gain)
            weight = np.float32(1 + PREFER_HIGHER * (move - w.turns[turn + FIRST]))
            score = total(gain * (own + LEAST_OWN / width(own))) * weight
            if score > most:
                most, pick = score, move
    if pick and w.mode == LEARN:
        w.cells[entry + MISSED] += most
        if w.cells[entry + MISSED] > w.pace[PATIENCE]:
            edge = _add_edge(w, last, NEXT, pick, own)
            if edge:
                w.cells[entry + MISSED] = 0
                store(w.cells, _row(edge, REGRET, own), _showdown(w, tally, pick, True, own))
    return gains


@inlined
def _match_regrets(w: Any, first: int, value: Any) -> None:
    """Each move's value is already added to its regret. Take off the node's, and play by that."""
    sums, edge = zeros(value), first
    while edge:
        regret = load(w.cells, _row(edge, REGRET, value), value) - value
        store(w.cells, _row(edge, REGRET, value), regret)
        sums = sums + larger(regret, 0)
        edge = _link(w, edge, NEXT)
    # A cup with no regret worth dividing by keeps its strategy.
    scale, edge = where_positive(sums - 1e-25, (zeros(value) + 1) / sums, 0), first
    while edge:
        share = larger(load(w.cells, _row(edge, REGRET, value), value), 0) * scale
        share = where_positive(scale, share, load(w.cells, _row(edge, CURRENT, value), value))
        store(w.cells, _row(edge, CURRENT, value), share)
        edge = _link(w, edge, NEXT)


@inlined
def _result_at(w: Any, entry: int, reach: Any, own: Any) -> Any:
    return width(reach) + (1 + w.headers[entry + REGION]) * width(own)


@helper
def _walk(w: Any, entry: int, my_turn: bool, reach: Any, own: Any) -> Any:
    """Walk the node that the edge `entry` leads to."""
    if w.headers[entry + WALKED]:
        w.headers[entry + WALKED] = 0
        return load(w.results, _result_at(w, entry, reach, own), own)
    tally = scratch(tally_lanes(w.their_dice, w.targets))
    edge = first = _link(w, entry, CHILD)
    value = zeros(own)

    if not my_turn:
        their_sums = _average_sums(w, first, reach)
        faint = w.pace[FAINT] if w.mode == LEARN else np.float32(0)
        while edge:
            flow = reach * _share(w, edge, first, their_sums)
            mass, move = total(flow), w.headers[edge + MOVE]
            if w.mode == LEARN and mass > 0:
                at = _row(edge, AVERAGE, reach)
                store(w.cells, at, load(w.cells, at, reach) + flow * w.pace[WEIGHT])
            if w.mode == LEARN and w.pace[TREMBLE]:
                flow = flow + reach * w.pace[TREMBLE]
                mass = total(flow)
            if mass > faint and w.moves[move * COLUMNS + LEADS]:
                value = value + _walk(w, edge, not my_turn, flow, own)
            elif mass > faint:
                _tally(w, flow, tally)
                value = value + _showdown(w, tally, move, False, own)
            edge = _link(w, edge, NEXT)
        return value

    _tally(w, reach, tally)
    turn = w.moves[w.headers[entry + MOVE] * COLUMNS + LEADS] * COLUMNS
    if not first:
        return _unstored(w, entry, turn, tally, reach, own)
    sums, best = _average_sums(w, first, own), zeros(own) - np.inf
    while edge:
        share = _share(w, edge, first, sums)
        if w.headers[edge + CHILD]:
            worth = _walk(w, edge, not my_turn, reach, own * share)
        else:
            worth = _showdown(w, tally, w.headers[edge + MOVE], True, own)
        value, best = value + worth * share, larger(best, worth)
        if w.mode == LEARN:
            regret = load(w.cells, _row(edge, REGRET, own), own)
            kept = regret * where_positive(regret, w.pace[KEEP], KEEP_NEGATIVE)
            store(w.cells, _row(edge, REGRET, own), kept + worth)
        edge = _link(w, edge, NEXT)
    if w.mode == SCORE:
        return value
    gains = _untried(w, entry, turn, tally, best, own)
    if w.mode == EXPLOIT:
        return best + gains
    _match_regrets(w, first, value)
    return value


@kernel
def walk(arrays: Walk, entry: int) -> float:
    """From ROOT, my value for the round.

    Threads may first walk from the openings' edges, one each. Such an edge is marked as WALKED, and
    the walk from ROOT then takes its result.
    """
    w = _enter(arrays)
    own = load(w.results, 0, cup_lanes(w.my_dice))
    reach = load(w.results, width(own), cup_lanes(w.their_dice))
    if entry != ROOT and w.me:
        first = _link(w, ROOT, CHILD)
        reach = reach * _share(w, entry, first, _average_sums(w, first, reach))
        if total(reach) <= (w.pace[FAINT] if w.mode == LEARN else 0):
            return 0.0
    elif entry != ROOT:
        own = own * load(w.cells, _row(entry, CURRENT, own), own)
    value = _walk(w, entry, (entry == ROOT) == (w.me == 0), reach, own)
    if entry != ROOT:
        store(w.results, _result_at(w, entry, reach, own), value)
        w.headers[entry + WALKED] = 1
    return float(total(value * own))


@kernel
def repack(old: Any, new: Any, entry: int, free: int, sizes: Any) -> int:
    """Copy all that follows an opening's edge to `new`, in the order in which a walk reads it.

    The edge has the same place in both arrays. `sizes` are those of the two players' edges.
    Gives the number of nodes.
    """
    # Each item: the place of a link in `new`, and the player of the edge that it leads to.
    stack, nodes = [(entry + CHILD, 1)], 0
    while stack:
        link, player = stack.pop()
        edge = np.intp(new[link]) * ALIGN
        if edge:
            for cell in range(sizes[player]):
                new[free + cell] = old[edge + cell]
            new[link] = free // ALIGN
            stack.append((free + NEXT, player))
            stack.append((free + CHILD, 1 - player))
            free += sizes[player]
            nodes += link % ALIGN == CHILD
    return nodes
