"""What the bidding says about the other cups, if their players bid much as the expert does."""

from collections import Counter
from functools import cached_property, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bluffhouse.games.dice.bots.expert.bot import Chances, ExpertBot, Strategies
from bluffhouse.games.dice.coach.reasons import Reading
from bluffhouse.games.dice.duel import solved
from bluffhouse.games.dice.engine import unseen
from bluffhouse.games.dice.engine.state import State, still_in
from bluffhouse.games.dice.engine.view import View, roll_cup
from bluffhouse.games.dice.rules.moves import CHALLENGE, DOUBLE, Bid, Dice, Move, Reveal
from bluffhouse.games.dice.rules.probability import chance_of, cup_ways, pooled
from bluffhouse.games.dice.rules.probability import cups as every_cup
from bluffhouse.games.dice.rules.rule_set import RuleSet, Target

# A bid may be a person's, who likes it by its chance, and HONEST times more for each die held.
# In a duel, ERRATIC is the chance of such a bid, so it matters only if the expert seldom makes it.
# At a larger table the expert often bids on what it lacks, which people seldom do. There a bid is
# always taken to be a person's in the share PEOPLE, which is about that of its rivals in training.
HONEST, ERRATIC, PEOPLE = 2.0, 0.01, 0.7
BLUFFS = 0.12  # added to that chance, since people also make bids that cannot be true
MOVES_READ = 3  # each rival's latest, which keeps a hint quick
LARGEST_LISTED, SAMPLED = 7, 800  # a larger cup can be too many things, so some are sampled


class Range(NamedTuple):
    """The cups that a player may hold, and how likely each is."""

    cups: tuple[Dice, ...]
    chances: Chances


@lru_cache(maxsize=64)
def rolled(rules: RuleSet, size: int) -> Range:
    """Of a cup about which nothing is known."""
    if size <= LARGEST_LISTED:
        ways = dict(zip(every_cup(size), cup_ways(rules, size), strict=True))
    else:
        rng = Random(0)
        ways = Counter(roll_cup(rules, size, rng) for _ in range(SAMPLED))
    weights = np.array([*filter(None, ways.values())], np.float64)
    return Range(tuple(filter(ways.get, ways)), weights / weights.sum())


@lru_cache(maxsize=1024)
def counts_of(rules: RuleSet, size: int, target: Target) -> NDArray[np.intp]:
    """What each of the `rolled` cups counts."""
    return np.array([rules.count(cup, target) for cup in rolled(rules, size).cups])


def strategies(state: State, seat: int) -> Strategies:
    """What the expert would do in that seat, with each of the `rolled` cups."""
    cups = rolled(state.options, len(state.cups[seat])).cups
    view = unseen.seen(state, seat, cups[0])
    # Reveals differ from cup to cup, and to list them for each would take ten times as long.
    legal = tuple(move for move in view.legal if not isinstance(move, Reveal))
    return ExpertBot().strategies(replace(view, legal=legal), cups)


class ExpertReading(Reading):
    """One seat's estimates, for one moment of a round."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.rules = view.options
        *self._earlier, self.state = unseen.states_of(view)
        self._strategy = ExpertBot().strategy(view)

    def strategy(self) -> dict[Move | None, float]:
        return self._strategy

    @cached_property
    def solved_chances(self) -> dict[Move, float] | None:
        return solved.win_chances(self.view)

    @cached_property
    def ranges(self) -> dict[int, Range]:
        """Each rival's."""
        seats = [seat for seat in still_in(self.view.scores) if seat != self.view.seat]
        return {seat: self.range_of(seat) for seat in seats}

    def range_of(self, seat: int) -> Range:
        """By that seat's moves alone."""
        cups, weights = rolled(self.rules, len(self.state.cups[seat]))
        made: list[tuple[State, Move]] = []
        for state, (mover, move) in zip(self._earlier, unseen.moves_of(self.view), strict=True):
            if mover == seat:  # after a reveal, the rest of the cup is a new roll
                made = [] if isinstance(move, Reveal) else [*made, (state, move)]
        # Against the solved strategy, the reading must agree with the exact values of moves.
        exact = self.solved_chances is not None and seat != self.view.seat
        for state, move in made if exact else made[-MOVES_READ:]:
            moves, chances = strategies(state, seat)
            likely = chances[:, moves.index(move)] if move in moves else np.zeros(len(cups))
            weights = weights * (likely if exact else self._with_people(likely, state, seat, move))
        return Range(cups, weights / weights.sum())

    def _with_people(self, expert: Chances, state: State, seat: int, move: Move) -> Chances:
        """How likely each cup is to make a move, up to a factor, given the `expert`'s chances."""
        if not isinstance(move, Bid):
            return expert + ERRATIC
        rules, size = self.rules, len(state.cups[seat])
        target = rules.target(rules.mode_after(state.mode, move.suit), move.suit)
        prior, liking = (
            rolled(rules, size).chances,
            HONEST ** counts_of(rules, size, target).clip(max=3),
        )
        others = pooled(rules, [len(cup) for at, cup in enumerate(state.cups) if at != seat])
        needed = move.count - rules.count((), target, sum(state.shown, ()))
        chances = [chance_of(rules, others, target, needed - held) for held in range(size + 3)]
        liking *= np.array(chances)[counts_of(rules, size, target)] + BLUFFS
        people = ERRATIC
        if state.bidding.players > 2:
            people += float(prior @ expert) * PEOPLE / (1 - PEOPLE)
        likely: Chances = expert + people * liking / (prior @ liking)
        return likely

    def found(self, target: Target, ranges: dict[int, Range]) -> tuple[int, Chances]:
        """What the dice in sight count, and the chance that these cups add each number."""
        more = np.ones(1)
        for cups, chances in ranges.values():
            counts = counts_of(self.rules, len(cups[0]), target)
            more = np.convolve(more, np.bincount(counts, chances))
        return self.rules.count(self.view.cup, target, sum(self.view.shown, ())), more

    def chance_true(self, bid: Bid) -> float:
        mode = self.rules.mode_after(self.view.mode, bid.suit)
        held, more = self.found(self.rules.target(mode, bid.suit), self.ranges)
        return 1.0 if held >= bid.count else min(float(more[bid.count - held :].sum()), 1.0)

    def chance_exact(self, bid: Bid) -> float:
        return self.chance_true(bid) - self.chance_true(replace(bid, count=bid.count + 1))

    def answers(self, state: State) -> dict[Move | None, float]:
        """The chance of each move by the rival who is on turn there."""
        moves, chances = strategies(state, state.on_turn)
        return dict(
            zip(moves, (self.ranges[state.on_turn].chances @ chances).tolist(), strict=True)
        )

    def chance_challenged(self, bid: Bid) -> float:
        answers = self.answers(unseen.after(self.state, self.view.on_turn, bid))
        return answers.get(CHALLENGE, 0) + answers.get(DOUBLE, 0)
