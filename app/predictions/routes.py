from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.http.fields import TournamentId
from app.markets.prices import AskedOdds
from app.markets.reading import Seq, read
from app.markets.snapshots import snapshot_with_options
from app.predictions.replies import NOT_MODIFIED, DeadHeat, MinSeq, answer, covering
from app.predictions.schemas import Distributions, Predictions
from app.services import services

router = APIRouter(prefix="/v1/tournaments", tags=["predictions"])


@router.get("/{tournament_id}/predictions", response_model=Predictions, responses=NOT_MODIFIED)
async def get_predictions(
    request: Request,
    tournament_id: TournamentId,
    min_seq: MinSeq = 0,
    dead_heat: DeadHeat = False,
    seq: Seq = None,
    odds_format: AskedOdds = None,
    standard_error: Annotated[bool, Query(description="Add each Monte Carlo error.")] = False,
) -> Response:
    """The latest forecast. The WebSocket at `/v1/tournaments/{id}/live` sends each new one."""
    if seq or odds_format or standard_error:
        reading = await read(request, tournament_id, min_seq, seq, odds_format=odds_format)
        return await snapshot_with_options(reading, dead_heat, standard_error)
    channel = await services(request).board.channel(tournament_id)
    return answer(request, channel, (await covering(channel, min_seq)).predictions(dead_heat))


@router.get("/{tournament_id}/players", response_model=Distributions)
async def get_players(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0
) -> Response:
    """Each player's pre-tournament distribution, and where it came from."""
    channel = await services(request).board.channel(tournament_id)
    return answer(request, channel, (await covering(channel, min_seq)).players)
