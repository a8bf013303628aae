"""The log in SQL: one gapless sequence of entries for each tournament. It is the truth."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from app.platform.database import metadata
from app.tournaments.entry import Entry
from app.tournaments.state import State

logs = sa.Table(
    "logs",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("written_at", sa.Double, nullable=False),
    sa.Column("simulated", sa.Boolean, nullable=False, server_default=sa.false()),
)
log_entries = sa.Table(
    "log_entries",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)
log_identity = sa.Table("log_identity", metadata, sa.Column("id", sa.String(32), primary_key=True))

# Text, because SQLAlchemy has a separate upsert for each database, and this one suits both.
_LOCK = (
    "INSERT INTO logs (tournament_id, name, seq, written_at) VALUES (:id, '', 0, 0)"
    " ON CONFLICT (tournament_id) DO UPDATE SET seq = logs.seq RETURNING seq"
)
_LOCKS = {
    "sqlite": sa.text(_LOCK),
    # A server that freezes or is cut off while it holds the lock must not keep it.
    "postgresql": sa.text(
        f"{_LOCK}, set_config('idle_in_transaction_session_timeout', '20s', true)"
    ),
}
# With RETURNING, many rows go as one statement. Sent singly, each would wait its turn for the GIL.
_APPEND = log_entries.insert().returning(log_entries.c.seq)
_MOVE_HEAD = logs.update().where(logs.c.tournament_id == sa.bindparam("id"))


class Head(NamedTuple):
    """A log's latest write."""

    tournament_id: str
    name: str
    seq: int
    written_at: float
    simulated: bool = False


def identity(connection: sa.Connection) -> str:
    """Tells this database from any other, where the same tournament and seq mean something else."""
    return str(connection.execute(log_identity.select()).scalar_one())


def heads(connection: sa.Connection, ids: Collection[str] | None = None) -> list[Head]:
    """Of the given tournaments or of all, latest first."""
    query = logs.select().order_by(logs.c.written_at.desc())
    if ids is not None:
        query = query.where(logs.c.tournament_id.in_(ids))
    return [Head(*row) for row in connection.execute(query)]


def lock(connection: sa.Connection, tournament_id: str) -> int:
    """Hold off every other writer until the transaction ends, and return the latest seq."""
    return int(
        connection.execute(_LOCKS[connection.dialect.name], {"id": tournament_id}).scalar_one()
    )


def read(
    connection: sa.Connection, tournament_id: str, after: int = 0, through: int | None = None
) -> Iterator[Entry]:
    return map(Entry.from_json, bodies(connection, tournament_id, after, through))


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
    definition = state.definition
    head = Head(state.id, definition.name, state.seq, state.written_at, definition.simulated)
    columns = head._asdict()
    connection.execute(_MOVE_HEAD, {"id": columns.pop("tournament_id"), **columns})
    return head
