"""Alembic's entry point. `app.database.migrate` runs it and supplies the connection."""

from alembic import context

import app.auth.keys.store
import app.history.aliases.store
import app.history.tables
import app.ingest.feeds.tables
import app.reads.pools.store
import app.reads.timeline.store
import app.tournaments.log  # noqa: F401
from app.platform.database import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,  # SQLite alters a table by copying it
)
with context.begin_transaction():
    context.run_migrations()
