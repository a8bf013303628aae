from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.forecasts.context import PlainRead, Read
from app.forecasts.replies import NOT_MODIFIED, DeadHeat
from app.reads.scorecards.card import player_card
from cutline.errors import NotFoundError
from cutline.prices.holes import hole_stats
from cutline.replies.cards import PlayerCard
from cutline.replies.holes import Holes
from sim_core.facts import MAX_ROUNDS

router = APIRouter(
    prefix="/v1/tournaments/{tournament_id}", tags=["scorecards"], responses=NOT_MODIFIED
)


@router.get("/holes", response_model=Holes)
async def get_holes(
    context: PlainRead, round: Annotated[int | None, Query(ge=1, le=MAX_ROUNDS)] = None
) -> Response:
    """How each hole is playing, by course, round and wave, beside what was expected of it."""
    return await context.reply(lambda: hole_stats(context.pricer, round))


@router.get("/players/{player_id:path}", response_model=PlayerCard)
async def get_player(context: Read, player_id: str, dead_heat: DeadHeat = False) -> Response:
    """A player's scorecards, remaining holes, skill, and distributions of finish and score."""
    row = context.inputs.tournament.player_index.get(player_id)
    if row is None:
        raise NotFoundError(f"'{player_id[:200]}' is not in the field")
    return await context.reply(lambda: player_card(context.pricer, row, dead_heat))
