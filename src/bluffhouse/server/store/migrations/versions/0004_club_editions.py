"""When each of a club's games last changed, so that only the changed ones are read again."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "club_games", sa.Column("edition", sa.Integer, nullable=False, server_default="0")
    )
    op.drop_index("club_games_by_season", "club_games")
    op.create_index("club_games_by_edition", "club_games", ["club_id", "season", "edition"])
