"""What the operator's commands do to a database, which a server may be using meanwhile."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.server.store import database
from bluffhouse.server.store.schema import REVISION, club_games, clubs, tables
from bluffhouse.server.store.store import latest_changes


@contextmanager
def connect(url: sa.URL) -> Iterator[sa.Connection]:
    """One transaction. Unlike a server, this neither claims the database nor migrates it."""
    name = database.shown(url)
    if database.is_sqlite(url) and not Path(name).is_file():
        raise BluffhouseError("server.backup.no-database", database=name)
    engine = database.make_engine(url)
    try:
        with engine.begin() as connection:
            revision = database.revision_of(connection)
            if revision is None:
                raise BluffhouseError("server.backup.no-database", database=name)
            if revision > REVISION:
                raise BluffhouseError("server.database.newer", database=name)
            yield connection
    except sa.exc.SQLAlchemyError as error:
        cause = database.cause(error)
        raise BluffhouseError("server.database.unusable", database=name, cause=cause) from None
    finally:
        engine.dispose()


def list_tables(connection: sa.Connection) -> list[dict[str, Any]]:
    """The latest changed first. A damaged table is listed too, without its game and names."""
    query = latest_changes().add_columns(tables.c.code, tables.c.status).order_by(sa.desc("at"))
    found = []
    for row in connection.execute(query):
        try:
            setup = json.loads(row.setup)
            game, names = setup["game"], [seat["name"] for seat in setup["seats"] if seat]
        except (TypeError, ValueError, LookupError):
            game, names = None, []
        about = {"table": row.table_id, "code": row.code, "status": row.status, "game": game}
        found.append(about | {"number": row.number, "names": names, "updated": row.at})
    return found


def list_clubs(connection: sa.Connection) -> list[dict[str, Any]]:
    """The latest changed first."""
    if not sa.inspect(connection).has_table(clubs.name):  # no server has migrated it yet
        return []
    found = []
    for row in connection.execute(clubs.select().order_by(clubs.c.updated.desc())):
        club = json.loads(row.state)
        about = {"club": row.id, "code": row.code, "name": club["name"]}
        found.append(about | {"members": len(club["members"]), "updated": row.updated})
    return found


def delete_tables(connection: sa.Connection, given: Sequence[str]) -> list[str]:
    """Delete tables, and clubs with all their tables, by code, id or link. Returns their codes.

    One that is unknown stops them all.
    """
    kinds = [tables, clubs] if sa.inspect(connection).has_table(clubs.name) else [tables]
    codes = []
    for text in given:
        link = re.search(r"/[tjc]/(\w+)", text, re.ASCII)
        key = link[1] if link else re.sub(r"[\s-]", "", excerpt(text))
        queries = [
            sa.select(it.c.code).where((it.c.id == key.lower()) | (it.c.code == key.upper()))
            for it in kinds
        ]
        if (code := next(filter(None, map(connection.scalar, queries)), None)) is None:
            raise BluffhouseError("server.tables.unknown", table=excerpt(key))
        codes.append(code)
    if clubs in kinds:
        played = sa.select(club_games.c.table_id).join(clubs).where(clubs.c.code.in_(codes))
        connection.execute(tables.delete().where(tables.c.id.in_(played)))
    for kind in kinds:
        connection.execute(kind.delete().where(kind.c.code.in_(codes)))
    return sorted(set(codes))
