"""Whether each tournament was cancelled. None could be before this."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column(
        "logs", sa.Column("cancelled", sa.Boolean, nullable=False, server_default=sa.false())
    )
