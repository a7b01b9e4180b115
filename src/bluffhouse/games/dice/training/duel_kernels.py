"""The compiled parts of duel training: one public state at a time, with all cups as one vector.

A choice's "row" is its place among the legal choices. Loops over cups are written out, one sum to
a loop, so that the compiler turns them into vector instructions.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.batch.jit import vectorised
from bluffhouse.games.dice.bots.duel_network import DOUBT, FLAT_FLOOR, FLAT_SHARE, LOWEST_LOGIT

F = np.float32
MINE, THEIRS, MY_WIDE, THEIR_WIDE = range(4)  # the ranges; a wide one includes exploring
EXPLORING = 0.1  # the flat policy's share in choosing what to learn about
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
    payoffs: Any  # [state, bidder, surplus]
    # `expand` fills in the rest.
    logits: Any  # each state's [row, cup], end to end
    guesses: Any  # [state, player, cup]: the network's values for a round that goes on
    children: Any  # [state, choice]: the state in the next level, or -1
    drawn: Any  # [state, choice]: the chance that it had of being sampled


@vectorised
def _project(weights: Any, order: Any, traits: Any, width: int, out: Any) -> None:
    """Each cup's weighted sum of its traits."""
    for cup in range(width):
        out[cup] = 0
    for k in range(0, len(order), 4):
        a, b, c, d = order[k], order[k + 1], order[k + 2], order[k + 3]
        wa, wb, wc, wd = weights[k], weights[k + 1], weights[k + 2], weights[k + 3]
        for cup in range(width):
            pair = wa * traits[a, cup] + wb * traits[b, cup]
            out[cup] += pair + wc * traits[c, cup] + wd * traits[d, cup]


@vectorised
def _project_back(slope: Any, order: Any, traits: Any, width: int, out: Any) -> None:
    """The gradient for `_project`'s weights."""
    for k in range(0, len(order), 4):
        a, b, c, d = order[k], order[k + 1], order[k + 2], order[k + 3]
        wa = wb = wc = wd = F(0)
        for cup in range(width):
            wa += slope[cup] * traits[a, cup]
            wb += slope[cup] * traits[b, cup]
            wc += slope[cup] * traits[c, cup]
            wd += slope[cup] * traits[d, cup]
        out[k], out[k + 1], out[k + 2], out[k + 3] = wa, wb, wc, wd


@vectorised
def _policies(logits: Any, policy: Any, flat: Any, sums: Any) -> None:
    """The policy and the flat policy, from logits whose highest is 0."""
    rows, width = logits.shape
    for cup in range(width):
        sums[0, cup] = sums[1, cup] = 0
    for row in range(rows):
        for cup in range(width):
            # exp(logit / 3) by a series and four squarings, since exp() is not vectorised.
            x = logits[row, cup] * F(1 / 48)
            tail = F(1 / 6) + x * (F(1 / 24) + x * (F(1 / 120) + x * F(1 / 720)))
            root = F(1) + x * (F(1) + x * (F(1 / 2) + x * tail))
            for _ in range(4):
                root *= root
            policy[row, cup], flat[row, cup] = root * root * root, max(root, F(FLAT_FLOOR))
        for cup in range(width):
            sums[0, cup] += policy[row, cup]
            sums[1, cup] += flat[row, cup]
    for cup in range(width):
        sums[0, cup], sums[1, cup] = F(1) / sums[0, cup], F(1) / sums[1, cup]
    for row in range(rows):
        for cup in range(width):
            policy[row, cup] *= sums[0, cup]
            flat[row, cup] *= sums[1, cup]


@vectorised
def _explore(policy: Any, flat: Any, width: int, out: Any) -> None:
    for cup in range(width):
        out[cup] = F(1 - EXPLORING) * policy[cup] + F(EXPLORING) * flat[cup]


@vectorised
def _multiply(a: Any, b: Any, width: int, out: Any) -> Any:
    """Gives the products' sum."""
    total = F(0)
    for cup in range(width):
        out[cup] = a[cup] * b[cup]
        total += out[cup]
    return total


@vectorised
def _spread(chances: Any, counts: Any, width: int, out: Any) -> None:
    for n in range(len(out)):
        total = F(0)
        for cup in range(width):
            total += chances[cup] if counts[cup] == n else F(0)
        out[n] = total


@vectorised
def _showdown(spread: Any, payoffs: Any, count: int, out: Any) -> None:
    """What a challenge pays the bidder if one cup counts n, and the other has this spread."""
    zero = len(payoffs) // 2
    for n in range(len(spread)):
        out[n] = 0
        for other in range(len(spread)):
            out[n] += spread[other] * payoffs[zero + n + other - count]


