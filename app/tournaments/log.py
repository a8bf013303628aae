"""The log in SQL: one gapless sequence of entries for each tournament. It is the truth."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from app.platform.database import metadata
from app.platform.sql import upsert
from app.tournaments.catalogue import Head, logs, move_head
from app.tournaments.state import State

log_entries = sa.Table(
    "log_entries",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)
log_identity = sa.Table("log_identity", metadata, sa.Column("id", sa.String(32), primary_key=True))

_LOCK = partial(
    upsert, logs, ["tournament_id", "name", "seq", "written_at"], changing=["tournament_id"]
)
_LOCKS = {
    "sqlite": _LOCK(returning="seq"),
    # A server that freezes or is cut off while it holds the lock must not keep it.
    "postgresql": _LOCK(
        returning="seq, set_config('idle_in_transaction_session_timeout', '20s', true)"
    ),
}
# With RETURNING, many rows go as one statement. Sent singly, each would wait its turn for the GIL.
_APPEND = log_entries.insert().returning(log_entries.c.seq)


def identity(connection: sa.Connection) -> str:
    """Tells this database from any other, where the same tournament and seq mean something else."""
    return str(connection.execute(log_identity.select()).scalar_one())


def lock(connection: sa.Connection, tournament_id: str) -> int:
    """Hold off every other writer until the transaction ends, and return the latest seq."""
    new = {"tournament_id": tournament_id, "name": "", "seq": 0, "written_at": 0}
    return int(connection.execute(_LOCKS[connection.dialect.name], new).scalar_one())


def bodies(
    connection: sa.Connection, tournament_id: str, after: int = 0, through: int | None = None
) -> Sequence[str]:
    """The entries as they are stored."""
    query = (
        sa.select(log_entries.c.body)
        .where(log_entries.c.tournament_id == tournament_id, log_entries.c.seq > after)
        .order_by(log_entries.c.seq)
    )
    if through is not None:
        query = query.where(log_entries.c.seq <= through)
    return connection.execute(query).scalars().all()


def append(connection: sa.Connection, state: State, entries: Sequence[str]) -> Head:
    """Write, as JSON, the entries that `state` has just applied. The caller holds the lock."""
    rows = [
        {"tournament_id": state.id, "seq": seq, "body": entry}
        for seq, entry in enumerate(entries, state.seq - len(entries) + 1)
    ]
    connection.execute(_APPEND, rows).all()
    return move_head(connection, state)
