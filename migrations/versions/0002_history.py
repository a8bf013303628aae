"""Past tournaments, and a counter of the changes to them."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "history_parts",
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("table_name", sa.String(40), nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("digest", sa.String(64)),
        sa.Column("csv_gz", sa.LargeBinary),
        sa.PrimaryKeyConstraint("key", "table_name", name="pk_history_parts"),
    )
    op.create_index("ix_history_parts_version", "history_parts", ["version"])
    counter = op.create_table(
        "history_version",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_history_version"),
    )
    op.bulk_insert(counter, [{"id": 1, "version": 0}])
