import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from typing_extensions import TypedDict

from app.auth.route_classes import TAKES_KEY, WriteRoute
from app.forecasts.context import Read, read
from app.forecasts.replies import NOT_MODIFIED
from app.platform.paths import TournamentId
from app.services import services
from cutline.inputs.pool import PoolDefinition, check_pool
from cutline.prices.pools import PoolStandings, standings
from cutline.prices.schemas import example

_PREFIX = "/v1/tournaments/{tournament_id}/pools"

router = APIRouter(prefix=_PREFIX, tags=["pools"])
writes = APIRouter(prefix=_PREFIX, tags=["pools"], route_class=WriteRoute, dependencies=[TAKES_KEY])

PoolId = Annotated[
    str, Path(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.:~-]*$", max_length=100, examples=["office"])
]


@example(id="office", name="Office pool", entries=2, version="9f86d081884c7d659a2feaa0")
class SavedPool(TypedDict):
    id: str
    name: str | None
    entries: int
    version: str


class SavedPools(TypedDict):
    pools: list[SavedPool]


@writes.put("/{pool_id}")
async def put_pool(
    request: Request, tournament_id: TournamentId, pool_id: PoolId, pool: PoolDefinition
) -> SavedPool:
    """Create a pool, or replace it whole."""
    tournament = (await services(request).ledger.inputs(tournament_id)).tournament
    await asyncio.to_thread(check_pool, pool, tournament)
    version = await asyncio.to_thread(services(request).pools.save, tournament_id, pool_id, pool)
    return {"id": pool_id, "name": pool.name, "entries": len(pool.entries), "version": version}


@router.delete("/{pool_id}", status_code=204, dependencies=[TAKES_KEY])
async def delete_pool(request: Request, tournament_id: TournamentId, pool_id: PoolId) -> None:
    services(request).access.check_key(request)
    await asyncio.to_thread(services(request).pools.delete, tournament_id, pool_id)


@router.get("", response_model=SavedPools)
async def list_pools(request: Request, tournament_id: TournamentId) -> object:
    await services(request).board.channel(tournament_id)  # or it is not found
    store, lookups = services(request).pools, services(request).desk.lookups
    return {"pools": await lookups.run(lambda: store.listing(tournament_id))}


@router.get("/{pool_id}", response_model=PoolStandings, responses=NOT_MODIFIED)
async def get_pool(reading: Read, pool_id: PoolId) -> Response:
    """Each entry's standing, and its chances of winning and of being paid."""
    store, key = services(reading.request).pools, (reading.inputs.tournament_id, pool_id)
    version = await reading.desk.lookups.run(lambda: store.version(*key))
    return await reading.reply(
        lambda: standings(reading, pool_id, *store.load(*key, version)), version
    )


@router.get("/{pool_id}/definition", response_model=PoolDefinition, responses=NOT_MODIFIED)
async def get_pool_definition(
    request: Request, tournament_id: TournamentId, pool_id: PoolId
) -> Response:
    """The pool as it was saved, with its picks."""
    reading = await read(request, tournament_id)
    store, key = services(request).pools, (tournament_id, pool_id)
    version = await reading.desk.lookups.run(lambda: store.version(*key))
    return await reading.reply(lambda: store.load(*key, version)[1].model_dump(), version)
