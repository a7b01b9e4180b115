"""The compiled walk down a sampled tree of public states, which carries the ranges.

"My" cups are those of the player on turn. The expert cannot tell whether its rival is the
*adversary*, which learns to beat it, or plays in the tree's scripted style.
"""

from typing import Any, NamedTuple

import numpy as np

from bluffhouse.games.dice.bots.expert.duel_features import STEPS
from bluffhouse.games.dice.bots.expert.duel_network import SLIPS
from bluffhouse.games.dice.bots.expert.duel_rules import CALL_SLOTS, COUNTS, ENDS, LEVELS, WIDTH
from bluffhouse.games.dice.compiled.jit import helper, inlined, int64, kernel
from bluffhouse.games.dice.compiled.records import CHUNK
from bluffhouse.games.dice.compiled.simd import chunk, filled, larger, put, total
from bluffhouse.games.dice.training.duel_policy import (
    F,
    Policy,
    by_level,
    decide,
    is_raise,
    new_policy,
    spread,
    suit_of,
    tally,
)
from bluffhouse.games.dice.training.duel_styles import BLUFFS, FOLLOWS

# The ranges. The first two are those that the network reads, and a wide one includes exploring.
# STYLED is the chance of each of the rival's cups together with its playing in the style.
MINE, THEIRS, MY_WIDE, THEIR_WIDE, STYLED = range(5)
EXPLORING = (0.12, 0.25)  # the flat policy's share in sampling: the expert's, the adversary's
MOST_STYLED = 0.5  # of what is sampled in a state, so that the adversary learns everywhere
FLOOR = 1e-15  # it keeps subnormal numbers, which are very slow, out of long rounds


class Level(NamedTuple):
    """The sampled public states that have the same number of moves."""

    menus: Any
    rival: Any  # [state]
    weights: Any  # [state]: how often it is expected to come up; under 1, its chance to be sampled
    ranges: Any  # [state, range, cup]
    adversary: Any  # [state]: the chance that the rival is the adversary
    tables: Any  # [state, suit, table, level]: the network's logits and values
    styles: Any  # [state, trait]
    style_tables: Any  # the style's logits, where it is on turn
    styled: Any  # [state]: whether it is


class Moves(NamedTuple):
    """The sampled moves of a level, in the order of their states. Each leads to a new state."""

    parents: Any
    rows: Any
    steps: Any
    cups: Any  # for a reveal, a cup that makes it
    drawn: Any  # the chance that it had of being sampled
    chances: Any  # that it is made
    weights: Any
    adversary: Any
    ranges: Any


@inlined
def mixed(both: Any, index: Any, flat_share: float) -> Any:
    """A chunk of a policy that is sometimes the flat one."""
    usual = chunk(both, (0, *index))
    return usual + (chunk(both, (1, *index)) - usual) * flat_share


@inlined
def shows(t: Any, cups: int, row: int, cup: int, at: int) -> Any:
    """1 for the cups that make the same move as this one, given that they choose the row."""
    same = filled(1)
    if row >= CALL_SLOTS + t.suits:
        for suit in suit_of(t, row), t.wild_suit:
            for n in range(t.counts[cups]):
                if t.counted[cups, suit, n, cup]:
                    same = same * chunk(t.counted, (cups, suit, n, at))
    return same


@inlined
def step_chances(t: Any, cups: int, steps: Any, row: int, step: int, at: int) -> Any:
    """Each cup's chance of a step, by the policy and by the flat policy."""
    suit = suit_of(t, row)
    return (
        by_level(t, cups, suit, at, steps, (0, row, step)),
        by_level(t, cups, suit, at, steps, (1, row, step)),
    )


@inlined
def decide_both(t: Any, level: Any, state: int, policy: Policy, style: Policy) -> None:
    decide(t, level.menus, state, level.tables, 0.0, policy)
    if level.styled[state]:
        decide(t, level.menus, state, level.style_tables, level.styles[state, FOLLOWS], style)


@kernel
def spreads(t: Any, cup_sets: Any, ranges: Any) -> Any:
    """`[state, player, suit, n]`: the chance that their cup counts n."""
    found = np.zeros((len(ranges), 2, t.suits + 1, COUNTS), F)
    for state in range(len(ranges)):
        for player in MINE, THEIRS:
            for suit in range(t.suits + 1):
                cups = cup_sets[state, player]
                spread(t, cups, suit, ranges, (state, player), found, (state, player, suit))
    return found


@kernel
def expand(t: Any, level: Any, draws: Any) -> Moves:
    """Sample the moves that lead to the next level. `draws` has two numbers for each state."""
    policy, style, weights = new_policy(t), new_policy(t), level.weights
    room, made = (
        int(np.minimum(np.maximum(weights, 1) + 1, 2 * t.suits * STEPS).sum()) + 1,
        int64(0),
    )
    ints, floats = np.zeros((4, room), np.int64), np.empty((4, room), F)
    ranges = np.empty((room, 5, WIDTH), F)
    moves = Moves(
        ints[0], ints[1], ints[2], ints[3], floats[0], floats[1], floats[2], floats[3], ranges
    )
    flows, masses = np.empty((2, WIDTH), F), np.empty((2, LEVELS), F)
    for state in range(len(weights)):
        decide_both(t, level, state, policy, style)
        draw = draws[state, 0]  # one draw for all the moves spreads the samples evenly over them
        for row in range(len(policy.offered)):
            if not policy.offered[row] or (
                row < CALL_SLOTS and level.menus.calls[state, row] == ENDS
            ):
                continue
            exploring = EXPLORING[int(level.rival[state])]
            _sampled_flows(t, level, state, policy, style, row, flows, masses)
            for step in range(policy.offered[row]):
                chance = F(0)
                for n in range(LEVELS):
                    usual, flat = policy.steps[0, row, step, n], policy.steps[1, row, step, n]
                    chance += masses[0, n] * (usual + (flat - usual) * exploring)
                    chance += masses[1, n] * style.steps[0, row, step, n]
                moves.weights[made] = weights[state] * chance
                moves.drawn[made] = min(moves.weights[made], 1) / min(weights[state], 1)
                draw += moves.drawn[made]
                if draw >= 1:
                    moves.parents[made], moves.rows[made], moves.steps[made] = state, row, step
                    if row >= CALL_SLOTS and not is_raise(t, row):
                        _draw_reveal(t, level, flows, draws[state, 1], moves, made)
                    _ranges_after(t, level, policy, style, moves, made)
                    made, draw = made + 1, draw - 1
    return Moves(
        moves.parents[:made],
        moves.rows[:made],
        moves.steps[:made],
        moves.cups[:made],
        moves.drawn[:made],
        moves.chances[:made],
        moves.weights[:made],
        moves.adversary[:made],
        ranges[:made],
    )


