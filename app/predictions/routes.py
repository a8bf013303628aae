import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app import limits
from app.errors import UnavailableError
from app.http.fields import TournamentId
from app.hub.interface import Document, Snapshot
from app.predictions.channel import Channel
from app.predictions.schemas import Distributions, Predictions
from app.services import services

router = APIRouter(prefix="/v1/tournaments", tags=["predictions"])

MinSeq = Annotated[int, Query(ge=0, description="Wait for a forecast that includes this write.")]
DeadHeat = Annotated[bool, Query(description="Share top-N places among ties, not pay in full.")]


@router.get(
    "/{tournament_id}/predictions",
    response_model=Predictions,
    responses={304: {"description": "If-None-Match has the latest ETag."}},
)
async def get_predictions(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0, dead_heat: DeadHeat = False
) -> Response:
    """The latest forecast. The WebSocket at `/v1/tournaments/{id}/live` sends each new one."""
    channel = await services(request).board.channel(tournament_id)
    return _answer(request, channel, (await _covering(channel, min_seq)).predictions(dead_heat))


@router.get("/{tournament_id}/players", response_model=Distributions)
async def get_players(
    request: Request, tournament_id: TournamentId, min_seq: MinSeq = 0
) -> Response:
    """Each player's pre-tournament distribution, and where it came from."""
    channel = await services(request).board.channel(tournament_id)
    return _answer(request, channel, (await _covering(channel, min_seq)).players)


async def _covering(channel: Channel, seq: int) -> Snapshot:
    try:
        async with asyncio.timeout(limits.WAIT_SECONDS):
            return await channel.covering(seq)
    except TimeoutError:
        raise UnavailableError(
            f"No forecast includes write {max(seq, channel.log_seq)} yet; "
            f"the latest write is {channel.log_seq}"
        ) from None


def _answer(request: Request, channel: Channel, document: Document) -> Response:
    headers = {
        "ETag": document.etag,
        "Cache-Control": "no-cache",
        "Cutline-Log-Seq": str(channel.log_seq),
        "Cutline-Data-Age": str(channel.data_age),
        "Cutline-Stale": "true" if channel.stale else "false",
    }
    known = request.headers.get("if-none-match", "")
    if document.etag in known or known == "*":
        return Response(status_code=304, headers=headers)
    return Response(document.body, headers=headers, media_type="application/json")
