"""How far the history has followed each tournament that has been final."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "history_archived",
        sa.Column("tournament_id", sa.String(100), primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
    )
