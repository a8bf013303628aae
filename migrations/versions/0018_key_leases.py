"""Keys that expire, and keys whose scope narrows when a tournament is deleted."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_REVOKE_THOSE_LEFT_BY_KILLED_COMMANDS = """
    UPDATE access_keys SET revoked_at = :now
    WHERE name = 'cutline follow' AND role = 'pools' AND revoked_at IS NULL
"""


def upgrade() -> None:
    op.add_column("access_keys", sa.Column("expires_at", sa.Double))
    op.add_column(
        "access_keys", sa.Column("revision", sa.Integer, nullable=False, server_default="0")
    )
    op.execute(sa.text(_REVOKE_THOSE_LEFT_BY_KILLED_COMMANDS).bindparams(now=time.time()))
