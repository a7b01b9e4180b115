"""`bluffhouse review FOLDER --player NAME`"""

from pathlib import Path

from bluffhouse.cli.analyse import command_for
from bluffhouse.cli.common import print_json
from bluffhouse.cli.status import StatusLine
from bluffhouse.coach.habits import Habits, habits, mistakes_by_seat, seats_of, without_seat
from bluffhouse.coach.reviews import Mistake
from bluffhouse.core.coaching import as_json
from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.names import plain
from bluffhouse.core.records import read_record
from bluffhouse.core.textfile import in_file
from bluffhouse.terminal.language import say, tell
from bluffhouse.terminal.words import make_console

MOST_NAMES = 12  # that a refusal lists


def review_player(place: Path, player: str | None, json: bool) -> None:
    found = [habits(game, played) for game, played in _mistakes(place, player).items()]
    if json:
        print_json(as_json({"player": player, "results": found}))
    else:
        for each in found:
            _tell(each)


def _mistakes(place: Path, player: str | None) -> dict[str, list[tuple[str, list[Mistake]]]]:
    """By game. A file in a folder that is no record is passed over, with a line that says why."""
    files = [place]
    if place.is_dir():
        files = sorted(file for file in place.iterdir() if file.suffix.lower() == ".json")
    played: dict[str, list[tuple[str, list[Mistake]]]] = {}
    names: dict[str, None] = {}
    with StatusLine() as status:
        for done, file in enumerate(files):
            status.show(say("study.habits.progress", done=done, files=len(files)))
            try:
                with in_file(file):
                    record = read_record(file)
                    names |= dict.fromkeys(map(without_seat, record["players"]))
                    if player and (seats := seats_of(record, player)):
                        games = [(str(file), it) for it in mistakes_by_seat(record, seats)]
                        played.setdefault(record["game"], []).extend(games)
            except BluffhouseError as error:
                if file == place:
                    raise
                status.print(plain(say("study.habits.skipped", cause=error.message)))
    if not names:
        raise BluffhouseError("study.habits.no-records", folder=excerpt(place, 200))
    if not played:
        raise BluffhouseError("study.habits.which", names=[*map(excerpt, [*names][:MOST_NAMES])])
    return played


def _tell(found: Habits) -> None:
    console = make_console()

    def show(text: str, indent: int = 0, style: str = "") -> None:
        console.print(" " * indent + plain(text), style=style, soft_wrap=True)

    title = say(f"{found.game}.title")
    show(
        say("study.habits.total", game=title, games=found.games, points=f"{found.points:.1f}"),
        style="bold",
    )
    for habit in found.kinds:
        console.print()
        figures = {"points": f"{habit.points:.1f}", "count": habit.count}
        show(say("study.habits.kind", kind=tell(habit.kind), **figures), style="bold")
        for it in habit.examples:
            moves = {"move": it.move, "better": it.better or say("practice.wait")}
            show(
                say(
                    "study.habits.example", file=it.file, step=it.step, percent=it.percent, **moves
                ),
                2,
            )
            if command := it.study and command_for(it.study):
                show(command, 4, "dim")
    console.print()
