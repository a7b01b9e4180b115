"""What the operator's commands do to a database, which a server may be using meanwhile."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.server.store import database
from bluffhouse.server.store.schema import REVISION, changes, club_games, clubs, tables
from bluffhouse.server.store.store import latest_changes
from bluffhouse.table.tokens import digest, new_token

ROWS_AT_ONCE = 1500
PAUSE_SECONDS = 0.03  # longer than a waiting writer first sleeps between its tries


@contextmanager
def connect(url: sa.URL) -> Iterator[sa.Connection]:
    """It commits at the end. Unlike a server, this neither claims the database nor migrates it."""
    name = database.shown(url)
    if database.is_sqlite(url) and not Path(name).is_file():
        raise BluffhouseError("server.backup.no-database", database=name)
    engine = database.make_engine(url)
    try:
        with engine.connect() as connection:
            revision = database.revision_of(connection)
            if revision is None:
                raise BluffhouseError("server.backup.no-database", database=name)
            if revision > REVISION:
                raise BluffhouseError("server.database.newer", database=name)
            yield connection
            connection.commit()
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
    has_clubs = sa.inspect(connection).has_table(clubs.name)
    kinds = [tables, clubs] if has_clubs else [tables]
    codes = [_find(connection, kinds, text, "server.tables.unknown") for text in given]
    to_delete: sa.ColumnElement[bool] = tables.c.code.in_(codes)
    if has_clubs:
        played = sa.select(club_games.c.table_id).join(clubs).where(clubs.c.code.in_(codes))
        to_delete |= tables.c.id.in_(played)
    # A few at a time, since no move at any table can be stored meanwhile.
    size = sa.select(sa.func.max(changes.c.version)).where(changes.c.table_id == tables.c.id)
    batch, rows = [], 0
    for id, versions in connection.execute(
        sa.select(tables.c.id, size.scalar_subquery()).where(to_delete)
    ).all():
        batch.append(id)
        if (rows := rows + (versions or 0) + 50) >= ROWS_AT_ONCE:
            connection.execute(tables.delete().where(tables.c.id.in_(batch)))
            connection.commit()
            time.sleep(PAUSE_SECONDS)
            batch, rows = [], 0
    connection.execute(tables.delete().where(to_delete))  # with any that were dealt meanwhile
    if has_clubs:
        connection.execute(clubs.delete().where(clubs.c.code.in_(codes)))
    return sorted(set(codes))


def new_key(connection: sa.Connection, given: str) -> dict[str, str]:
    """Give a club's organiser a new key, which ends the old one."""
    kinds = [clubs] if sa.inspect(connection).has_table(clubs.name) else []
    own, key = clubs.c.code == _find(connection, kinds, given, "server.club.unknown"), new_token()
    # Writing first takes the lock, so no server's change can come between reading and writing.
    connection.execute(clubs.update().where(own).values(version=clubs.c.version + 1))
    club = json.loads(connection.execute(sa.select(clubs.c.state).where(own)).scalar_one())
    state = json.dumps(club | {"organiser": digest(key), "new_key": True}, ensure_ascii=False)
    connection.execute(clubs.update().where(own).values(state=state))
    return {"club": club["id"], "name": club["name"], "path": f"/c/{club['id']}#token={key}"}


def _find(connection: sa.Connection, kinds: list[sa.Table], text: str, refusal: str) -> str:
    """The code of what has that code, id or link."""
    link = re.search(r"/[tjc]/(\w+)", text, re.ASCII)
    key = link[1] if link else re.sub(r"[\s-]", "", excerpt(text))
    for kind in kinds:
        named = (kind.c.id == key.lower()) | (kind.c.code == key.upper())
        if code := connection.scalar(sa.select(kind.c.code).where(named)):
            return str(code)
    raise BluffhouseError(refusal, table=excerpt(key))
