"""The ids of messages that changed nothing. They are in no log, yet their retries must be known.

Otherwise a late retry of such a message would undo a correction. Callers own the transaction.
"""

from collections.abc import Collection

import sqlalchemy as sa

from app.platform.database import metadata

deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("tournament_id", sa.String(100), primary_key=True),
    sa.Column("webhook_id", sa.String(256), primary_key=True),
)

_FIND = sa.select(deliveries.c.webhook_id).where(
    deliveries.c.tournament_id == sa.bindparam("id"),
    deliveries.c.webhook_id.in_(sa.bindparam("webhook_ids", expanding=True)),
)


def noted(connection: sa.Connection, tournament_id: str, webhook_ids: Collection[str]) -> set[str]:
    """Those of them that have been."""
    if not webhook_ids:
        return set()
    return set(connection.scalars(_FIND, {"id": tournament_id, "webhook_ids": list(webhook_ids)}))


def every(connection: sa.Connection, tournament_id: str) -> set[str]:
    ids = sa.select(deliveries.c.webhook_id).filter_by(tournament_id=tournament_id)
    return set(connection.scalars(ids))


def note(connection: sa.Connection, tournament_id: str, webhook_ids: Collection[str]) -> None:
    if rows := [{"tournament_id": tournament_id, "webhook_id": each} for each in webhook_ids]:
        connection.execute(deliveries.insert(), rows)