@vectorised
def _level_off(logits: Any, top: Any) -> None:
    """Make each cup's highest logit 0."""
    rows, width = logits.shape
    for cup in range(width):
        top[cup] = logits[0, cup]
    for row in range(rows):
        for cup in range(width):
            top[cup] = max(top[cup], logits[row, cup])
    for row in range(rows):
        for cup in range(width):
            logits[row, cup] = max(logits[row, cup] - top[cup], F(LOWEST_LOGIT))


@vectorised
def expand(arrays: Any, level: Any, outputs: Any, truth: Any, draws: Any) -> Any:
    """Work out each state's policy, and sample the raises that lead to the next level.

    Gives each new state's parent, bid, weight and ranges, and the spreads of its bidder's cup.
    """
    widths, counts, traits, trait_orders = arrays
    sizes, menus, weights, ranges, _, _, logits, guesses, children, drawn = level
    choices, (_, suits, most) = menus.shape[1], counts.shape
    policy, flat = np.empty((choices, most), F), np.empty((choices, most), F)
    sums, mixed, reach = np.empty((2, most), F), np.empty(most, F), np.empty(most, F)
    room = int(np.minimum(np.maximum(weights, 1) + 1, choices).sum())
    parents, bids = np.empty(room, np.int64), np.empty(room, np.int64)
    new_weights, new_ranges = np.empty(room, F), np.empty((room, 4, most), F)
    spreads = np.empty((room, suits, truth.shape[1]), F)
    made = at = 0
    for state in range(len(sizes)):
        size, other, menu, old = sizes[state, 0], sizes[state, 1], menus[state], ranges[state]
        width, order, legal = widths[size], trait_orders[menu[0] + 1], np.flatnonzero(menu >= 0)
        own = logits[at : at + len(legal) * width].reshape(len(legal), width)
        at += own.size
        for row, choice in enumerate(legal):
            _project(outputs[state, choice], order, traits[size], width, own[row])
        if menu[0] >= 0:
            held = counts[size, menu[0] % suits]
            for cup in range(width):
                own[0, cup] += F(DOUBT) * (F(1) - F(2) * truth[state, held[cup]])
        _level_off(own, mixed)
        _policies(own, policy, flat, sums)
        for player, dice in enumerate((size, other)):
            guess = guesses[state, player]
            _project(outputs[state, choices + player], order, traits[dice], widths[dice], guess)
        draw = draws[state]  # one draw for all the raises spreads the samples evenly over them
        for row in range(menu[0] >= 0, len(legal)):
            choice = legal[row]
            _explore(policy[row], flat[row], width, mixed)
            share = _multiply(old[MY_WIDE], mixed, width, reach)
            drawn[state, choice] = min(weights[state] * share, 1) / min(weights[state], 1)
            draw += drawn[state, choice]
            if draw < 1:
                continue
            draw -= 1
            children[state, choice], parents[made], bids[made] = made, state, menu[choice]
            new_weights[made], new = weights[state] * share, new_ranges[made]
            for cup in range(widths[other]):
                new[MINE, cup], new[MY_WIDE, cup] = old[THEIRS, cup], old[THEIR_WIDE, cup]
            for cup in range(width):
                mixed[cup] = policy[row, cup] + F(FLAT_SHARE) * flat[row, cup]
            chance = _multiply(old[MINE], mixed, width, new[THEIRS])
            for cup in range(width):
                new[THEIRS, cup] /= chance
                new[THEIR_WIDE, cup] = reach[cup] / share
            for suit in range(suits):
                _spread(new[THEIRS], counts[size, suit], width, spreads[made, suit])
            made += 1
    return parents[:made], bids[:made], new_weights[:made], new_ranges[:made], spreads[:made]


@vectorised
def _pull(gap: Any, logit: Any) -> Any:
    return gap if gap > 0 or logit > SETTLED else F(0)


