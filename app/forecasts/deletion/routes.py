import asyncio

from fastapi import APIRouter, Depends

from app.auth.guards import unlimited_admin_only
from app.forecasts.deletion import store
from app.forecasts.dependencies import Live
from app.platform.dependencies import Database
from app.platform.paths import TournamentId
from app.platform.sql import in_sql

router = APIRouter(prefix="/v1/tournaments", tags=["tournaments"])


@router.delete("/{tournament_id}", status_code=204, dependencies=[Depends(unlimited_admin_only)])
async def delete_tournament(engine: Database, live: Live, tournament_id: TournamentId) -> None:
    """Delete it for good, with its pools, its price history and its copy in the history.

    Keys that were limited to it lose it, and are revoked if they had no other tournament.
    It answers after two seconds, once no server serves the tournament any more.
    """
    await live.note_deletion(
        await in_sql(engine, lambda sql: store.delete_rows(sql, tournament_id))
    )
    await asyncio.sleep(store.NOTICE_SECONDS)
