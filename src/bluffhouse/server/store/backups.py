"""Copying a SQLite database, and putting a copy back."""

import os
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from bluffhouse.core.errors import BluffhouseError, excerpt
from bluffhouse.server.store.database import cause, claim, is_sqlite
from bluffhouse.server.store.schema import REVISION, VERSION_TABLE

PARTS = ("", "-wal", "-shm")


def back_up(url: sa.URL, target: Path, replace: bool = False) -> int:
    """Copy a database as it is at one moment, and count its tables. It may be in use."""
    source, name = _file_of(url, target), excerpt(target, 200)
    if not source.is_file():
        raise BluffhouseError("server.backup.no-database", database=str(source))
    target = target.resolve()
    draft = _draft_for(target)
    try:
        if target.exists() and not (replace and target.is_file()):
            raise BluffhouseError("server.backup.exists", file=name)
        try:
            count = _copy(source, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise BluffhouseError("server.backup.failed", file=name, cause=cause(error)) from None
    return count


def restore(url: sa.URL, backup: Path) -> tuple[int, Path | None]:
    """Put a backup in the database's place. Returns its tables, and where the old file is kept."""
    target, name = _file_of(url, backup), excerpt(backup, 200)
    if not backup.is_file():
        raise BluffhouseError("server.restore.no-file", file=name)
    draft, kept = _draft_for(target), Path(f"{target}.replaced-{time.time_ns() // 10**6}")
    existed = target.exists()
    try:
        with closing(claim(target)):
            try:
                _give_to_folders_owner(Path(f"{target}-lock"), target)
                count = _copy(backup, draft)
                with closing(sqlite3.connect(draft)) as copy:
                    (revision,) = copy.execute(f"SELECT max(version_num) FROM {VERSION_TABLE}")
                    (verdict,) = copy.execute("PRAGMA quick_check(1)")
                if verdict[0] != "ok":
                    raise sqlite3.DatabaseError(verdict[0])
                if revision[0] > REVISION:
                    raise BluffhouseError("server.database.newer", database=name)
                _give_to_folders_owner(draft)
                for part in PARTS if existed else PARTS[1:]:
                    if Path(f"{target}{part}").exists():
                        Path(f"{target}{part}").rename(f"{kept}{part}")
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except (sqlite3.Error, OSError) as error:
        raise BluffhouseError("server.restore.failed", file=name, cause=cause(error)) from None
    return count, kept if existed else None


def _file_of(url: sa.URL, backup: Path) -> Path:
    if not is_sqlite(url):
        raise BluffhouseError("server.backup.postgres")
    if str(backup.resolve()) in (f"{url.database}{part}" for part in (*PARTS, "-lock")):
        raise BluffhouseError("server.backup.itself", file=excerpt(backup, 200))
    return Path(str(url.database))


def _draft_for(target: Path) -> Path:
    return target.parent / f".{target.name}.{os.getpid()}.tmp"


def _copy(source: Path, target: Path) -> int:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file
        count: int = copy.execute("SELECT count(*) FROM tables").fetchone()[0]
    return count


def _give_to_folders_owner(*files: Path) -> None:
    """A service that runs as a user of its own cannot open what root has made."""
    if sys.platform != "win32" and os.geteuid() == 0:
        for file in files:
            if (folder := file.parent.stat()).st_uid:
                os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)
