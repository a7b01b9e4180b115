"""`bluffhouse report`."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli import common, lab
from bluffhouse.core.records import Record, read_record

Reader = tuple[str, Callable[[], Record]]  # where a record is, and how to read it

Records = Annotated[
    list[Path] | None, typer.Argument(metavar="[FOLDER…]", help="Records, or folders of them.")
]
Database = Annotated[
    str | None,
    typer.Option("--database", metavar="FILE|URL", help="A server's database, to read its games."),
]
Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")]


def command(
    records: Records = None,
    database: Database = None,
    game: Game = None,
    players: common.Players = None,
    as_json: common.AsJson = False,
    html: lab.Html = None,
    lang: common.Lang = None,
) -> None:
    """Measure games that have been played: saved records, or else this computer's server's."""
    from bluffhouse.cli.lab_run import check_outputs, write_page
    from bluffhouse.core.errors import BluffhouseError, excerpt
    from bluffhouse.core.messages import Message
    from bluffhouse.core.registry import load_game
    from bluffhouse.lab import terminal
    from bluffhouse.lab.recorded import RecordTallies, record_files
    from bluffhouse.terminal.language import language, warn

    check_outputs(html)
    name = game and load_game(game).name
    readers: list[Reader] = [
        (str(file), partial(read_record, file)) for file in record_files(records or ())
    ]
    recorded, skipped = RecordTallies(), []
    for source, read in chain(
        readers, _database_records(database) if database or not records else ()
    ):
        try:
            record = read()
            if name in (None, record["game"]) and players in (None, len(record["players"])):
                recorded.add(record)
        except BluffhouseError as error:
            skipped.append(source)
            facts = {"source": excerpt(source, 200), "cause": error.message}
            warn([Message("lab.report.skipped", facts)])
    if not (reports := recorded.reports()):
        raise BluffhouseError("lab.report.none")
    if html:
        write_page(html, reports)
    if as_json:
        common.print_json({"reports": reports, "skipped": skipped})
        return
    for number, report in enumerate(reports):
        print(end="\n" if number else "")
        terminal.show(report, language())


def _database_records(database: str | None) -> Iterator[Reader]:
    from bluffhouse.server.finished_games import finished_games

    # Not the option's `envvar`, which would add the database to any records that are named.
    return finished_games(database or os.environ.get("BLUFFHOUSE_DATABASE"))
