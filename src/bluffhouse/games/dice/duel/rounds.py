"""A round between two players as tables, made from a rule set.

The solver, the solved strategies and `exploit` all read these. Player 0 is the round's opener. A
position is each player's dice or lives, and its value is the opener's: +1 for a sure win of the
whole game, and -1 for a sure loss.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.rules.arrays import cup_chances, cup_counts
from bluffhouse.games.dice.rules.moves import (
    Bid,
    Call,
    Dice,
    Move,
    ends_round,
)
from bluffhouse.games.dice.rules.probability import cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY, Bidding, RuleSet, stake_of

Position = tuple[int, int]
Line = tuple[Move, ...]  # a round's moves so far
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

WON: Position = (1, 0)  # stands for every finished game, with its winner as the opener


class Turn(NamedTuple):
    """All of a round so far that decides which moves are legal, and what they lead to."""

    bid: Bid | None = None
    mode: int = ORDINARY
    stake: int = 1


class Ending(NamedTuple):
    """A call that opens the cups."""

    turn: Turn
    call: Call


class Cups(NamedTuple):
    """The cups that one player may hold."""

    dice: tuple[Dice, ...]
    chances: Floats
    counts: Ints  # [target, cup]: what the cup counts


class NextPosition(NamedTuple):
    """The next position, and which of this round's players opens it."""

    position: Position
    opener: int

    def value(self, values: Mapping[Position, float]) -> float:
        """To this round's opener."""
        return (1 if self.position == WON else values[self.position]) * (-1 if self.opener else 1)


class Round:
    """The turns that a round can come to, numbered from the opening, and their moves.

    A turn's moves start with its endings, and the first of those is the challenge, or accepting a
    double. Each of the other moves leads to a turn of the other player.
    """

    def __init__(self, rules: RuleSet, dice: int) -> None:
        self.rules = rules
        self.turns = [Turn()]
        self.endings: list[Ending] = []
        self.moves: list[tuple[Move, ...]] = []  # by turn, as are the next two
        self.ends: list[range] = []  # the numbers of its endings
        self.leads: list[list[int]] = []  # the turns that its other moves lead to
        numbers = {Turn(): 0}
        for turn in self.turns:
            calls = rules.calls_at(turn.stake) if turn.bid else ()
            last = [*filter(ends_round, calls)]
            onward: dict[Move, Turn] = {
                call: turn._replace(stake=stake_of(call, turn.stake))
                for call in calls
                if call not in last
            }
            if turn.stake == 1:
                for bid in rules.next_bids(Bidding(dice, 2, turn.mode), turn.bid):
                    onward[bid] = Turn(bid, rules.mode_after(turn.mode, bid.suit))
            for after in onward.values():
                if numbers.setdefault(after, len(numbers)) == len(self.turns):
                    self.turns.append(after)
            self.moves.append((*last, *onward))
            self.ends.append(range(len(self.endings), len(self.endings) + len(last)))
            self.leads.append([numbers[after] for after in onward.values()])
            self.endings += [Ending(turn, call) for call in last]
        bids = [(turn.bid, turn.mode) for turn, _ in self.endings if turn.bid]
        counted = [rules.target(mode, bid.suit) for bid, mode in bids]
        self.targets = list(dict.fromkeys(counted))
        # By ending: which of `targets` it counts, and how many were bid.
        self.target_of: Ints = np.array([self.targets.index(target) for target in counted])
        self.claimed: Ints = np.array([bid.count for bid, _ in bids])

    def after(self, turn: int, move: int) -> int:
        """The turn that a move leads to, if it is no ending."""
        return self.leads[turn][move - len(self.ends[turn])]

    def move_to(self, turn: int, after: int) -> int:
        """The move that leads from one turn to another."""
        return len(self.ends[turn]) + self.leads[turn].index(after)

    def turns_after(self, line: Iterable[Move]) -> list[int]:
        """The turn that each of a round's moves leads to."""
        turns = [0]
        for move in line:
            turns.append(self.after(turns[-1], self.moves[turns[-1]].index(move)))
        return turns[1:]


@lru_cache(maxsize=256)
def round_of(rules: RuleSet, position: Position) -> Round:
    return round_with_dice(rules, sum(rules.sizes(position)))


round_with_dice = lru_cache(maxsize=64)(Round)


@lru_cache(maxsize=512)
def cups_of(round: Round, size: int, shown: Dice = ()) -> Cups:
    """The cups of a player with `size` dice, some of which may lie open."""
    rules, hidden = round.rules, size - len(shown)
    chances = cup_chances(rules, hidden)
    counts = np.array([cup_counts(rules, hidden, target, shown) for target in round.targets])
    return Cups(
        tuple(compress(cups(hidden), chances)), chances[chances > 0], counts[:, chances > 0]
    )


@lru_cache(maxsize=16384)
def next_position(
    rules: RuleSet, position: Position, player: int, call: Call, stake: int, surplus: int
) -> NextPosition:
    """After that player has ended the round."""
    caller = 1 - player if stake == 2 else player  # it is the bidder who answers a double
    scores, opener = rules.settle(position, call, caller, 1 - caller, surplus, stake)
    if (winner := rules.winner(scores)) is not None:
        return NextPosition(WON, winner)
    return NextPosition((scores[opener], scores[1 - opener]), opener)


class Duel:
    """A round that starts from a position, and the positions that its endings lead to."""

    def __init__(self, rules: RuleSet, position: Position) -> None:
        self.rules, self.position = rules, position
        self.round = round = round_of(rules, position)
        self.cups = [cups_of(round, size) for size in rules.sizes(position)]
        founds = range(sum(each.counts.max() for each in self.cups) + 1)
        numbers: dict[NextPosition, int] = {}

        def outcome(*how: *tuple[int, Call, int, int]) -> int:
            return numbers.setdefault(next_position(rules, position, *how), len(numbers))

        # [the player who ends the round, ending, dice found]: which of `next_positions` follows.
        self.outcomes: Ints = np.array(
            [
                [
                    [outcome(player, call, turn.stake, found - claimed) for found in founds]
                    for (turn, call), claimed in zip(
                        round.endings, round.claimed.tolist(), strict=True
                    )
                ]
                for player in (0, 1)
            ]
        )
        self.next_positions = list(numbers)

    def payoffs(self, values: Mapping[Position, float]) -> Floats:
        """What each of `outcomes` is worth to the opener, given the values that follow."""
        return np.array([after.value(values) for after in self.next_positions], float)[
            self.outcomes
        ]

    def by_cup(self, payoffs: Floats, player: int) -> Floats:
        """`[..., ending, dice found]` as `[..., ending, the other's count, this player's cup]`."""
        own = self.cups[player].counts[self.round.target_of]
        found = np.arange(self.cups[1 - player].counts.max() + 1)[:, None] + own[:, None, :]
        return payoffs[..., np.arange(len(own))[:, None, None], found]


duel_of = lru_cache(maxsize=256)(Duel)


def reachable(rules: RuleSet, *starts: Position) -> list[Position]:
    """Some positions and all that can follow them, the smallest first."""
    found, fresh = {WON}, set(starts)
    while fresh:
        found |= fresh
        fresh = {
            after for each in fresh for after, _ in duel_of(rules, each).next_positions
        } - found
    return sorted(found - {WON}, key=lambda position: (sum(position), position))


def spell_position(position: Position) -> str:
    return f"{position[0]}v{position[1]}"
