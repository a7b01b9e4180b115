"""Clubs and their games."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "club_games",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column(
            "club_id", sa.Text, sa.ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False
        ),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("evening", sa.Integer, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("members", sa.JSON, nullable=False),
        sa.Column("places", sa.JSON),
        sa.Column("struck", sa.Boolean, nullable=False),
    )
    op.create_index("club_games_by_season", "club_games", ["club_id", "season"])
