from fastapi import APIRouter, Request, Response

from app.http.fields import TournamentId
from app.markets import snapshots
from app.predictions.replies import NOT_MODIFIED, DeadHeat, MinSeq, answer, covering
from app.predictions.schemas import Distributions, Predictions
from app.services import services

router = APIRouter(prefix="/v1/tournaments", tags=["predictions"])


@router.get(
    "/{tournament_id}/predictions",
    response_model=Predictions,
    responses=NOT_MODIFIED,
    openapi_extra={"parameters": snapshots.PARAMETERS},
)
async def get_predictions(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0, dead_heat: DeadHeat = False
) -> Response:
    """The latest forecast. The WebSocket at `/v1/tournaments/{id}/live` sends each new one."""
    if not snapshots.OPTIONS.isdisjoint(request.query_params):
        return await snapshots.with_options(request, tournament_id, min_seq, dead_heat)
    channel = await services(request).board.channel(tournament_id)
    return answer(request, channel, (await covering(channel, min_seq)).predictions(dead_heat))


@router.get("/{tournament_id}/players", response_model=Distributions)
async def get_players(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0
) -> Response:
    """Each player's pre-tournament distribution, and where it came from."""
    channel = await services(request).board.channel(tournament_id)
    return answer(request, channel, (await covering(channel, min_seq)).players)
