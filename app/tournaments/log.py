"""The log in SQL: one gapless sequence of entries for each tournament. It is the truth."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from app.platform.database import metadata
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

# It sets no part of the key, or in PostgreSQL it would wait for those who `hold` the tournament.
_LOCK = (
    "INSERT INTO logs (tournament_id, generation, name, seq, written_at)"
    " VALUES (:id, :generation, '', 0, 0)"
    " ON CONFLICT (tournament_id) DO UPDATE SET seq = logs.seq RETURNING generation, seq"
)
_LOCKS = {
    "sqlite": sa.text(_LOCK),
    # A server that freezes or is cut off while it holds the lock must not keep it.
    "postgresql": sa.text(
        f"{_LOCK}, set_config('idle_in_transaction_session_timeout', '20s', true)"
    ),
}
_HOLDS = {
    "sqlite": sa.text("UPDATE logs SET seq = seq WHERE tournament_id = :id RETURNING generation"),
    "postgresql": sa.text("SELECT generation FROM logs WHERE tournament_id = :id FOR KEY SHARE"),
}
# With RETURNING, many rows go as one statement. Sent singly, each would wait its turn for the GIL.
_APPEND = log_entries.insert().returning(log_entries.c.seq)


def identity(connection: sa.Connection) -> str:
    """Tells this database from any other, where the same tournament and seq mean something else."""
    return str(connection.execute(log_identity.select()).scalar_one())


def lock(connection: sa.Connection, tournament_id: str) -> tuple[int, int]:
    """Hold off every other writer until the transaction ends. Return the generation and the seq."""
    # From the clock, since a counter would repeat itself in a database restored from a backup.
    new = {"id": tournament_id, "generation": time.time_ns() // 1000}
    row = connection.execute(_LOCKS[connection.dialect.name], new).one()
    return row.generation, row.seq


def hold(connection: sa.Connection, tournament_id: str, generation: int | None = None) -> bool:
    """Whether the tournament exists. If so, it cannot be deleted until the transaction ends.

    Call it before storing anything else about a tournament, or that could outlive its deletion.
    """
    found = connection.scalar(_HOLDS[connection.dialect.name], {"id": tournament_id})
    return found is not None and generation in (None, found)


def bodies(
    connection: sa.Connection,
    tournament_id: str,
    after: int = 0,
    through: int | None = None,
    generation: int | None = None,
) -> Sequence[str]:
    """The entries as they are stored. There are none if the log is of another `generation`."""
    query = (
        sa.select(log_entries.c.body)
        .where(log_entries.c.tournament_id == tournament_id, log_entries.c.seq > after)
        .order_by(log_entries.c.seq)
    )
    if through is not None:
        query = query.where(log_entries.c.seq <= through)
    if generation is not None:
        is_it = (logs.c.tournament_id == tournament_id) & (logs.c.generation == generation)
        query = query.where(sa.exists().where(is_it))
    return connection.execute(query).scalars().all()


def append(connection: sa.Connection, state: State, entries: Sequence[str]) -> Head:
    """Write, as JSON, the entries that `state` has just applied. The caller holds the lock."""
    rows = [
        {"tournament_id": state.id, "seq": seq, "body": entry}
        for seq, entry in enumerate(entries, state.seq - len(entries) + 1)
    ]
    connection.execute(_APPEND, rows).all()
    return move_head(connection, state)
