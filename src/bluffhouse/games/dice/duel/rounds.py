"""A round between two players as tables, made from a rule set.

The solver, the solved strategies and `exploit` all read these. Player 0 is the round's opener. A
position is each player's dice or lives, and its value is the opener's: +1 for a sure win of the
whole game, and -1 for a sure loss.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.games.dice.engine.doubling import ANSWERS, stake_of
from bluffhouse.games.dice.rules.moves import (
    CHALLENGE,
    CONCEDE,
    DOUBLE,
    REDOUBLE,
    Bid,
    Call,
    Dice,
    Move,
)
from bluffhouse.games.dice.rules.probability import cup_ways, cups
from bluffhouse.games.dice.rules.rule_set import ORDINARY, Bidding, RuleSet

Position = tuple[int, int]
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


class Sequel(NamedTuple):
    """The next position, and which of this round's players opens it."""

    position: Position
    opener: int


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
            calls = ANSWERS[turn.stake] if turn.stake > 1 else rules.calls if turn.bid else ()
            last = [call for call in calls if call not in (DOUBLE, REDOUBLE)]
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
    return _round(rules, sum(rules.sizes(position)))


_round = lru_cache(maxsize=64)(Round)


@lru_cache(maxsize=512)
def cups_of(round: Round, size: int, shown: Dice = ()) -> Cups:
    """The cups of a player with `size` dice, some of which may lie open."""
    rules, hidden = round.rules, size - len(shown)
    ways = {cup: n for cup, n in zip(cups(hidden), cup_ways(rules, hidden), strict=True) if n}
    counts = [[rules.count(cup + shown, target) for cup in ways] for target in round.targets]
    return Cups(tuple(ways), np.array([*ways.values()]) / sum(ways.values()), np.array(counts))


class Duel:
    """A round that starts from a position, and the positions that its endings lead to."""

    def __init__(self, rules: RuleSet, position: Position) -> None:
        self.rules, self.position = rules, position
        self.round = round = round_of(rules, position)
        self.cups = [cups_of(round, size) for size in rules.sizes(position)]
        founds = range(sum(each.counts.max() for each in self.cups) + 1)
        numbers: dict[Sequel, int] = {}
        known: dict[tuple[Call, int, int, int], int] = {}

        def outcome(*how: *tuple[Call, int, int, int]) -> int:
            if how not in known:
                known[how] = numbers.setdefault(self._settle(*how), len(numbers))
            return known[how]

        # [the player who ends the round, ending, dice found]: which of `sequels` follows.
        self.outcomes: Ints = np.array(
            [
                [
                    [outcome(call, turn.stake, player, found - claimed) for found in founds]
                    for (turn, call), claimed in zip(
                        round.endings, round.claimed.tolist(), strict=True
                    )
                ]
                for player in (0, 1)
            ]
        )
        self.sequels = list(numbers)

    def payoffs(self, values: Mapping[Position, float]) -> Floats:
        """What each of `outcomes` is worth to the opener, given the values that follow."""
        worth = [
            (1 if after == WON else values[after]) * (-1 if opener else 1)
            for after, opener in self.sequels
        ]
        return np.array(worth, float)[self.outcomes]

    def by_cup(self, payoffs: Floats, player: int) -> Floats:
        """`[..., ending, dice found]` as `[..., ending, the other's count, this player's cup]`."""
        own = self.cups[player].counts[self.round.target_of]
        found = np.arange(self.cups[1 - player].counts.max() + 1)[:, None] + own[:, None, :]
        return payoffs[..., np.arange(len(own))[:, None, None], found]

    def _settle(self, call: Call, stake: int, player: int, surplus: int) -> Sequel:
        caller = 1 - player if stake == 2 else player  # it is the bidder who answers a double
        if call == CONCEDE:
            surplus = 0 if player == caller else -1
        kind = CHALLENGE if stake > 1 else call
        scores, opener = self.rules.settle(
            self.position, kind, caller, 1 - caller, surplus, stake_of(call, stake)
        )
        if (winner := self.rules.winner(scores)) is not None:
            return Sequel(WON, winner)
        return Sequel((scores[opener], scores[1 - opener]), opener)


duel_of = lru_cache(maxsize=256)(Duel)


def reachable(rules: RuleSet, *starts: Position) -> list[Position]:
    """Some positions and all that can follow them, the smallest first."""
    found, fresh = {WON}, set(starts)
    while fresh:
        found |= fresh
        fresh = {after for each in fresh for after, _ in duel_of(rules, each).sequels} - found
    return sorted(found - {WON}, key=lambda position: (sum(position), position))


def spell_position(position: Position) -> str:
    return f"{position[0]}v{position[1]}"
