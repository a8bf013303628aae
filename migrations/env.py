"""Alembic's entry point. `app.database.migrate` runs it and supplies the connection."""

from alembic import context

import app.aliases.store
import app.feeds.tables
import app.history.tables
import app.keys.store
import app.pools.store
import app.timeline.store
import app.tournaments.log  # noqa: F401
from app.database import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,  # SQLite alters a table by copying it
)
with context.begin_transaction():
    context.run_migrations()
