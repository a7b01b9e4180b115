"""`bluffhouse restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli.common import Lang
from bluffhouse.cli.serve import Database
from bluffhouse.terminal.language import say


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `backup` wrote.")],
    database: Database = None,
    lang: Lang = None,
) -> None:
    """Put a backup in the SQLite database's place, while no server is using it."""
    from bluffhouse.server.store.backups import restore
    from bluffhouse.server.store.database import locate

    tables, kept = restore(locate(database), file)
    print(say("server.restore.done", count=tables))
    if kept:
        print(say("server.restore.kept", file=str(kept)))