@inlined
def _sampled_flows(
    t: Any, level: Any, state: int, policy: Policy, style: Policy, row: int, flows: Any, masses: Any
) -> None:
    """How often each cup is sampled to choose a row, by the network and by the style."""
    cups, adversary = level.menus.cup_sets[state, 0], level.adversary[state]
    styled = min(1 - adversary, MOST_STYLED) if level.styled[state] else 0.0
    exploring = EXPLORING[int(level.rival[state])]
    masses[:] = 0
    for at in range(0, t.widths[cups], CHUNK):
        wide = chunk(level.ranges, (state, MY_WIDE, at)) * (1 - styled)
        put(flows, (0, at), wide * mixed(policy.choices, (row, at), exploring))
    tally(t, cups, suit_of(t, row), flows, (0,), masses, (0,))
    if styled > 0:
        for at in range(0, t.widths[cups], CHUNK):
            held = chunk(level.ranges, (state, STYLED, at)) * (styled / (1 - adversary))
            put(flows, (1, at), held * mixed(style.choices, (row, at), level.styles[state, BLUFFS]))
        tally(t, cups, suit_of(t, row), flows, (1,), masses, (1,))


@helper
def _draw_reveal(t: Any, level: Any, flows: Any, draw: float, moves: Moves, move: int) -> None:
    """Which dice are shown depends on the cup."""
    cups = level.menus.cup_sets[moves.parents[move], 0]
    sums = np.cumsum(flows[0, : t.widths[cups]])
    moves.cups[move] = cup = np.searchsorted(sums, F(max(draw, 1e-6)) * sums[-1])
    same = filled(0)
    for at in range(0, t.widths[cups], CHUNK):
        same = same + chunk(flows, (0, at)) * shows(t, cups, moves.rows[move], cup, at)
    moves.drawn[move] *= total(same) / sums[-1]


@helper
def _ranges_after(
    t: Any, level: Any, policy: Policy, style: Policy, moves: Moves, move: int
) -> None:
    state, row, step = moves.parents[move], moves.rows[move], moves.steps[move]
    old, new, rival = level.ranges, moves.ranges, level.rival[state]
    cups, other = level.menus.cup_sets[state, 0], level.menus.cup_sets[state, 1]
    exploring, reveals = EXPLORING[int(rival)], row >= CALL_SLOTS + t.suits
    me, they = (MINE, THEIRS) if reveals else (THEIRS, MINE)  # after a reveal I move again
    for at in range(0, t.widths[other], CHUNK):
        put(new, (move, they, at), chunk(old, (state, THEIRS, at)))
        put(new, (move, MY_WIDE + they, at), chunk(old, (state, THEIR_WIDE, at)))
        put(new, (move, STYLED, at), chunk(old, (state, STYLED, at)))
    made = believed = widely = in_style = filled(0)
    for at in range(0, t.widths[cups], CHUNK):
        same, held = shows(t, cups, row, moves.cups[move], at), chunk(old, (state, MINE, at))
        usual, flat = step_chances(t, cups, policy.steps, row, step, at)
        chosen = chunk(policy.choices, (0, row, at))
        made = made + held * same * chosen * usual
        likely = (
            (chosen + chunk(policy.choices, (1, row, at)) * SLIPS) * (usual + flat * SLIPS) * same
        )
        wide = mixed(policy.choices, (row, at), exploring) * (usual + (flat - usual) * exploring)
        wide = wide * chunk(old, (state, MY_WIDE, at))
        put(new, (move, me, at), held * likely)
        put(new, (move, MY_WIDE + me, at), wide)
        believed, widely = believed + held * likely, widely + wide
        if level.styled[state]:
            likely = mixed(style.choices, (row, at), level.styles[state, BLUFFS]) * same
            likely = likely * step_chances(t, cups, style.steps, row, step, at)[0]
        if rival:
            put(new, (move, STYLED, at), chunk(old, (state, STYLED, at)) * likely)
            in_style = in_style + chunk(new, (move, STYLED, at))
    adversary, styled = level.adversary[state], total(in_style)
    moves.chances[move] = total(made) * adversary + styled if rival else total(made)
    both = total(believed) * adversary + styled
    moves.adversary[move] = max(1 - styled / both, 1e-6) if rival else adversary
    for at in range(0, t.widths[cups], CHUNK):
        _rescale(new, (move, me, at), 1 / total(believed))
        _rescale(new, (move, MY_WIDE + me, at), 1 / total(widely))
        if rival:
            _rescale(new, (move, STYLED, at), 1 / both)


@inlined
def _rescale(ranges: Any, index: Any, scale: float) -> None:
    put(ranges, index, larger(chunk(ranges, index) * scale, FLOOR))
