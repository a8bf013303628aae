from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from app.forecasts.context import read
from app.forecasts.dependencies import Live
from app.forecasts.live import LiveForecasts
from app.forecasts.replies import NOT_MODIFIED, answer, covering
from app.history.ratings.dependencies import Ratings
from app.platform.dependencies import part
from app.platform.documents import Document
from app.platform.executors import Readers, ReadExecutors
from app.reads.datagolf import course, skills
from app.reads.datagolf.current import CurrentEvents
from app.reads.datagolf.dialect import DgIds, Output
from app.reads.datagolf.in_play import in_play
from app.reads.datagolf.options import (
    EventOptions,
    InPlayOptions,
    Options,
    PreTournamentOptions,
    RatingOptions,
)
from app.reads.datagolf.pre_tournament import pre_tournament, unplayed
from app.tournaments.dependencies import Store
from cutline.inputs.to_core import Inputs

_MEDIA_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}

router = APIRouter(
    tags=["data golf"], responses={200: {"content": {"text/csv": {}}}, **NOT_MODIFIED}
)


@router.get("/preds/in-play", openapi_extra=InPlayOptions.documented())
async def get_in_play(request: Request, live: Live, store: Store) -> Response:
    """The latest forecast and the leaderboard."""
    options = InPlayOptions.of(request)
    tournament_id = await _chosen(request, options)
    channel = await live.channel(tournament_id)
    snapshot = (await covering(channel, 0)).snapshot
    inputs = await store.at_least(channel.log_id, snapshot.seq)
    if inputs.seq != snapshot.seq:  # the next forecast is on its way, and cards must match prices
        inputs = await store.at(channel.log_id, snapshot.seq)
    return await _reply(
        request, options, inputs, lambda ids: in_play(inputs, snapshot, options, ids), brief=True
    )


@router.get("/preds/pre-tournament", openapi_extra=PreTournamentOptions.documented())
async def get_pre_tournament(request: Request, store: Store) -> Response:
    """The forecast as of the last write before play."""
    options = PreTournamentOptions.of(request)
    tournament_id = await _chosen(request, options)
    head = await store.head(tournament_id)
    logged = await store.at(head.log_id, head.before_play or 1)
    inputs = logged if head.before_play else unplayed(logged)
    return await _reply(request, options, inputs, lambda ids: pre_tournament(inputs, options, ids))


@router.get("/preds/live-hole-stats", openapi_extra=EventOptions.documented())
async def get_live_hole_stats(request: Request) -> Response:
    """Each hole's scores, by course, round and wave."""
    options = EventOptions.of(request)
    context = await read(request, await _chosen(request, options))
    return await _reply(
        request, options, context.inputs, lambda _: course.live_hole_stats(context.pricer)
    )


@router.get("/preds/player-decompositions", openapi_extra=EventOptions.documented())
async def get_player_decompositions(request: Request) -> Response:
    """The parts of each player's skill for this week."""
    options = EventOptions.of(request)
    inputs = (await read(request, await _chosen(request, options))).inputs
    return await _reply(
        request, options, inputs, lambda ids: skills.player_decompositions(inputs, ids)
    )


@router.get("/field-updates", openapi_extra=EventOptions.documented())
async def get_field_updates(request: Request) -> Response:
    """The field and its tee times, in UTC."""
    options = EventOptions.of(request)
    context = await read(request, await _chosen(request, options))
    return await _reply(
        request, options, context.inputs, lambda ids: course.field_updates(context.pricer, ids)
    )


@router.get("/preds/skill-ratings", openapi_extra=RatingOptions.documented())
async def get_skill_ratings(request: Request, ratings: Ratings, readers: Readers) -> Response:
    """Everyone in the history, the best first."""
    options = RatingOptions.of(request)
    table, dg_ids = await ratings.table(), (await part(request, CurrentEvents).aliases()).dg_ids
    body = await readers.work.run(
        lambda: skills.skill_ratings(table, options.display, dg_ids).written(options.file_format)
    )
    return Response(body, media_type=_MEDIA_TYPES[options.file_format])


async def _chosen(request: Request, options: EventOptions) -> str:
    return options.event or await part(request, CurrentEvents).current(options.tour)


async def _reply(
    request: Request,
    options: Options,
    inputs: Inputs,
    build: Callable[[DgIds], Output],
    brief: bool = False,
) -> Response:
    """Built once for each write, set of options and table of aliases."""
    aliases = await part(request, CurrentEvents).aliases()
    key = request.scope["path"], options, inputs.key, aliases.version
    document = await part(request, ReadExecutors).document(
        key, lambda: Document(build(aliases.dg_ids).written(options.file_format)), brief
    )
    channel = await part(request, LiveForecasts).channel(inputs.tournament_id)
    await covering(channel, 0)  # the headers come with the snapshot
    response = answer(request, channel, document)
    response.headers["Content-Type"] = _MEDIA_TYPES[options.file_format]
    return response
