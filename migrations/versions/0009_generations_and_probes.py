"""A generation for each log, so that ids can be used again, and a table to try writes on."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_NUMBER = sa.text("UPDATE logs SET generation = :number WHERE tournament_id = :id")


def upgrade() -> None:
    op.add_column(
        "logs", sa.Column("generation", sa.BigInteger, nullable=False, server_default="0")
    )
    connection = op.get_bind()
    ids = connection.scalars(sa.text("SELECT tournament_id FROM logs")).all()
    for number, id_ in enumerate(ids, 1):
        connection.execute(_NUMBER, {"number": number, "id": id_})
    op.create_table("write_probes", sa.Column("filler", sa.LargeBinary, nullable=False))
