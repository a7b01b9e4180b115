"""One game's steps so far, and the position that they lead to. It never rolls or deals."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, Self

from msgspec import Struct

from bluffhouse.core.errors import BluffhouseError, IllegalMove, OutOfTurn, excerpt
from bluffhouse.core.game import AnyGame, Move, Outcome
from bluffhouse.core.integers import plain_int
from bluffhouse.core.messages import Event, History, seen_by
from bluffhouse.core.options import check_options
from bluffhouse.core.records import FORMAT, Record, check_record
from bluffhouse.core.registry import load_game

SEAT_AND_MOVE = re.compile(r"\s*(\d{1,4})\s+(.*)", re.DOTALL)


class Step(Struct, frozen=True, gc=False):
    """A seat's move, or with no seat a chance outcome. `str()` is its spelling in a record."""

    seat: int | None
    move: Any
    events: Sequence[Event]

    def __str__(self) -> str:
        return str(self.move) if self.seat is None else f"{self.seat} {self.move}"


def check_players(game: AnyGame, players: Any) -> int:
    players = plain_int(players)
    if type(players) is not int or players not in game.players:
        low, high = game.players[0], game.players[-1]
        raise BluffhouseError(
            "core.players", game=game.name, low=low, high=high, players=excerpt(players)
        )
    return players


class Playthrough:
    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        names: Sequence[str] | None = None,
    ) -> None:
        self.game = load_game(game)
        if players is None:
            players = self.game.default_players if names is None else len(names)
        self.players = players = check_players(self.game, players)
        if names is None:
            names = [f"Player {seat + 1}" for seat in range(players)]
        else:
            texts = not isinstance(names, str) and all(isinstance(name, str) for name in names)
            if not texts or len(names) != players:
                raise BluffhouseError("core.names", players=players)
        self.names = list(names)
        self.options = check_options(self.game.schema(players), options)
        self.state = self.game.initial(players, self.options)
        self.steps: list[Step] = []
        # Identifies the current turn by the number of steps before it. Seats that move at the
        # same time share a turn, so one seat's move does not change it for the others.
        self.turn = 0
        self._turns: list[int] = []  # the turn in which each step was taken
        self._events: list[Event] = []  # of all the steps
        # By seat: the events that it may see, and how many of `_events` have been checked for it.
        self._seen: dict[int | None, tuple[list[Event], int]] = {}

    @classmethod
    def before(cls, record: Record) -> Self:
        """The game of a checked record, with no step taken yet."""
        return cls(record["game"], options=record["options"], names=record["players"])

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        checked = check_record(record)
        playthrough = cls.before(checked)
        for _ in playthrough.follow(checked["steps"]):
            pass
        return playthrough

    @property
    def finished(self) -> bool:
        return self.state.winner is not None

    @property
    def winner(self) -> int | None:
        winner: int | None = self.state.winner
        return winner

    @property
    def scores(self) -> list[int]:
        return list(self.state.scores)

    @property
    def to_move(self) -> list[int]:
        """The seats that play is waiting for."""
        return list(self.state.to_move)

    @property
    def may_interrupt(self) -> list[int]:
        """The seats that may move now, though play does not wait for them."""
        return list(self.state.may_interrupt)

    def legal(self, seat: int) -> list[Move]:
        return list(self.game.legal(self.state, self._checked(seat)))

    def view(self, seat: int | None = None) -> Any:
        """What a seat may know, or with no seat what a spectator may."""
        if type(seat) is not int or seat not in self._seen:
            seat = None if seat is None else self._checked(seat)
            self._seen.setdefault(seat, ([], 0))
        seen, read = self._seen[seat]
        if read < len(self._events):
            seen += seen_by(seat, self._events[read:])
            self._seen[seat] = seen, len(self._events)
        return self.game.view(self.state, seat, History(seen))

    def record(self) -> Record:
        return Record(
            format=FORMAT,
            game=self.game.name,
            players=list(self.names),
            options=deepcopy(self.options),
            steps=[str(step) for step in self.steps],
        )

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """The events that a seat saw after the first `since` steps."""
        return seen_by(seat, [event for step in self.steps[since:] for event in step.events])

    def answer(self, seat: int, turn: int) -> Move | None:
        """The move that a seat made for an earlier `turn`, if it made one."""
        for index in range(bisect_left(self._turns, turn), bisect_left(self._turns, turn + 1)):
            if self.steps[index].seat == seat:
                return self.steps[index].move
        return None

    def apply_move(self, seat: int, move: Move | str) -> Step:
        step, state = self._try_move(seat, move)
        self._take(step, state)
        return step

    def apply_outcome(self, outcome: Outcome) -> Step:
        if self.finished:
            raise OutOfTurn("core.game-over")
        if self.state.to_move:
            raise IllegalMove("core.move-is-due", seats=self.to_move)
        state, events = self.game.apply_outcome(self.state, outcome)
        step = Step(None, outcome, events)
        self._take(step, state)
        return step

    def apply_step(self, text: str) -> Step:
        """Take one step as a record spells it."""
        if move := SEAT_AND_MOVE.fullmatch(text):
            return self.apply_move(int(move[1]), move[2])
        return self.apply_outcome(self.game.read_outcome(text))

    def follow(self, steps: Sequence[str]) -> Iterator[Step]:
        """Take a record's steps one by one. A refusal names the step by its number."""
        for text in steps:
            try:
                yield self.apply_step(text)
            except BluffhouseError as error:
                number = len(self.steps) + 1
                raise type(error)(
                    "core.record.step", number=number, step=excerpt(text), cause=error.message
                ) from None

    def _try_move(self, seat: int, move: Move | str) -> tuple[Step, Any]:
        if type(seat) is not int or seat not in self.state.to_move:
            seat = self._checked(seat)
            if not self.state.to_move:
                raise OutOfTurn("core.game-over" if self.finished else "core.chance-is-due")
        if isinstance(move, str):
            move = self.game.read_move(move)
        state, events = self.game.apply(self.state, seat, move)
        return Step(seat, move, events), state

    def _take(self, step: Step, state: Any) -> None:
        waiting = self.state.to_move
        self.steps.append(step)
        self._events += step.events
        self._turns.append(self.turn)
        self.state = state
        same_turn = len(waiting) > 1 and state.to_move == tuple(
            seat for seat in waiting if seat != step.seat
        )
        if not same_turn:
            self.turn = len(self.steps)

    def _checked(self, seat: int) -> int:
        number = seat if type(seat) is int else plain_int(seat)
        if type(number) is not int or not 0 <= number < self.players:
            raise OutOfTurn("core.no-such-seat", seat=excerpt(seat), last=self.players - 1)
        return number
