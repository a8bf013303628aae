"""The history's SQL tables. Releases must keep the format in docs/development.md."""

from sqlalchemy import Column, Connection, Integer, LargeBinary, String, Table, Text, select

from app.platform.database import metadata

history_parts = Table(
    "history_parts",
    metadata,
    Column("key", Text, primary_key=True),  # an event's id; for rankings, an ISO date
    Column("table_name", String(40), primary_key=True),
    Column("version", Integer, nullable=False, index=True),  # of the write that last changed it
    Column("digest", String(64)),  # SHA-256 of the CSV
    Column("csv_gz", LargeBinary),  # null once deleted, so that readers learn of the deletion
)

# One row. A writer locks it first, so versions are committed in order.
history_versions = Table(
    "history_version",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, nullable=False),
    # Unfinished tournaments have been rated again from this version.
    Column("rerated", Integer, nullable=False, server_default="0"),
)

# The last write that the history has followed, of each tournament that has been final.
history_archived = Table(
    "history_archived",
    metadata,
    Column("tournament_id", String(100), primary_key=True),
    Column("seq", Integer, nullable=False),
)


def history_version(connection: Connection) -> int:
    """A number that rises whenever the stored history changes, and only then. 0 at first."""
    return int(connection.execute(select(history_versions.c.version)).scalar_one())
