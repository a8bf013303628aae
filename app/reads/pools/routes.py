import asyncio
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response

from app.auth.access import check_key
from app.auth.guards import TAKES_KEY, WriteRoute
from app.forecasts import limits
from app.forecasts.context import Read, ReadContext, read
from app.forecasts.dependencies import Live
from app.forecasts.replies import NOT_MODIFIED
from app.platform.dependencies import provided
from app.platform.executors import Readers
from app.platform.paths import PoolId, TournamentId
from app.reads.pools.store import PoolStore
from app.tournaments.catalogue import LogId
from app.tournaments.dependencies import HAS_WRITE, Store
from cutline.errors import InvalidError
from cutline.inputs.pool import PoolDefinition, check_pool
from cutline.prices.pools import standings
from cutline.prices.pricer import Pricer
from cutline.replies.pools import PoolStandings, SavedPool, SavedPools

_PREFIX = "/v1/tournaments/{tournament_id}/pools"

router = APIRouter(prefix=_PREFIX, tags=["pools"])
writes = APIRouter(prefix=_PREFIX, tags=["pools"], route_class=WriteRoute, dependencies=[TAKES_KEY])

_Pools = Annotated[PoolStore, provided(PoolStore)]


@writes.put("/{pool_id}")
async def put_pool(
    store: Store, pools: _Pools, tournament_id: TournamentId, pool_id: PoolId, pool: PoolDefinition
) -> SavedPool:
    """Create a pool, or replace it whole."""
    inputs = await store.latest(tournament_id)
    await asyncio.to_thread(check_pool, pool, inputs.tournament)
    version = await asyncio.to_thread(pools.save, LogId.of(inputs), pool_id, pool)
    return {"id": pool_id, "name": pool.name, "entries": len(pool.entries), "version": version}


@router.delete("/{pool_id}", status_code=204, dependencies=[TAKES_KEY])
async def delete_pool(
    request: Request, pools: _Pools, tournament_id: TournamentId, pool_id: PoolId
) -> None:
    check_key(request)
    await asyncio.to_thread(pools.delete, tournament_id, pool_id)


@router.get("", response_model=SavedPools, dependencies=[HAS_WRITE])
async def list_pools(
    live: Live, readers: Readers, pools: _Pools, tournament_id: TournamentId
) -> object:
    await live.channel(tournament_id)  # or it is not found
    return {"pools": await readers.lookups.run(lambda: pools.listing(tournament_id))}


@router.get("/{pool_id}", response_model=PoolStandings, responses=NOT_MODIFIED)
async def get_pool(context: Read, readers: Readers, pools: _Pools, pool_id: PoolId) -> Response:
    """Each entry's standing, and its chances of winning and of being paid."""
    key = context.inputs.tournament_id, pool_id
    version = await readers.lookups.run(lambda: pools.version(*key))

    def build() -> PoolStandings:
        loaded, pool = pools.load(*key, version)
        return standings(_affordable(context, pool), pool_id, loaded, pool)

    return await context.reply(build, version)


@router.get(
    "/{pool_id}/definition",
    response_model=PoolDefinition,
    dependencies=[HAS_WRITE],
    responses=NOT_MODIFIED,
)
async def get_pool_definition(
    request: Request, readers: Readers, pools: _Pools, tournament_id: TournamentId, pool_id: PoolId
) -> Response:
    """The pool as it was saved, with its picks."""
    context, key = await read(request, tournament_id), (tournament_id, pool_id)
    version = await readers.lookups.run(lambda: pools.version(*key))
    return await context.reply(lambda: pools.load(*key, version)[1].model_dump(), version)


def _affordable(context: ReadContext, pool: PoolDefinition) -> Pricer:
    """A large pool gets fewer simulations."""
    pricer, rounds = context.pricer, context.inputs.tournament.rounds
    picks = len(pool.entries) * max(len(entry.players) for entry in pool.entries)
    work = picks * (rounds if pool.count_by == "round" else 1)
    if "sims" not in context.request.query_params:
        return replace(pricer, sims=min(pricer.sims, max(limits.USUAL_PICK_SIMS // work, 100)))
    if pricer.sims > (most := max(limits.PICK_SIMS // work, 100)):
        raise InvalidError(f"At most {most:,} for a pool of this size", "sims")
    return pricer
