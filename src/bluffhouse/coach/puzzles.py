"""Puzzles: one seat's position, with each move's winning chance and the reason for the best."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec import Struct

from bluffhouse.coach.reviews import LEAST_SHARE, had_choice, move_in_words, study_position
from bluffhouse.core.coaching import GamePuzzles, Judgement
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.game import Move
from bluffhouse.core.messages import Event, Message
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import check_record
from bluffhouse.core.registry import load_spec
from bluffhouse.core.study import StudyPosition


class PuzzleMove(Struct):
    move: str | None  # None is not to interrupt
    words: Message
    chance: float
    sound: bool  # as good as the best, or too near it to tell
    played: bool  # in the game that the puzzle comes from


class Puzzle(Struct):
    game: str
    names: list[str]
    options: dict[str, Any]
    seat: int
    view: Any
    legal: list[str]
    waiting: list[int]
    events: list[Event]
    coach: dict[str, Any]
    moves: list[PuzzleMove]  # the best, and then the others by their chances
    exact: bool
    reasons: list[Message]
    study: StudyPosition | None = None


def drill(game: str, theme: str, number: int) -> Puzzle:
    """A position in which one move is clearly best. One number is always one puzzle."""
    spec = load_spec(game)
    if spec.drill is None or theme not in spec.themes:
        raise BluffhouseError("practice.no-drill")
    position = spec.drill(theme, Random(number))
    return _puzzle(position, position.to_move[0])


def turning_point(record: Mapping[str, Any]) -> Puzzle:
    """The choice that a record's last step made. Refused unless it was a costly one."""
    checked = check_record(record)
    _puzzles_of(checked["game"])
    position = Playthrough.from_record(checked | {"steps": checked["steps"][:-1]})
    last = Playthrough.from_record(checked).steps[-1]
    if last.seat is not None and had_choice(view := position.view(last.seat)):
        coach = load_spec(checked["game"]).coach()
        if judgement := coach.judge(view, last.move, LEAST_SHARE / position.players):
            return _puzzle(position, last.seat, (last.move, judgement))
    raise BluffhouseError("practice.no-turning-point")


def _puzzles_of(game: str) -> GamePuzzles:
    part = load_spec(game).puzzles
    if part is None:
        raise BluffhouseError("practice.no-puzzles")
    return part()


def _puzzle(
    position: Playthrough, seat: int, reviewed: tuple[Move, Judgement] | None = None
) -> Puzzle:
    """`reviewed` is the move that was made, with the review's judgement of it."""
    game, view = position.game, position.view(seat)
    coach, puzzles = load_spec(game.name).coach(), _puzzles_of(game.name)
    chances, exact = puzzles.chances(view)
    best = max(chances, key=chances.__getitem__)
    if reviewed:  # keep the review's best move and cost, which fresh samples might contradict
        made, judgement = reviewed
        best = judgement.better
        chances = {**chances, made: chances[best] - judgement.cost}
    enough = chances[best] - LEAST_SHARE / position.players / 2

    def entry(move: Move) -> PuzzleMove:
        waits = move is None
        return PuzzleMove(
            move=None if waits else str(move),
            words=Message("practice.wait") if waits else move_in_words(game, coach, view, move),
            chance=round(min(max(chances[move], 0.0), 1.0), 4),
            sound=chances[move] > enough,
            played=reviewed is not None and move == reviewed[0],
        )

    ranked = sorted(chances, key=lambda move: (move != best, -chances[move]))
    return Puzzle(
        game=game.name,
        names=position.names,
        options=position.options,
        seat=seat,
        view=game.present(view),
        legal=[*map(str, view.legal)],
        waiting=position.to_move,
        events=position.events(seat),
        coach=coach.facts(view),
        moves=[*map(entry, ranked)],
        exact=exact,
        reasons=puzzles.reasons(view, best, exact),
        study=study_position(game.name, view),
    )
