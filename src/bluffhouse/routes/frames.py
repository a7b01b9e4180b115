"""A record as the replay viewer's frames, in a size that grows in line with its steps."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from bluffhouse.coach.reviews import study_position
from bluffhouse.core.coaching import as_json
from bluffhouse.core.messages import Event
from bluffhouse.core.playthrough import Playthrough, Step
from bluffhouse.core.records import Record

Path = tuple[str | int, ...]


class SentFrame(Struct):
    step: int
    seat: int | None
    move: str | None
    changes: list[tuple[Path, Any]]  # to the view of the frame before
    events: list[Event]
    scores: list[int]
    waiting: list[int]


class SentReplay(Struct):
    game: str
    names: list[str]
    options: dict[str, Any]
    finished: bool
    winner: int | None
    frames: list[SentFrame]


def replay(record: Record) -> SentReplay:
    """A frame for the opening position, and one after each move and the chance that follows."""
    played = Playthrough.before(record)
    game = played.game
    frames: list[SentFrame] = []
    move: Step | None = None
    events: list[Event] = []
    shown: Any = None

    def add_frame() -> None:
        nonlocal shown
        # The position is sent within the view, so that only what changes in it takes room.
        position = (
            study_position(game.name, played.view(played.to_move[0])) if played.to_move else None
        )
        view = as_json(game.present(game.open_view(played.state)) | {"study": position})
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
