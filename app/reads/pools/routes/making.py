"""Making a pool, changing its rules, and its links."""

import re
import secrets
import time
from dataclasses import replace

from anyascii import anyascii
from fastapi import APIRouter, Depends, Request, Response

from app.auth.guards import TAKES_KEY
from app.auth.keyring import Grant
from app.auth.pool_secrets import new_pool_secret
from app.auth.store import digest
from app.forecasts.context import read
from app.forecasts.replies import MinSeq
from app.platform.executors import Readers
from app.platform.paths import PoolId, TournamentId
from app.reads.pools import edits, links, overview
from app.reads.pools.lock import has_started
from app.reads.pools.routes.guards import (
    POOL,
    TOURNAMENT,
    MakerRoute,
    OrganiserRoute,
    Organising,
    Pools,
    unstored,
)
from app.reads.pools.stored import StoredPool
from app.reads.pools.visitors import credentials_of
from cutline.errors import UnavailableError
from cutline.inputs.pool import PoolDefinition
from cutline.pools.drawing import choices
from cutline.prices.pricer import Pricer
from cutline.replies.pool_pages import DrawnRules, Link, Links, MadePool, PoolOptions, Secret
from cutline.replies.pools import SavedPool

_GUARDED = [TAKES_KEY, Depends(unstored)]
options = APIRouter(prefix=TOURNAMENT, tags=["pools"])
makes = APIRouter(prefix=TOURNAMENT, tags=["pools"], route_class=MakerRoute, dependencies=_GUARDED)
saves = APIRouter(prefix=POOL, tags=["pools"], route_class=OrganiserRoute, dependencies=_GUARDED)
organises = APIRouter(prefix=POOL, tags=["pools"], dependencies=_GUARDED)


@options.get("/pool-options", response_model=PoolOptions)
async def get_pool_options(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0
) -> Response:
    """Familiar sets of rules that suit this tournament, and its field."""
    context = await read(request, tournament_id, min_seq)
    locked = has_started(context.inputs, time.time())
    return await context.reply(lambda: overview.options(context, locked), locked, context.live.seq)


@makes.post("/pool-options")
async def draw_rules(
    pools: Pools, readers: Readers, tournament_id: TournamentId, stated: PoolDefinition
) -> DrawnRules:
    """The rules as they would be saved, with tiers and salaries drawn. It stores nothing."""
    pricer = await pools.pricer(tournament_id)

    def draw() -> DrawnRules:
        rules = edits.with_definition(StoredPool(tournament_id, "", 0), stated, pricer).rules
        return {"rules": overview.stated_rules(rules), "choices": choices(pricer, rules)}

    return await readers.work.run(draw)


@makes.post("/pools", status_code=201)
async def make_pool(
    request: Request, pools: Pools, tournament_id: TournamentId, stated: PoolDefinition
) -> MadePool:
    """Make a pool with a new id, and with the secrets of its two links."""
    grant: Grant = request.scope["grant"]
    organiser, invitation = new_pool_secret(), new_pool_secret()

    def make(blank: StoredPool, pricer: Pricer) -> StoredPool:
        if not blank.is_new:
            raise UnavailableError("The id that was drawn for the pool is taken")
        pool = replace(
            edits.with_definition(blank, stated, pricer),
            maker_digest=None if grant.has("write") else grant.digest,
            organiser_digest=digest(organiser),
        )
        return links.with_invitation(pool, invitation, organiser)

    pool = await pools.change((tournament_id, _new_id(stated.name)), make, may_make=True)
    return {**pool.summary(), "organiser": organiser, "invitation": invitation}


def _new_id(name: str | None) -> str:
    words = re.findall("[a-z0-9]+", anyascii(name or "")[:40].lower()) or ["pool"]
    return "-".join([*words, secrets.token_hex(3)])


@saves.put("")
async def put_pool(
    request: Request,
    pools: Pools,
    tournament_id: TournamentId,
    pool_id: PoolId,
    stated: PoolDefinition,
) -> SavedPool:
    """Create a pool, or replace it. Without `entries`, only its name and rules change.

    Entries that were made by link or by hand stay. After the lock, everybody sees what changed.
    """
    credentials = credentials_of(request)

    def save(pool: StoredPool, pricer: Pricer) -> StoredPool:
        credentials.visitor(pool).check_organiser()
        return edits.with_definition(pool, stated, pricer)

    return (await pools.change((tournament_id, pool_id), save, may_make=True)).summary()


@organises.delete("", status_code=204)
async def delete_pool(pools: Pools, visit: Organising) -> None:
    await pools.delete(visit.pool.key)


@organises.get("/links")
async def get_links(visit: Organising) -> Links:
    """The invitation's secret is shown only to the organiser's link with which it was made."""
    pool = visit.pool
    return {
        "invitation": links.invitation_for(pool, visit.credentials.secret),
        "has_invitation": pool.invitation_digest is not None,
        "has_organiser": pool.organiser_digest is not None,
    }


@organises.post("/links/{link}")
async def replace_link(pools: Pools, visit: Organising, link: Link) -> Secret:
    """Give the link a new secret. The one before stops working."""
    await _set_link(pools, visit, link, secret := new_pool_secret())
    return {"secret": secret}


@organises.delete("/links/{link}", status_code=204)
async def revoke_link(pools: Pools, visit: Organising, link: Link) -> None:
    await _set_link(pools, visit, link, None)


async def _set_link(pools: Pools, visit: Organising, link: Link, secret: str | None) -> None:
    def edit(pool: StoredPool, _pricer: Pricer) -> StoredPool:
        visit.credentials.visitor(pool).check_organiser()
        with_link = links.with_invitation if link == "invitation" else links.with_organiser
        return with_link(pool, secret, visit.credentials.secret)

    await pools.change(visit.pool.key, edit)
