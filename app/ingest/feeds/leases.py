"""One follower for each feed, across processes. Callers own the transaction."""

import sqlalchemy as sa

from app.ingest.feeds.tables import feed_followers
from app.platform.sql import upsert
from cutline.errors import ConflictError

_TAKE = upsert(
    feed_followers,
    where="feed_followers.follower = excluded.follower OR feed_followers.expires_at <= :now",
    returning="follower",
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
    row = {"tournament_id": tournament_id, "provider": provider, "follower": follower}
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
