"""Finding, opening and migrating the database."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs
import psutil
import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.core.extras import require
from bluffhouse.server.store.schema import REVISION, VERSION_TABLE
from bluffhouse.table.errors import log

LOCK_SECONDS = 2  # how long a write waits for somebody else's lock
PAGE_BYTES = 1024
NETWORK_SYSTEMS = re.compile("nfs|cifs|smb|afp|dav|9p|afs|ceph|gluster|lustre|sshfs|rclone|vboxsf")
MIGRATION_LOCK = 0x426C756666
POSTGRES_TIMEOUTS = {
    "connect_timeout": "4",
    "tcp_user_timeout": "8000",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
}


def locate(database: str | None) -> sa.URL:
    """The URL for `--database`, which is a URL, a SQLite file's path, or nothing."""
    if database is None:
        database = str(platformdirs.user_data_path("bluffhouse", False) / "bluffhouse.db")
    try:
        url = (
            sa.make_url(database)
            if "://" in database
            else sa.URL.create("sqlite", database=database)
        )
    except (sa.exc.ArgumentError, ValueError):
        raise BluffhouseError("server.database.url") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg", query={**POSTGRES_TIMEOUTS, **url.query})
    if url.get_backend_name() != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise BluffhouseError("server.database.url")
    return sa.URL.create("sqlite", database=os.path.realpath(os.path.expanduser(str(url.database))))  # noqa: PTH111


def is_sqlite(url: sa.URL) -> bool:
    return url.get_backend_name() == "sqlite"


def shown(url: sa.URL) -> str:
    """A database's name, without its password."""
    if is_sqlite(url):
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def cause(error: BaseException) -> str:
    """The driver's own first line, which holds no stored data."""
    text = str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error)
    return excerpt(text.partition("\n")[0] or type(error).__name__, 200)


@contextmanager
def open_database(url: sa.URL) -> Iterator[sa.Engine]:
    """An engine on a migrated database. No other server may open a SQLite file meanwhile."""
    with ExitStack() as stack:
        try:
            if is_sqlite(url):
                path = Path(str(url.database))
                stack.enter_context(closing(claim(path)))
                if not path.exists():
                    path.touch(mode=0o600)  # it will hold the secrets of live games
                if on_network_folder(path):
                    log("server.log.network-folder", database=str(path))
            engine = make_engine(url)
            stack.callback(engine.dispose)
            migrate(engine)
        except (sa.exc.SQLAlchemyError, sqlite3.Error, OSError) as error:
            raise BluffhouseError(
                "server.database.unusable", database=shown(url), cause=cause(error)
            ) from None
        yield engine


def claim(path: Path) -> sqlite3.Connection:
    """Lock a file beside the database. SQLite's own lock is portable, and dies with its process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise BluffhouseError("server.database.url")
    lock = sqlite3.connect(f"{path}-lock", timeout=1, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BluffhouseError("server.database.in-use", database=str(path)) from None
        raise
    return lock


def on_network_folder(path: Path) -> bool:
    """WAL needs memory that is shared through a file, which these file systems do not give."""
    if path.drive.startswith("\\\\"):  # Windows resolves a mapped drive to its share
        return True
    with suppress(OSError):
        mounts = [
            it for it in psutil.disk_partitions(all=True) if path.is_relative_to(it.mountpoint)
        ]
        nearest = sorted(mounts, key=lambda mount: len(mount.mountpoint))[-1:]
        return any(NETWORK_SYSTEMS.search(mount.fstype) for mount in nearest)
    return False


def make_engine(url: sa.URL) -> sa.Engine:
    return _sqlite_engine(url) if is_sqlite(url) else _postgres_engine(url)


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    # The connection that wrote last is taken first, since a write empties every other one's cache.
    engine = sa.create_engine(
        url, hide_parameters=True, pool_use_lifo=True, connect_args={"timeout": LOCK_SECONDS}
    )

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: Any) -> None:
        # A move rewrites a whole page for one short row. This takes effect only in a new file.
        connection.execute(f"PRAGMA page_size={PAGE_BYTES}")
        # Only macOS needs `fullfsync`: its plain fsync stops at the drive's cache.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("PRAGMA wal_autocheckpoint=0")  # see `checkpoint`
        connection.execute("PRAGMA temp_store=MEMORY")  # or a batch's undo journal is a file

    return engine


def checkpoint(engine: sa.Engine) -> None:
    """Move SQLite's log into the database, while holding the lock that every write needs.

    Before 3.51.3, a commit can be lost if it resets the log as another connection starts a
    checkpoint. The operator's commands commit from other processes, so none starts by itself.
    """
    with engine.connect() as holder, engine.connect() as connection:
        holder.exec_driver_sql("BEGIN IMMEDIATE")
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()


def _postgres_engine(url: sa.URL) -> sa.Engine:
    require("postgres")
    engine = sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit = on")
        connection.commit()

    return engine


def revision_of(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    return revision


def migrate(engine: sa.Engine) -> None:
    with engine.begin() as connection:
        if is_sqlite(engine.url):
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver begins none for DDL
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        revision = revision_of(connection)
        if revision == REVISION:
            return
        # Imported late, since most starts have nothing to migrate.
        from alembic import command
        from alembic.config import Config
        from alembic.script import ScriptDirectory

        config = Config(attributes={"connection": connection})
        folder = Path(__file__).parent / "migrations"
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
        if revision is not None and revision not in known:
            raise BluffhouseError("server.database.newer", database=shown(engine.url))
        command.upgrade(config, "head")
