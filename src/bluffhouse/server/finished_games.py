"""The finished games in a database, which a server may be using meanwhile."""

from collections.abc import Callable, Iterator
from functools import partial

import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError
from bluffhouse.core.records import Record
from bluffhouse.server.store import operator
from bluffhouse.server.store.database import locate
from bluffhouse.server.store.schema import Change, changes, tables
from bluffhouse.server.tables.ledger import finished_record, read_setup


def finished_games(database: str | None) -> Iterator[tuple[str, Callable[[], Record]]]:
    """A label and a reader for each game, but for those that their host ended early."""
    with operator.connect(locate(database)) as connection:
        over = (changes.c.version < tables.c.first_version) | (tables.c.status == "finished")
        query = sa.select(tables.c.code, tables.c.id, changes.c.number).join(changes).where(over)
        for code, table, number in connection.execute(
            query.distinct().order_by("code", "number")
        ).all():
            rows = changes.select().where(changes.c.table_id == table, changes.c.number == number)
            game = [*map(Change._make, connection.execute(rows.order_by("version")))]
            if game and counts(game):
                yield f"{code} #{number}", partial(_read, game)


def counts(game: list[Change]) -> bool:
    try:
        return read_setup([it.setup for it in game if it.setup][-1]).results[-1].counted
    except (ValueError, IndexError):
        return True  # its reader will say that it is damaged


def _read(game: list[Change]) -> Record:
    try:
        return finished_record(game)
    except ValueError:
        raise BluffhouseError("server.damaged") from None
