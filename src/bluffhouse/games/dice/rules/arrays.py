"""A rule set as one table of arrays, each of them filled by asking the rule set.

The compiled stepper, the expert's features and training read it, and hold no rule of their own.
Faces count from 0 here. Suits are numbered as in `SUITS`, and bids as in `every_bid`.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.rules import moves
from bluffhouse.games.dice.rules.probability import (
    TYPICAL_TARGETS,
    chance_of,
    chances_of,
    cup_ways,
    cups,
    pooled,
)
from bluffhouse.games.dice.rules.rule_set import (
    MODES,
    PALIFICO,
    STAKES,
    Payout,
    RuleSet,
    Target,
    ranked_bids,
)

Rules = Any  # one record of RULES

# A seat that is offered an interruption declines it with None.
CALLS = (
    *(moves.CHALLENGE, moves.CALZA, moves.SPOT_ON, moves.DOUBLE),
    *(moves.ACCEPT, moves.CONCEDE, moves.REDOUBLE, None),
)
CHALLENGE, CALZA, SPOT_ON, DOUBLE, ACCEPT, CONCEDE, REDOUBLE, DECLINE = range(len(CALLS))

# Room for the largest game.
SEATS, SUITS, DICE = 8, 11, 48
BIDS = SUITS * DICE
MOST_FOUND = 64  # the dice of eight full cups, with their bonuses
CUP_SIZES = 7  # from 0, where `has_cup_rules`
LOW, HIGH = range(2)  # the ends of a run of counts
BIDDER_OPENS = Payout._fields.index("bidder_opens")

RULES = np.dtype(
    [
        *[(name, np.int8) for name in ("suits", "reveals", "first_out", "has_cup_rules")],
        *[(name, np.int8) for name in ("most_held", "most_dice", "interrupts")],
        ("starting_scores", np.int8, SEATS),
        ("cup_size", np.int8, DICE + 1),  # [score]
        # Bids. The number -1 stands for no bid, and has the count 0.
        ("bid_count", np.int8, BIDS + 1),
        ("bid_suit", np.int8, BIDS + 1),
        ("bid_number", np.int16, (DICE + 1, SUITS)),  # [count, suit]
        ("rank", np.int16, (len(MODES), BIDS)),  # a bid's place among all, from the lowest
        # A count may be bid on a suit if it is in both of these runs.
        ("following", np.int8, (len(MODES), 2, BIDS + 1, SUITS, 2)),  # [mode, last die, bid + 1]
        ("possible", np.int8, (SEATS + 1, DICE + 1, SUITS, 2)),  # [players, dice in play]
        ("mode_after", np.int8, (len(MODES), SUITS)),
        ("opening_mode", np.int8, (SEATS + 1, DICE + 1, 2, 2)),  # as the hook's arguments
        # What dice count.
        ("face", np.int8, SUITS),
        ("wild", np.int8, (len(MODES), SUITS)),  # the face that also counts, or -1
        ("counted", np.int8, (CUP_SIZES,) * 4),  # as the arguments of `RuleSet.counted`
        ("rolls_again", np.int8, (CUP_SIZES,) * 2),
        # [hidden dice, whether a face is wild, n]: the chance that they count at least n.
        ("at_least", np.float32, (DICE + 1, 2, MOST_FOUND + 2)),
        # Calls. A stake's index is `stake // 2`.
        ("calls", np.int8, (len(STAKES), 2, len(CALLS))),  # [stake, on turn, call]: is it allowed?
        ("may_interrupt", np.int8, (len(MODES), DICE + 1)),  # [mode, score]
        # [call, stake, MOST_FOUND + surplus, the fields of Payout]
        ("payout", np.int8, (DECLINE, len(STAKES), 2 * MOST_FOUND + 1, 4)),
    ],
    align=True,
)


@lru_cache(maxsize=64)
def rule_table(rules: RuleSet) -> Any:
    """An array of one record, which must not be changed."""
    records: Any = np.zeros(1, RULES)
    table, suits, bids, numbers = records[0], rules.SUITS, rules.every_bid(), rules.bid_numbers()
    modes, flags, sizes = range(len(MODES)), (False, True), range(CUP_SIZES)
    players, dice = range(SEATS + 1), range(rules.MOST_DICE + 1)

    for name in ("reveals", "first_out", "has_cup_rules", "most_held"):
        table[name] = getattr(rules, name)
    table["suits"], table["most_dice"] = len(suits), rules.MOST_DICE
    table["interrupts"] = bool(rules.interruptions)
    _fill(table["starting_scores"], int, rules.starting_scores(SEATS))
    _fill(table["cup_size"], rules.cup_size, dice)

    for number, bid in enumerate(bids):
        count, suit = bid.count, suits.index(bid.suit)
        table["bid_count"][number], table["bid_suit"][number] = count, suit
        table["bid_number"][count, suit] = number
    for mode in rules.modes:
        table["rank"][mode, [numbers[bid] for bid in ranked_bids(rules, mode)]] = range(len(bids))
        for last_die in {False, mode == PALIFICO}:
            following = _ends(partial(rules.following_counts, mode, last_die))
            _fill(table["following"][mode, int(last_die)], following, (None, *bids), suits)
    _fill(table["possible"], _ends(rules.possible_counts), players, dice, suits)
    _fill(table["mode_after"], rules.mode_after, modes, suits)
    _fill(table["opening_mode"], rules.opening_mode, players, dice, flags, flags)

    _fill(table["face"], lambda suit: suit.face - 1, suits)
    _fill(table["wild"], lambda mode, suit: rules.target(mode, suit).wild - 1, modes, suits)
    _fill(table["counted"], rules.counted, sizes, sizes, sizes, sizes)
    _fill(table["rolls_again"], rules.rolls_again, sizes, sizes)
    for hidden, wild in product(dice, (0, 1)):
        # Where it matters how the dice are shared out, every cup is full.
        shared = pooled(rules, (rules.dice,) * (hidden // rules.dice) + (hidden % rules.dice,))
        chances = chances_of(rules, shared, TYPICAL_TARGETS[wild])[: MOST_FOUND + 2]
        table["at_least"][hidden, wild, : len(chances)] = chances

    def may_call(stake: int, on_turn: bool, call: moves.Call | None) -> bool:
        return call in (rules.calls_at(stake) if on_turn else (*rules.interruptions, None))

    _fill(table["calls"], may_call, STAKES, flags, CALLS)
    _fill(table["may_interrupt"], rules.may_interrupt, modes, dice)
    surpluses = range(-MOST_FOUND, MOST_FOUND + 1)
    _fill(table["payout"], rules.staked_payout, CALLS[:DECLINE], STAKES, surpluses)
    return records


def _fill(array: NDArray[np.int8], hook: Callable[..., Any], *axes: Sequence[Any]) -> None:
    """With a hook's answers: an axis for each argument, and one more if an answer is a tuple."""
    answers = np.array([hook(*args) for args in product(*axes)]).clip(-127, 127)
    answers = answers.reshape(*map(len, axes), *answers.shape[1:])
    array[*map(slice, answers.shape)] = answers


def _ends(counts: Callable[..., range]) -> Callable[..., tuple[int, int]]:
    return lambda *args: ((run := counts(*args)).start, run.stop - 1)


# The rest is by cup, in the order of `cups(size)`, for the searches that take all cups at once.


@lru_cache(maxsize=256)
def cup_chances(rules: RuleSet, size: int) -> NDArray[np.float64]:
    return np.divide(cup_ways(rules, size), sum(cup_ways(rules, size)))


@lru_cache(maxsize=4096)
def cup_counts(
    rules: RuleSet, size: int, target: Target, shown: moves.Dice = ()
) -> NDArray[np.intp]:
    return np.array([rules.count(cup, target, shown) for cup in cups(size)])


@lru_cache(maxsize=4096)
def chances_true(
    rules: RuleSet, sizes: tuple[int, int], mode: int, bid: moves.Bid
) -> NDArray[np.float64]:
    """A bid's chance in a duel, to the first player, with nothing read into the bidding."""
    target = rules.target(mode, bid.suit)
    needed = (bid.count - cup_counts(rules, sizes[0], target)).tolist()
    return np.array([chance_of(rules, sizes[1:], target, each) for each in needed])
