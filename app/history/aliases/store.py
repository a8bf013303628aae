"""Aliases in SQL. Callers own the transaction: nothing here commits."""

from collections.abc import Mapping

import sqlalchemy as sa

from app.platform.database import metadata

DATA_GOLF = "dg"

aliases = sa.Table(
    "aliases",
    metadata,
    sa.Column("provider", sa.String(40), primary_key=True),
    sa.Column("provider_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),  # as the history has him
)


def player_ids(connection: sa.Connection, provider: str) -> dict[str, str]:
    """The history's id for each of the provider's."""
    query = sa.select(aliases.c.provider_id, aliases.c.player_id)
    rows = connection.execute(query.where(aliases.c.provider == provider))
    return {row.provider_id: row.player_id for row in rows}


def provider_ids(connection: sa.Connection, provider: str) -> dict[str, str]:
    """The provider's id for each of the history's."""
    return {ours: theirs for theirs, ours in player_ids(connection, provider).items()}


def save_aliases(connection: sa.Connection, provider: str, given: Mapping[str, str]) -> None:
    """`given` is like `player_ids`. A pair replaces any stored one that shares either id."""
    players = set(given.values())
    stored = player_ids(connection, provider)
    merged = {theirs: ours for theirs, ours in stored.items() if ours not in players} | dict(given)
    connection.execute(aliases.delete().where(aliases.c.provider == provider))
    if merged:
        rows = [
            {"provider": provider, "provider_id": theirs, "player_id": ours}
            for theirs, ours in merged.items()
        ]
        connection.execute(aliases.insert(), rows)
