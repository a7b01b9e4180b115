"""What is best in a position. Hints, reviews, puzzles and the study board all ask here."""

from functools import cached_property

from bluffhouse.core.messages import Message
from bluffhouse.core.registry import load_game
from bluffhouse.core.study import Answer, BidTrue, Source, ValuedMove
from bluffhouse.games.dice.coach.reading import ExpertReading
from bluffhouse.games.dice.coach.reasons import SOUND, why
from bluffhouse.games.dice.coach.values import Estimates
from bluffhouse.games.dice.duel.response import ROUNDING
from bluffhouse.games.dice.engine.view import View
from bluffhouse.games.dice.rules.moves import Bid, Move, Reveal, ends_round

# Two estimates are too close to tell apart within this share of what the round is worth.
ERROR, LEAST_ERROR = 0.1, 0.02
STEPS = 2  # the lowest raises on each suit that are tried
ABSURD = 0.005  # a raise that is less likely than this to be true is listed only if it is good


class Analysis:
    """Of a seat that has a move to make, or may interrupt. None stands for not interrupting."""

    def __init__(self, view: View) -> None:
        self.view, self.reading = view, ExpertReading(view)
        self.played, self._solved = self.reading.strategy(), self.reading.solved_chances
        self.exact = self._solved is not None
        self.source: Source = "solved" if self.exact else "estimate"
        self.moves: list[Move | None] = [*view.legal, *[None] * (view.seat not in view.to_move)]
        self._known: dict[Move | None, float] = {}

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates(self.reading)

    @cached_property
    def error(self) -> float:
        return ROUNDING if self.exact else max(ERROR * self.estimates.at_stake(), LEAST_ERROR)

    @cached_property
    def _trusted(self) -> list[Move | None]:
        """A raise that the expert seldom makes can look good only because its rival is taken to be
        the expert too. A call rests on the bidding alone."""
        if self.exact:
            return self.moves
        least = min(SOUND, max(self.played.values()))
        return [it for it in self.moves if self.played.get(it, 0) >= least or ends_round(it)]

    @cached_property
    def best(self) -> Move | None:
        """Of the moves that are too near the highest to tell apart, the one that is played most.

        A bid that cannot be true comes last, since nobody would trust such advice.
        """
        least = max(map(self.value, self._trusted)) - self.error
        near = [move for move in self._trusted if self.value(move) > least]
        chance = self.reading.sight.chance_true
        near = [it for it in near if not isinstance(it, Bid) or chance(it)] or near
        return max(near, key=lambda move: (self.played.get(move, 0), self.value(move)))

    @cached_property
    def _top(self) -> float:
        """A call keeps its own value, which the bid's chance lets a reader check."""
        calls = [] if ends_round(self.best) else [*filter(ends_round, self.moves)]
        return max(map(self.value, [self.best, *calls]))

    def wins(self, move: Move | None) -> float:
        """The chance of winning the game after it. No move is put above the best."""
        return self._top if move == self.best else min(self.value(move), self._top)

    def cost(self, move: Move | None) -> float:
        return self.wins(self.best) - self.wins(move)

    def value(self, move: Move | None) -> float:
        """The same, as the solution or the estimate has it."""
        if move not in self._known:
            value = self._solved[move] if self._solved and move else self.estimates.of(move)
            self._known[move] = min(max(value, 0.0), 1.0)
        return self._known[move]

    @cached_property
    def _plain(self) -> list[Move | None]:
        """The expert's moves, and every call."""
        return [it for it in self.moves if it in self.played or not isinstance(it, Bid | Reveal)]

    @cached_property
    def _raises(self) -> list[list[Bid]]:
        """The lowest few on each suit."""
        bids = [move for move in self.view.legal if isinstance(move, Bid)]
        suits = dict.fromkeys(bid.suit for bid in bids)
        return [[bid for bid in bids if bid.suit == suit][:STEPS] for suit in suits]

    def ranked(self, moves: list[Move | None]) -> list[Move | None]:
        return sorted(
            moves, key=lambda it: (it != self.best, self.cost(it), -self.played.get(it, 0))
        )

    def sensible(self) -> list[Move | None]:
        """The expert's moves, every call, and the better low raise on each suit, the best first."""
        raises = [min(bids, key=self.cost) for bids in self._raises]
        chance = self.reading.sight.chance_true
        raises = [bid for bid in raises if chance(bid) >= ABSURD or self.cost(bid) < self.error]
        return self.ranked([*dict.fromkeys([self.best, *self._plain, *raises])])

    def valued(self, move: Move | None) -> ValuedMove:
        return ValuedMove(
            move=str(move) if move else None,
            words=in_words(self.view, move),
            wins=round(self.wins(move), 4 if self.exact else 3),
            played=round(self.played.get(move, 0.0), 4),
            sound=self.cost(move) < self.error,
        )

    def answer(self) -> Answer:
        reading, bid = self.reading, self.view.bid
        return Answer(
            source=self.source,
            bid_true=BidTrue(reading.sight.chance_true(bid), reading.chance_true(bid))
            if bid
            else None,
            moves=[*map(self.valued, self.sensible())],
            why=why(reading, self.best) if len(self.moves) > 1 else Message("coach.only-move"),
        )


def in_words(view: View, move: Move | None) -> Message:
    return load_game(view.options.GAME).describe(move) if move else Message("practice.wait")
