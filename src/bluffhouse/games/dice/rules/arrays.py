"""A rule set as arrays, for compiled code. Every entry comes from asking the rule set's hooks."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.rules.moves import CALZA, CHALLENGE, DOUBLE, SPOT_ON, Bid, Suit
from bluffhouse.games.dice.rules.rule_set import MODES, RuleSet

CALLS = (CHALLENGE, CALZA, SPOT_ON, DOUBLE)
STRAIGHTS = ("plain", "zero", "reroll")
MOST_SURPLUS = 64  # the dice of eight full cups, with their bonuses
CHUNK = 32  # rows of cups are padded to a multiple of this, for vector instructions

Table = NDArray[np.int16]


class RuleArrays(NamedTuple):
    """Suits are numbered as in `SUITS`, calls as in `CALLS`, and bids as `every_bid` lists them.

    The counts that may be bid on a suit run from `max(low, min(least, dice))` to `min(high, dice)`.
    """

    face: Table  # [suit]
    low: Table  # [mode, last die, standing bid + 1 or 0 to open, suit]
    high: Table  # likewise; below `low` if the suit cannot be bid
    least: Table  # [players, suit]
    wild: Table  # [mode, suit]: the face that also counts, or 0
    mode_after: Table  # [mode, suit]
    opening_mode: Table  # [players, opener's score, lost, had palifico]
    bonus: Table  # [cup size, dice of the face, wild dice]
    on_turn: Table  # [call]
    out_of_turn: Table  # [call]
    may_interrupt: Table  # [mode, score]
    payout: Table  # [call but DOUBLE, surplus + MOST_SURPLUS, the fields of Payout]
    cup_size: Table  # [score]
    straights: int  # as in STRAIGHTS
    reveals: bool
    first_out: bool
    most_held: int
    most_dice: int


@lru_cache(maxsize=1024)
def rule_arrays(rules: RuleSet) -> RuleArrays:
    suits, modes, flags = rules.SUITS, range(len(MODES)), (False, True)
    players, numbers = range(rules.PLAYERS[-1] + 1), range(rules.MOST_DICE + 1)

    def counts(mode: int, last_die: bool, standing: Bid | None, suit: Suit) -> tuple[int, int]:
        if standing is None:
            allowed = rules.opening_counts(mode, suit)
        else:
            allowed = rules.raising_counts(mode, last_die, standing, suit)
        return allowed.start, allowed.stop - 1

    limits = _table(counts, modes, flags, (None, *rules.every_bid()), suits)
    return RuleArrays(
        face=_table(lambda suit: suit.face, suits),
        low=limits[..., 0].copy(),
        high=limits[..., 1].copy(),
        least=_table(rules.least_count, players, suits),
        wild=_table(lambda mode, suit: rules.target(mode, suit).wild, modes, suits),
        mode_after=_table(rules.mode_after, modes, suits),
        opening_mode=_table(rules.opening_mode, players, numbers, flags, flags),
        bonus=_table(rules.bonus, *[range(max(map(rules.cup_size, (1, rules.most_held))) + 1)] * 3),
        on_turn=_table(rules.calls.__contains__, CALLS),
        out_of_turn=_table(rules.interruptions.__contains__, CALLS),
        may_interrupt=_table(rules.may_interrupt, modes, numbers),
        payout=_table(rules.payout, CALLS[:3], range(-MOST_SURPLUS, MOST_SURPLUS + 1)),
        cup_size=_table(rules.cup_size, numbers),
        straights=STRAIGHTS.index(rules.straights),
        reveals=rules.reveals,
        first_out=rules.first_out,
        most_held=rules.most_held,
        most_dice=rules.MOST_DICE,
    )


def _table(hook: Callable[..., Any], *axes: Iterable[Any]) -> Table:
    """A hook's answers, with an axis for each argument, and one more if an answer is a tuple."""
    values = [list(axis) for axis in axes]
    answers = np.array([hook(*args) for args in product(*values)], np.int16)
    return answers.reshape(*map(len, values), *answers.shape[1:])