@vectorised
def back_up(arrays: Any, level: Any, later: Any, drifts: Any, temperature: float, out: Any) -> Any:
    """Each state's values, [state, player, cup], from those of the next level.

    A raise that was not sampled is worth the network's guess, and those that were sampled correct
    the guess. `out` gets the loss's gradient at the network's outputs. It moves each logit towards
    its choice's value, less costs for the logit's size and for its drift from the average policy's.
    """
    widths, counts, traits, trait_orders = arrays
    sizes, menus, weights, ranges, spreads, payoffs, logits, guesses, children, drawn = level
    choices, (_, suits, most) = menus.shape[1], counts.shape
    policy, flat = np.empty((choices, most), F), np.empty((choices, most), F)
    costs, pulls = np.empty((choices, most), F), np.empty((choices, most), F)
    sums, errors = np.empty((2, most), F), np.empty((2, most), F)
    raising, usual = np.empty(most, F), np.empty(most, F)
    total, scratch = np.empty(most, F), np.empty(most, F)
    spread, worth = np.empty(spreads.shape[3], F), np.empty(spreads.shape[3], F)
    values, at = np.zeros((len(sizes), 2, most), F), 0
    for state in range(len(sizes)):
        size, other, menu = sizes[state, 0], sizes[state, 1], menus[state]
        width, order, legal = widths[size], trait_orders[menu[0] + 1], np.flatnonzero(menu >= 0)
        own = logits[at : at + len(legal) * width].reshape(len(legal), width)
        at += own.size
        _policies(own, policy, flat, sums)
        mine, theirs, guess = values[state, MINE], values[state, THEIRS], guesses[state]
        for cup in range(width):
            raising[cup], usual[cup], total[cup] = 1e-20, 0, 0
        errors[:] = 0
        for row, choice in enumerate(legal):
            _project(drifts[state, choice], order, traits[size], width, costs[row])
            _explore(policy[row], flat[row], width, flat[row])
            for cup in range(width):
                costs[row, cup] += F(temperature) * own[row, cup]
            for cup in range(width if choice else 0):
                raising[cup] += policy[row, cup]
                usual[cup] += policy[row, cup] * costs[row, cup]
        for cup in range(width):
            mine[cup] = raising[cup] * guess[MINE, cup]
            usual[cup] = guess[MINE, cup] - usual[cup] / raising[cup]

        for row, choice in enumerate(legal):
            count, suit = menu[choice] // suits + 1, menu[choice] % suits
            held, their_held = counts[size, suit], counts[other, suit]
            chance = _multiply(ranges[state, MINE], policy[row], width, scratch)
            worth[:] = 0
            if choice == 0 or chance > 0.004:
                _spread(scratch, held, width, spread)
                _showdown(spread, payoffs[state, MINE if choice else THEIRS], count, worth)
            if choice == 0:
                for cup in range(widths[other]):
                    theirs[cup] += worth[their_held[cup]]
                _showdown(spreads[state, THEIRS, suit], payoffs[state, THEIRS], count, worth)
                for cup in range(width):
                    scratch[cup] = -worth[held[cup]]
                for cup in range(width):
                    mine[cup] += policy[0, cup] * scratch[cup]
                    gap = scratch[cup] - costs[0, cup] - usual[cup]
                    pulls[0, cup] = flat[0, cup] * _pull(gap, own[0, cup])
                continue
            # The guess for the other player leans on what challenging this raise would bring them.
            for n in range(len(worth)):
                worth[n] = F(0.7) * max(-worth[n] / chance, F(-0.2))
            for cup in range(widths[other]):
                scratch[cup] = guess[THEIRS, cup] + worth[their_held[cup]]
                theirs[cup] += chance * scratch[cup]
            child, boost = children[state, choice], F(1) / drawn[state, choice]
            if child < 0:
                pulls[row, :width] = 0
                continue
            share = min(chance * boost, F(MOST_WEIGHT))
            for cup in range(widths[other]):
                errors[THEIRS, cup] += share * (later[child, MINE, cup] - scratch[cup])
            for cup in range(width):
                value, share = later[child, THEIRS, cup], policy[row, cup] * boost
                errors[MINE, cup] += min(share, F(MOST_WEIGHT)) * (value - guess[MINE, cup])
                gap = value - costs[row, cup] - usual[cup]
                pulls[row, cup] = flat[row, cup] * boost * _pull(gap, own[row, cup])

        weight = F(max(weights[state], 1))
        for row in range(len(legal)):
            for cup in range(width):
                total[cup] += pulls[row, cup]
        for row, choice in enumerate(legal):
            for cup in range(width):
                slope = flat[row, cup] * total[cup] - pulls[row, cup]
                scratch[cup] = weight * ranges[state, MY_WIDE, cup] * slope
            _project_back(scratch, order, traits[size], width, out[state, choice])
        for player, dice in enumerate((size, other)):
            wide = ranges[state, MY_WIDE + player]
            for cup in range(widths[dice]):
                values[state, player, cup] += errors[player, cup]
                scratch[cup] = -F(VALUE_WEIGHT) * weight * wide[cup] * errors[player, cup]
            _project_back(scratch, order, traits[dice], widths[dice], out[state, choices + player])
    return values
