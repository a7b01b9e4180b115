"""The current schema. A change to it needs a migration and a new REVISION."""

from typing import NamedTuple

import sqlalchemy as sa

REVISION = "0002"
VERSION_TABLE = "bluffhouse_version"

metadata = sa.MetaData()

# An index to `changes`, written only when a table's setup changes.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("first_version", sa.Integer, nullable=False),  # of the current game
    sa.Column("updated", sa.Double, nullable=False),
    sa.Index("tables_by_status", "status", "updated"),
)

# The key lets only one writer make each version, whichever process it is in.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column(
        "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("steps", sa.Text, nullable=False),
    sa.Column("waiting", sa.Text, nullable=False),
    sa.Column("due", sa.Double),
    sa.Column("notices", sa.Text),
    sa.Column("setup", sa.Text),
    sqlite_with_rowid=False,
)

# A club is one JSON document, replaced only by a writer who has read its latest version.
clubs = sa.Table(
    "clubs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
)

# A result outlasts its table, should the operator delete that.
club_games = sa.Table(
    "club_games",
    metadata,
    sa.Column("table_id", sa.Text, primary_key=True),
    sa.Column("club_id", sa.Text, sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    sa.Column("season", sa.Integer, nullable=False),
    sa.Column("evening", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("game", sa.Text, nullable=False),
    sa.Column("members", sa.JSON, nullable=False),
    sa.Column("places", sa.JSON),
    sa.Column("struck", sa.Boolean, nullable=False),
    sa.Index("club_games_by_season", "club_id", "season"),
)


class ClubGame(NamedTuple):
    """A row of `club_games`."""

    table_id: str
    club_id: str
    season: int
    evening: int
    at: float
    game: str
    members: list[int]  # by seat; bots have the seats after them
    places: list[int] | None = None  # by seat, once it is over, unless it was ended early
    struck: bool = False


class Change(NamedTuple):
    """A row of `changes`."""

    table_id: str
    version: int
    number: int  # of the game at this table
    at: float
    steps: str = ""  # as a record spells them, one to a line
    waiting: str = "[]"  # JSON: the seats that play then waits for
    due: float | None = None  # about when a bot or the clock must act next
    notices: str | None = None  # JSON
    setup: str | None = None  # JSON: the whole setup, if it changed and is still needed


class TableSummary(NamedTuple):
    """What `tables` holds about a table."""

    code: str
    status: str
    first_version: int
