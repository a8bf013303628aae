"""An entry has a row of its own, so that one more costs the same in a pool of any size."""

import sqlalchemy as sa

from app.platform.database import metadata


def _pool_key() -> list[sa.Column[str]]:
    return [
        sa.Column(name, sa.String(100), primary_key=True) for name in ("tournament_id", "pool_id")
    ]


pools = sa.Table(
    "pools",
    metadata,
    *_pool_key(),
    sa.Column("name", sa.Text),
    sa.Column("entries", sa.Integer, nullable=False),
    sa.Column("version", sa.String(24), nullable=False),
    sa.Column("body", sa.Text, nullable=False),  # its name and rules
    sa.Column("made_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    sa.Column("changes", sa.Integer, nullable=False, server_default="0"),
    sa.Column("locked_at", sa.Double),
    sa.Column("maker_digest", sa.String(64)),
    sa.Column("organiser_digest", sa.String(64)),
    sa.Column("invitation_digest", sa.String(64)),
    sa.Column("masked_invitation", sa.Text),
)
entries = sa.Table(
    "pool_entries",
    metadata,
    *_pool_key(),
    sa.Column("entry_id", sa.Text, primary_key=True),
    sa.Column("revision", sa.Integer, nullable=False),  # the pool's, when this row was written
    sa.Column("body", sa.Text, nullable=False),
    sa.Index("pool_entries_by_revision", "tournament_id", "pool_id", "revision"),
)
changes = sa.Table(
    "pool_changes",
    metadata,
    *_pool_key(),
    sa.Column("number", sa.Integer, primary_key=True),  # from 0, with no gap
    sa.Column("body", sa.Text, nullable=False),
)
