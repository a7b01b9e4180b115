"""What one player keeps getting wrong, over many games."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from bluffhouse.coach.reviews import Mistake, Reviewer
from bluffhouse.core.messages import Message
from bluffhouse.core.text_input import fold

EXAMPLES = 3  # of each kind


class Example(Mistake):
    file: str


class Habit(Struct):
    kind: Message
    count: int
    points: float  # of winning chance lost, in a game on average
    examples: list[Example]  # the costliest


class Habits(Struct):
    game: str
    games: int
    points: float
    kinds: list[Habit]  # the worst first


def without_seat(name: str) -> str:
    """The lab's records add the seat to a bot's name, as in `normal (2)`."""
    return re.sub(r" \(\d\)$", "", name)


def seats_of(record: Mapping[str, Any], player: str) -> list[int]:
    names = [(fold(name), fold(without_seat(name))) for name in record["players"]]
    return [seat for seat, spellings in enumerate(names) if fold(player) in spellings]


def mistakes_by_seat(record: Mapping[str, Any], seats: list[int]) -> list[list[Mistake]]:
    reviewer = Reviewer(record, ())
    for decision in reviewer.decisions:
        if decision.view.seat in seats:
            reviewer.judge(decision)
    return [*map(reviewer.mistakes, seats)]


def habits(game: str, played: Iterable[tuple[str, list[Mistake]]]) -> Habits:
    """`played` has a file's name and the player's mistakes, for each of their games."""
    games, by_kind = 0, dict[bytes, list[Example]]()
    for file, mistakes in played:
        games += 1
        for mistake in mistakes:
            example = Example(**msgspec.structs.asdict(mistake), file=file)
            by_kind.setdefault(msgspec.json.encode(mistake.kind), []).append(example)

    def habit(examples: list[Example]) -> Habit:
        worst = sorted(examples, key=lambda example: -example.percent)[:EXAMPLES]
        points = sum(example.percent for example in examples) / games
        return Habit(worst[0].kind, len(examples), round(points, 2), worst)

    kinds = sorted(map(habit, by_kind.values()), key=lambda it: -it.points)
    return Habits(game, games, round(sum(it.points for it in kinds), 2), kinds)
