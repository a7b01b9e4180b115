"""A record as the replay viewer's frames, in a size that grows in line with its steps."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from bluffhouse.core.coaching import as_json
from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Playthrough, Step
from bluffhouse.core.records import Record
from bluffhouse.core.registry import load_spec
from bluffhouse.core.study import StudyPosition

Path = tuple[str | int, ...]


class SentFrame(Struct):
    step: int
    seat: int | None
    move: str | None
    changes: list[tuple[Path, Any]]  # to the view of the frame before
    events: list[Event]
    scores: list[int]
    waiting: list[int]


class StudyRound(Struct):
    frame: int  # its first
    position: StudyPosition  # as it begins
    seats: dict[int, int]  # in that position, of each seat that is still in


class SentReplay(Struct):
    game: str
    names: list[str]
    options: dict[str, Any]
    finished: bool
    winner: int | None
    frames: list[SentFrame]
    rounds: list[StudyRound]


def replay(record: Record) -> SentReplay:
    """A frame for the opening position, and one after each move and the chance that follows."""
    played = Playthrough.before(record)
    game, study = played.game, load_spec(played.game.name).study
    frames: list[SentFrame] = []
    rounds: dict[int, StudyRound] = {}
    move: Step | None = None
    events: list[Event] = []
    shown: Any = None

    def add_frame() -> None:
        nonlocal shown
        view = as_json(game.present(game.open_view(played.state)))
        if study and played.to_move and played.state.round not in rounds:
            positions = {
                it: study().position_of(played.view(it)) for it in game.in_play(played.state)
            }
            seats = {seat: position["seat"] for seat, position in positions.items()}
            rounds[played.state.round] = StudyRound(
                len(frames), positions[played.to_move[0]], seats
            )
        frame = SentFrame(
            step=len(played.steps),
            seat=move.seat if move else None,
            move=str(move.move) if move else None,
            changes=[*changes(shown, view)],
            events=events,
            scores=played.scores,
            waiting=played.to_move,
        )
        frames.append(frame)
        shown = view

    for step in played.follow(record["steps"]):
        if step.seat is not None:
            move = step
        events += step.events
        if played.to_move or played.finished:
            add_frame()
            move, events = None, []
    if not (played.to_move or played.finished):
        add_frame()
    return SentReplay(
        game=game.name,
        names=played.names,
        options=played.options,
        finished=played.finished,
        winner=played.winner,
        frames=frames,
        rounds=[*rounds.values()],
    )


def changes(old: Any, new: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The places to set, in order, to turn one JSON value into another."""
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        places: Any = new.keys()
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        yield from (((*path, index), new[index]) for index in range(len(old), len(new)))
        places = range(len(old))
    else:
        yield path, new
        return
    for place in places:
        if old[place] != new[place]:
            yield from changes(old[place], new[place], (*path, place))
