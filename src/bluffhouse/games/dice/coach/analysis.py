"""What is best in a position. Hints, reviews, puzzles and the study board all ask here."""

from functools import cached_property

from bluffhouse.core.coaching import Answer, BidTrue, ValuedMove
from bluffhouse.core.messages import Message
from bluffhouse.core.registry import load_game
from bluffhouse.games.dice.coach.reading import ExpertReading
from bluffhouse.games.dice.coach.reasons import SOUND, why
from bluffhouse.games.dice.coach.values import Estimates
from bluffhouse.games.dice.engine.view import View, sensible
from bluffhouse.games.dice.rules.moves import Move

EQUAL = 0.005  # solved chances that are nearer than this differ only by rounding


class Analysis:
    """Of a seat that has a move to make, or may interrupt. None stands for not interrupting.

    The expert mixes moves only where they are worth about the same, and its choice is surer than
    an estimate. So the moves that it mixes share their mean, and no other is put above them.
    """

    def __init__(self, view: View) -> None:
        self.view, self.reading = view, ExpertReading(view)
        self.played, self._solved = self.reading.strategy(), self.reading.solved_chances
        self.exact = self._solved is not None
        self.moves: list[Move | None] = [*view.legal, *[None] * (view.seat not in view.to_move)]
        self._known: dict[Move | None, float] = {}
        if solved := self._solved:
            least = max(solved.values()) - EQUAL
            equals = [move for move in solved if solved[move] > least]
            self.best: Move | None = max(
                equals, key=lambda it: (self.played.get(it, 0), solved[it])
            )
            self._mixed: dict[Move | None, float] = {self.best: 1.0}
        else:
            self.best = max(self.played, key=self.played.__getitem__)
            least = min(SOUND, self.played[self.best])
            self._mixed = {move: share for move, share in self.played.items() if share >= least}

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates(self.reading)

    def wins(self, move: Move | None) -> float:
        """The chance of winning the game after it."""
        return self._top if move in self._mixed else min(self._value(move), self._top)

    def cost(self, move: Move | None) -> float:
        return 0 if move in self._mixed else self._top - self.wins(move)

    @cached_property
    def _top(self) -> float:
        total = sum(share * self._value(move) for move, share in self._mixed.items())
        return total / sum(self._mixed.values())

    def _value(self, move: Move | None) -> float:
        if move not in self._known:
            value = self._solved[move] if self._solved and move else self.estimates.of(move)
            self._known[move] = min(max(value, 0.0), 1.0)
        return self._known[move]

    def ranked(self, moves: list[Move | None]) -> list[Move | None]:
        return sorted(
            moves, key=lambda it: (it != self.best, self.cost(it), -self.played.get(it, 0))
        )

    def sensible(self) -> list[Move | None]:
        """The best is first."""
        quiet = [None] * (None in self.moves)
        return self.ranked([*sensible(self.view, [self.best, *self.played]), *quiet])

    def valued(self, move: Move | None) -> ValuedMove:
        wins, played = round(self.wins(move), 4 if self.exact else 3), self.played.get(move, 0.0)
        return ValuedMove(
            str(move) if move else None, in_words(self.view, move), wins, round(played, 4)
        )

    def answer(self) -> Answer:
        only = len(self.moves) == 1
        return Answer(
            source="solved" if self.exact else "estimate",
            bid_true=bid_true(self.reading),
            moves=[*map(self.valued, self.sensible())],
            why=Message("coach.only-move") if only else why(self.reading, self.best),
        )


def in_words(view: View, move: Move | None) -> Message:
    return load_game(view.options.GAME).describe(move) if move else Message("practice.wait")


def bid_true(reading: ExpertReading) -> BidTrue | None:
    if (bid := reading.view.bid) is None:
        return None
    return BidTrue(reading.sight.chance_true(bid), reading.chance_true(bid))
