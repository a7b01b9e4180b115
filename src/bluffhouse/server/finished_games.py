"""The finished games in a database, which a server may be using meanwhile."""

from collections.abc import Callable, Iterator

import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.records import Record
from bluffhouse.server.store import operator
from bluffhouse.server.store.database import locate
from bluffhouse.server.store.schema import changes, tables
from bluffhouse.table.changes import Change
from bluffhouse.table.results import final_record

COLUMNS = list(changes.c)[:9]  # those that every revision has, since this does not migrate


def finished_games(database: str | None) -> Iterator[tuple[str, Callable[[], Record]]]:
    """A label and a reader for each game, but for those that their host ended early."""
    with operator.connect(locate(database)) as connection:
        over = (changes.c.version < tables.c.first_version) | (tables.c.status == "finished")
        query = sa.select(tables.c.code, tables.c.id, changes.c.number).join(changes).where(over)
        for code, table, number in connection.execute(
            query.distinct().order_by("code", "number")
        ).all():
            rows = sa.select(*COLUMNS).where(
                changes.c.table_id == table, changes.c.number == number
            )
            stored = [Change(*row) for row in connection.execute(rows.order_by("version"))]
            try:
                record, setup = final_record(stored)
            except (ValueError, LookupError):
                yield f"{code} #{number}", _damaged
            else:
                if setup.results[-1].counted:
                    yield f"{code} #{number}", record.copy


def _damaged() -> Record:
    raise BluffhouseError("server.damaged")
