"""The current schema. A change to it needs a migration and a new REVISION."""

from typing import NamedTuple

import sqlalchemy as sa

REVISION = "0004"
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

# Each row is a `Change`. The key lets only one writer make a version, in whichever process.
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
    sa.Column("mover", sa.Integer),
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
    sa.Column("edition", sa.Integer, nullable=False, server_default="0"),  # when it last changed
    sa.Index("club_games_by_edition", "club_id", "season", "edition"),
)


class ClubGame(NamedTuple):
    """A row of `club_games`."""

    table_id: str
    club_id: str
    season: int
    evening: int
    at: float
    game: str
    members: list[int]  # by seat, with 0 for one who did not play it; bots have the rest
    places: list[int] | None = None  # by seat, once it is over, unless it was ended early
    struck: bool = False
    edition: int = 0
