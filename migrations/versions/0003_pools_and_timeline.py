"""Saved pools, each tournament's probability history, and the stories of finished ones."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "pools",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("pool_id", sa.String(100), primary_key=True),
        sa.Column("name", sa.Text),
        sa.Column("entries", sa.Integer, nullable=False),
        sa.Column("version", sa.String(24), nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "timeline_points",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("slot", sa.Integer, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("sims", sa.Integer, nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("holes", sa.Double, nullable=False),
        sa.Column("written_at", sa.Double, nullable=False),
        sa.Column("last_score_at", sa.Double),
        sa.Column("players", sa.Text, nullable=False),
        sa.Column("figures", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "timeline_stories",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("collapse", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
