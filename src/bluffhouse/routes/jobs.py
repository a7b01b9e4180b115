"""The routes' slow work. Its arguments can be pickled, so a server can give it to a worker."""

import pickle
from random import SystemRandom
from typing import Any, NamedTuple, TypeVar

from bluffhouse import coach
from bluffhouse.coach import puzzles
from bluffhouse.coach.hints import study_of
from bluffhouse.core.coaching import as_json
from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.records import Record, parse_record
from bluffhouse.core.study import StudyPosition
from bluffhouse.core.textfile import decode
from bluffhouse.routes import frames


class PackedRecord(NamedTuple):
    """A record that takes little memory while it waits for its turn."""

    game: str
    steps: int
    pickled: bytes
    leave_out: frozenset[int]  # the steps that a review is not to judge

    def unpack(self) -> Record:
        record: Record = pickle.loads(self.pickled)
        return record


class DrillNumber(NamedTuple):
    game: str
    theme: str
    number: int
    steps: int = 0  # so that it waits with the shortest games


Source = TypeVar("Source", PackedRecord, DrillNumber)


def pack(record: Record, leave_out: frozenset[int] = frozenset()) -> PackedRecord:
    return PackedRecord(record["game"], len(record["steps"]), pickle.dumps(record), leave_out)


def read_record(upload: bytes) -> PackedRecord:
    record = parse_record(decode(upload))
    # JSON can spell half of a surrogate pair, which no answer could hold.
    record["players"] = [name.encode("utf-8", "replace").decode() for name in record["players"]]
    return pack(record)


def read_rules(game: str, upload: bytes, players: int) -> dict[str, Any]:
    from bluffhouse.core.rulesfile import parse_rules

    text = decode(upload)
    if not text.strip():
        raise BluffhouseError("core.file.empty")
    return parse_rules(game, text, players)


def replay(record: PackedRecord) -> object:
    return frames.replay(record.unpack())


def review(record: PackedRecord) -> object:
    return coach.review(record.unpack(), leave_out=record.leave_out)


def turning_point(record: PackedRecord) -> object:
    return puzzles.turning_point(record.unpack())


def drill(wanted: DrillNumber) -> object:
    return puzzles.drill(wanted.game, wanted.theme, wanted.number)


def hint(game: str, view: Any) -> dict[str, Any]:
    return coach.hint(game, view).as_json()


def study(position: StudyPosition) -> Any:
    return as_json(study_of(position["game"]).board(position))


def deal(position: StudyPosition) -> list[str]:
    return study_of(position["game"]).deal(position, SystemRandom())
