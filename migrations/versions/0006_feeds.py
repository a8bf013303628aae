"""Feeds' health and followers, the weeks that sync has done, and players' aliases."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "feed_health",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("provider", sa.String(40), primary_key=True),
        sa.Column("stale_at", sa.Double, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "feed_followers",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("provider", sa.String(40), primary_key=True),
        sa.Column("follower", sa.String(100), nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table(
        "synced_weeks",
        sa.Column("provider", sa.String(40), primary_key=True),
        sa.Column("tour", sa.String(40), primary_key=True),
        sa.Column("friday", sa.Date, primary_key=True),
    )
    op.create_table(
        "aliases",
        sa.Column("provider", sa.String(40), primary_key=True),
        sa.Column("provider_id", sa.Text, primary_key=True),
        sa.Column("player_id", sa.Text, nullable=False),
    )
