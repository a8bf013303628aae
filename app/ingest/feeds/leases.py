"""One follower for each feed, across processes. Callers own the transaction."""

import sqlalchemy as sa

from app.ingest.feeds.tables import feed_followers
from cutline.errors import ConflictError

# Text, because SQLAlchemy has a separate upsert for each database, and this one suits both.
_TAKE = sa.text(
    "INSERT INTO feed_followers (tournament_id, provider, follower, expires_at)"
    " VALUES (:id, :provider, :follower, :expires_at) ON CONFLICT (tournament_id, provider)"
    " DO UPDATE SET follower = excluded.follower, expires_at = excluded.expires_at"
    " WHERE feed_followers.follower = excluded.follower OR feed_followers.expires_at <= :now"
    " RETURNING follower"
)


def take(
    connection: sa.Connection,
    tournament_id: str,
    provider: str,
    follower: str,
    now: float,
    seconds: float,
) -> None:
    """Take or renew the feed for some seconds."""
    row = {"id": tournament_id, "provider": provider, "follower": follower}
    if not connection.execute(_TAKE, {**row, "now": now, "expires_at": now + seconds}).all():
        raise ConflictError("Another follower has this feed")


def release(connection: sa.Connection, tournament_id: str, provider: str, follower: str) -> None:
    held = {"tournament_id": tournament_id, "provider": provider, "follower": follower}
    connection.execute(feed_followers.delete().filter_by(**held))


def followed(connection: sa.Connection, tournament_id: str, now: float) -> set[str]:
    """The providers."""
    held = feed_followers.c
    query = sa.select(held.provider).where(held.tournament_id == tournament_id)
    return set(connection.execute(query.where(held.expires_at > now)).scalars())
