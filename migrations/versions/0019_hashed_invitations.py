"""Pools' invitations are stored as hashes. Those that were sent go on working."""

from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("pools", sa.Column("invitation_digest", sa.String(64)))
    op.add_column("pools", sa.Column("masked_invitation", sa.Text))
    names = "tournament_id", "pool_id", "invitation", "invitation_digest"
    connection, pools = op.get_bind(), sa.table("pools", *map(sa.column, names))
    for row in connection.execute(pools.select().where(pools.c.invitation.is_not(None))).all():
        pool = pools.update().filter_by(tournament_id=row.tournament_id, pool_id=row.pool_id)
        connection.execute(
            pool.values(invitation_digest=sha256(row.invitation.encode()).hexdigest())
        )
    op.drop_column("pools", "invitation")
