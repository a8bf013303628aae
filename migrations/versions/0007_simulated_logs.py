"""Whether a tournament is simulated, for listing it without reading its log."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "logs", sa.Column("simulated", sa.Boolean, nullable=False, server_default=sa.false())
    )
