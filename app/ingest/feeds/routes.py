import time
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request
from sqlalchemy import Connection

from app.auth.route_classes import TAKES_KEY, WriteRoute
from app.ingest.feeds import health, leases
from app.ingest.feeds.event import quoted
from app.ingest.feeds.providers import PROVIDERS
from app.ingest.feeds.schemas import FeedQuery, Feeds, Lease, Taken
from app.platform.paths import TournamentId
from app.platform.sql import in_sql
from app.services import services
from app.tournaments import log
from app.tournaments.state import not_found
from cutline.errors import NotFoundError


class _BytesRoute(WriteRoute):
    """A body that is not even JSON has to reach the route, to count against its feed."""

    parses = False


async def _provider(provider: Annotated[str, Path(examples=list(PROVIDERS))]) -> str:
    if provider not in PROVIDERS:
        cause = f"There is no provider {quoted(provider)}; there are {', '.join(PROVIDERS)}"
        raise NotFoundError(cause, "provider")
    return provider


_Provider = Annotated[str, Depends(_provider)]
_Follower = Annotated[str, Path(pattern=r"^[A-Za-z0-9_-]{1,100}$")]
_PREFIX = "/v1/tournaments/{tournament_id}/feeds"
_ANY_OBJECT = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}

router = APIRouter(prefix=_PREFIX, tags=["feeds"])
_raw = APIRouter(route_class=_BytesRoute, dependencies=[TAKES_KEY])
_writes = APIRouter(route_class=WriteRoute, dependencies=[TAKES_KEY])


@router.get("")
async def get_feeds(request: Request, tournament_id: TournamentId) -> Feeds:
    """The health of each feed that the tournament has had."""

    def report(connection: Connection) -> Feeds:
        if not log.heads(connection, [tournament_id]):
            raise not_found(tournament_id)
        now = time.time()
        followed = leases.followed(connection, tournament_id, now)
        feeds = [
            found.report(provider, provider in followed, now)
            for provider, found in sorted(health.load(connection, tournament_id).items())
        ]
        return Feeds(tournament_id=tournament_id, stale=any(f.stale for f in feeds), feeds=feeds)

    return await in_sql(services(request).engine, report)


@_raw.post("/{provider}", openapi_extra={"requestBody": _ANY_OBJECT})
async def post_feed(
    request: Request,
    tournament_id: TournamentId,
    provider: _Provider,
    query: Annotated[FeedQuery, Query()],
) -> Taken:
    """Apply a provider's response body, as it is. It creates the tournament if need be."""
    return await services(request).intake.take(tournament_id, provider, await request.body(), query)


@_raw.delete("/{provider}", status_code=204)
async def forget_feed(request: Request, tournament_id: TournamentId, provider: _Provider) -> None:
    """Stop expecting bodies, so that their absence makes nothing stale. Scores stay."""
    intake = services(request).intake
    await in_sql(
        services(request).engine,
        lambda connection: health.forget(connection, tournament_id, provider),
    )
    await intake.refresh()


@_writes.put("/{provider}/followers/{follower}", status_code=204)
async def hold_feed(
    request: Request,
    tournament_id: TournamentId,
    provider: _Provider,
    follower: _Follower,
    lease: Lease,
) -> None:
    """Become, or remain, the one follower of a feed. While another is, it answers 409."""
    await in_sql(
        services(request).engine,
        lambda sql: leases.take(sql, tournament_id, provider, follower, time.time(), lease.seconds),
    )


@_raw.delete("/{provider}/followers/{follower}", status_code=204)
async def release_feed(
    request: Request, tournament_id: TournamentId, provider: _Provider, follower: _Follower
) -> None:
    """Let another follower take over at once."""
    await in_sql(
        services(request).engine, lambda sql: leases.release(sql, tournament_id, provider, follower)
    )


router.include_router(_raw)
router.include_router(_writes)
