"""`bluffhouse backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli.common import AsJson, Lang, print_json
from bluffhouse.cli.serve import Database
from bluffhouse.core.errors import excerpt
from bluffhouse.terminal.language import say


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to put the copy.")],
    database: Database = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Copy the SQLite database safely, even while it is being served."""
    from bluffhouse.server.store.backups import back_up
    from bluffhouse.server.store.database import locate

    tables = back_up(locate(database), file, force)
    if as_json:
        print_json({"file": str(file), "tables": tables})
    else:
        print(say("server.backup.done", count=tables, file=excerpt(file, 200)))
