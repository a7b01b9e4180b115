"""`bluffhouse review`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from bluffhouse.cli.common import AsJson, Lang, print_json
from bluffhouse.core.names import plain
from bluffhouse.core.playthrough import Playthrough
from bluffhouse.core.records import read_record
from bluffhouse.core.textfile import in_file
from bluffhouse.terminal.language import language, say


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A game record, or a folder of them.")
    ],
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME", help="Sum up this player's mistakes by kind."),
    ] = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Show each player's turning points in a recorded game, or one player's habits in many."""
    if player is not None or file.is_dir():
        from bluffhouse.cli.habits import review_player

        review_player(file, player, as_json)
        return
    from bluffhouse.cli.status import StatusLine
    from bluffhouse.coach import review

    with in_file(file), StatusLine() as status:
        record = read_record(file)
        result = review(
            record, lambda done, moves: status.show(say("coach.progress", done=done, moves=moves))
        )
    if as_json:
        print_json(result)
    else:
        _tell_review(result, Playthrough.from_record(record))


def _tell_review(result: dict[str, Any], game: Playthrough) -> None:
    from rich.text import Text

    from bluffhouse import locales
    from bluffhouse.terminal.words import heading, make_console, seat_names

    console, names = make_console(), seat_names(game)

    def show(messages: list[dict[str, Any]], indent: int, style: str = "") -> None:
        if not messages:
            return
        lines = [locales.say(each["key"], each["args"], language(), names) for each in messages]
        for line in Text(plain(" ".join(lines))).wrap(console, max(20, console.width - indent)):
            console.print(" " * indent + line.plain.rstrip(), style=style, soft_wrap=True)

    console.print(heading(game))
    for player in result["players"]:
        console.print(f"\n{names[player['seat']]}", style="bold")
        show(player["summary"], 2)
        for point in player["turning_points"]:
            show([point["when"]], 2, "bold")
            show([point["advice"]], 4, "yellow")
            show([point["played"], point["verdict"]], 4)
            show(point["knew"], 4, "dim")
        show(player["total"], 2)
        if not player["turning_points"]:
            show([{"key": "coach.no-turning-points", "args": {}}], 2)
    console.print()
    show(result["notes"], 0, "dim")
