"""What the table networks make of each move in a view."""

from functools import cache, lru_cache
from random import Random

import numpy as np
from msgspec.structs import replace

from bluffhouse.games.dice.bots.expert import table_features as f
from bluffhouse.games.dice.bots.expert.network import Network, softmax
from bluffhouse.games.dice.bots.expert.situation import rule_features
from bluffhouse.games.dice.bots.expert.table_network import TableNetworks, die_values, win_chances
from bluffhouse.games.dice.engine.sight import Sight
from bluffhouse.games.dice.engine.state import first_in
from bluffhouse.games.dice.engine.unseen import opener_of
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.arrays import SEATS
from bluffhouse.games.dice.rules.moves import CHALLENGE, FACES, Bid, Dice, Move, Reveal
from bluffhouse.games.dice.rules.rule_set import RuleSet, Scores

ROLLS = 48  # tried for a reveal


class MoveEstimates:
    """Estimates of one seat's chance of winning the game, for one decision."""

    def __init__(self, networks: TableNetworks, view: View) -> None:
        assert view.seat is not None
        self.networks, self.view, self.seat = networks, view, view.seat
        self._cups: dict[tuple[Dice, Dice], float] = {}
        self._start, self._die_value = self._position(view.scores, opener_of(view))
        moves, logits, gains = networks.consider(view)
        self.policy = dict(zip(moves, softmax(logits).tolist(), strict=True))
        self._gains = dict(zip(moves, gains.tolist(), strict=True))

    def value(self, move: Move | None) -> float:
        if isinstance(move, Reveal):
            return sum(self._rerolled(move, roll) for roll in _rolls(len(self.view.cup))) / ROLLS
        if move in self._gains:
            return self._chance(self._gains[move])
        # A bid out of the network's reach is no better than the nearest within it.
        assert isinstance(move, Bid)
        same_suit = [bid for bid in self._gains if isinstance(bid, Bid) and bid.suit == move.suit]
        nearest = min(same_suit, key=lambda bid: abs(bid.count - move.count))
        ceiling = self._chance(self._gains[nearest])
        return ceiling if move.count < nearest.count else min(ceiling, self._if_challenged(move))

    def _chance(self, gain: float) -> float:
        return min(max(self._start + self._die_value * gain, 0.0), 1.0)

    def _rerolled(self, reveal: Reveal, roll: list[int]) -> float:
        view = self.view
        cup = tuple(sorted(roll[: len(view.cup) - len(reveal.dice)]))
        if (reveal.dice, cup) not in self._cups:
            shown = list(view.shown)
            shown[self.seat] += reveal.dice
            raises = view.options.next_bids(view.bidding, view.bid)
            later = replace(view, cup=cup, shown=tuple(shown), must_raise=True, legal=raises)
            _, logits, gains = self.networks.consider(later)
            self._cups[reveal.dice, cup] = self._chance(float(softmax(logits) @ gains))
        return self._cups[reveal.dice, cup]

    def _if_challenged(self, bid: Bid) -> float:
        view, seat, sight = self.view, self.seat, Sight.of(self.view)
        challenger, value = first_in(view.scores, seat + 1), 0.0
        for more, chance in enumerate(sight.unseen(bid.suit)):
            surplus = sight.held(bid.suit) + more - bid.count
            after = view.options.settle(view.scores, CHALLENGE, challenger, seat, surplus)
            value += chance * self.chance_in(*after)
        return min(value, 1.0)

    def chance_in(self, scores: Scores, opener: int) -> float:
        """As a round starts."""
        return self._position(scores, opener)[0]

    def at_stake(self) -> float:
        """The gap between the next player losing a die or life, and the seat losing one."""
        scores = self.view.scores
        theirs, mine = (
            self.chance_in(tuple(n - (seat == loser) for seat, n in enumerate(scores)), loser)
            for loser in (first_in(scores, self.seat + 1), self.seat)
        )
        return theirs - mine

    def _position(self, scores: Scores, opener: int) -> tuple[float, float]:
        """The seat's chance of winning as a round starts, and what a die or life is then worth."""
        winner = self.view.options.winner(scores)
        if winner is not None or not scores[self.seat]:
            return float(winner == self.seat), 0.0
        return _standing(self.networks.position, self.view.options, scores, opener)[self.seat]


@cache
def _rolls(size: int) -> list[list[int]]:
    """Every reveal is tried on the same rolls, so that luck does not rank them."""
    rng = Random(0)
    return [rng.choices(FACES, k=size) for _ in range(ROLLS)]


@lru_cache(maxsize=4096)
def _standing(
    network: Network, rules: RuleSet, scores: Scores, opener: int
) -> dict[int, tuple[float, float]]:
    seats = [seat for seat in (*range(opener, len(scores)), *range(opener)) if scores[seat]]
    by_place = np.zeros(SEATS, np.int64)
    by_place[: len(seats)] = [scores[seat] for seat in seats]
    features = np.zeros(f.POSITION_FEATURES, np.float32)
    f.describe_position(rule_features(rules), by_place, features)
    chances = win_chances(network(features), by_place)
    pairs = zip(chances.tolist(), die_values(chances, by_place).tolist(), strict=True)
    return dict(zip(seats, pairs, strict=False))
