import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from app.forecasts import limits
from app.forecasts.context import Read, inputs_at, read
from app.forecasts.replies import NOT_MODIFIED, DeadHeat, MinSeq
from app.platform.dependencies import provided
from app.platform.paths import TournamentId
from app.reads.timeline.curves import Chart
from app.reads.timeline.moves import moves
from app.reads.timeline.notices import notices
from app.reads.timeline.recorder import SAVE_SECONDS, Recorder
from app.tournaments.dependencies import Store
from cutline.errors import InvalidError
from cutline.replies.predictions import Market
from cutline.replies.timeline import History, Moves

router = APIRouter(prefix="/v1", tags=["timeline"])

_Recorder = Annotated[Recorder, provided(Recorder)]


@router.get("/tournaments/{tournament_id}/history", response_model=History, responses=NOT_MODIFIED)
async def get_history(
    request: Request,
    recorder: _Recorder,
    tournament_id: TournamentId,
    player: Annotated[
        list[str] | None,
        Query(max_length=limits.LISTED_PLAYERS, description="Repeat it for each."),
    ] = None,
    limit: Annotated[
        int, Query(ge=1, le=limits.LISTED_PLAYERS, description="Contenders, if none is named.")
    ] = 10,
    market: Annotated[
        list[Market] | None, Query(max_length=5, description="Repeat it for each; by default, win.")
    ] = None,
    dead_heat: DeadHeat = False,
    min_seq: MinSeq = 0,
) -> Response:
    """Chances, score and position through the event. Any point's `seq` recalls its snapshot."""
    context = await read(request, tournament_id, min_seq)
    inputs, rows = context.inputs, context.pricer.rows(player or [])
    read_points = recorder.reader(inputs, context.live)

    def build() -> dict[str, Any]:
        points, complete = read_points()
        chart, markets = Chart(inputs, points), market or ["win"]
        usual = (
            chart.contenders(limit) if "win" in markets else chart.on_the_bubble(markets[0], limit)
        )
        return {
            "tournament_id": tournament_id,
            "seq": points[-1].seq,
            "scoring": inputs.definition.scoring,
            "dead_heat": dead_heat,
            **context.pricer.market.fields(),
            "complete": complete,
            "story": chart.story(),
            "corrections": notices(inputs, recorder.hindsights.of(inputs).corrections),
            "points": chart.moments(),
            "players": [chart.curves(row, markets, dead_heat) for row in rows or usual],
        }

    # Other servers add points without a new write, so a reply is good for a short while only.
    period = time.monotonic() // (5 * SAVE_SECONDS)
    return await context.reply(
        build, context.live.seq, recorder.mended(context.channel.log_id), period
    )


@router.get("/tournaments/{tournament_id}/moves", response_model=Moves, responses=NOT_MODIFIED)
async def get_moves(
    context: Read,
    store: Store,
    recorder: _Recorder,
    from_seq: Annotated[int, Query(ge=1, description="The earlier write; `seq` is the later.")],
    market: Market = "win",
    dead_heat: DeadHeat = False,
    player: Annotated[
        list[str] | None, Query(max_length=limits.MOVERS, description="Repeat it for each.")
    ] = None,
    limit: Annotated[
        int | None, Query(ge=1, le=limits.MOVERS, description="Movers, if none is named: 5.")
    ] = None,
) -> Response:
    """Why prices moved: own score, others' scores, conditions, skill, and the rest."""
    inputs, rows = context.inputs, context.pricer.rows(player or [])
    if from_seq > inputs.seq:
        raise InvalidError(f"It must not be later than write {inputs.seq}", "from_seq")
    most = limits.MOVER_PLAYERS // len(inputs.definition.players)
    if (len(rows) or limit or 0) > most:
        raise InvalidError(f"At most {most} for a field this size", "player" if rows else "limit")
    earlier = await inputs_at(context.request, context.channel.log_id, from_seq)
    count = limit or min(5, most)
    latest = await store.at_least(context.channel.log_id, context.channel.log_seq)

    def build() -> dict[str, Any]:
        hindsight = recorder.hindsights.of(latest)
        return moves(context.pricer, earlier, hindsight, market, dead_heat, rows, count)

    return await context.reply(build, latest.corrected.seq)
