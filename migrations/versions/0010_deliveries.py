"""The ids of messages that changed nothing."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "deliveries",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("webhook_id", sa.String(256), primary_key=True),
    )
