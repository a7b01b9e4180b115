"""A game and a rule set as NumPy records, which compiled code reads by field name.

Faces count from 0 here. Suits and bids are numbered as in `RuleArrays`.
"""

from typing import Any

import numpy as np

from bluffhouse.games.dice.rules import arrays, moves
from bluffhouse.games.dice.rules.rule_set import MODES, RuleSet

Game = Any  # one record of GAME
Rules = Any  # one record of RULES

# The calls. A seat that is offered an interruption declines it with None.
CALLS = (*arrays.CALLS, moves.ACCEPT, moves.CONCEDE, moves.REDOUBLE, None)
CHALLENGE, CALZA, SPOT_ON, DOUBLE, ACCEPT, CONCEDE, REDOUBLE, DECLINE = range(len(CALLS))

# Room for the largest game.
SEATS, SUITS, DICE, CUP = 8, 11, 48, 30
BIDS = SUITS * DICE

GAME = np.dtype(
    [
        ("random", np.uint64),
        ("players", np.int8),
        ("still_in", np.int8),
        ("total", np.int8),  # the dice in play
        ("mode", np.int8),
        ("turn", np.int8),
        ("asked", np.int8),  # the seat on turn, or one that is being offered an interruption
        ("bidder", np.int8),
        ("must_raise", np.int8),
        ("stake", np.int8),
        ("doubler", np.int8),
        ("winner", np.int8),
        ("count", np.int8),
        ("suit", np.int8),
        ("bid", np.int16),  # the standing bid, or -1
        ("made", np.int16),  # how many bids this round
        ("scores", np.int8, SEATS),
        ("had_palifico", np.int8, SEATS),
        ("picked", np.int8, 6),
        ("cups", np.int8, (SEATS, 6)),
        ("open", np.int8, (SEATS, 6)),
        ("bids", np.uint8, (BIDS, 3)),  # each bid of this round: count, suit and seat
    ],
    align=True,
)

RULES = np.dtype(
    [
        *[(name, np.int8) for name in ("suits", "straights", "reveals", "first_out")],
        *[(name, np.int8) for name in ("most_held", "most_dice", "interrupts", "bonuses")],
        ("starting_scores", np.int8, SEATS),
        ("on_turn", np.int8, 4),
        ("out_of_turn", np.int8, 4),
        ("face", np.int8, SUITS),
        ("wild", np.int8, (len(MODES), SUITS)),  # -1 if no face is
        ("mode_after", np.int8, (len(MODES), SUITS)),
        ("least", np.int8, (SEATS + 1, SUITS)),
        ("cup_size", np.int8, DICE + 1),
        ("may_interrupt", np.int8, (len(MODES), DICE + 1)),
        ("payout", np.int8, (3, 2 * arrays.MOST_SURPLUS + 1, 4)),
        ("opening_mode", np.int8, (SEATS + 1, DICE + 1, 2, 2)),
        ("low", np.int8, (len(MODES), 2, BIDS + 1, SUITS)),
        ("high", np.int8, (len(MODES), 2, BIDS + 1, SUITS)),
        ("bonus", np.int8, (CUP + 1,) * 3),
    ]
)


def rules_record(rules: RuleSet, players: int) -> Any:
    """An array of one record."""
    tables = arrays.rule_arrays(rules)
    record: Any = np.zeros(1, RULES)
    fields = tables._replace(face=tables.face - 1, wild=tables.wild - 1)._asdict() | {
        "suits": len(rules.SUITS),
        "interrupts": tables.out_of_turn.any(),
        "bonuses": tables.bonus.any() or rules.straights == "zero",
        "starting_scores": rules.starting_scores(players),
    }
    for name, value in fields.items():
        record[name][0, *map(slice, np.shape(value))] = np.minimum(value, 127)
    return record


def new_games(count: int, rng: np.random.Generator) -> Any:
    games = np.zeros(count, GAME)
    games["random"] = rng.integers(2**64, size=count, dtype=np.uint64)
    return games
