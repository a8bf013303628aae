"""What Data Golf's routes share: finding the event, building a reply once, and refusing."""

from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from app.forecasts.channel import Channel
from app.forecasts.context import ReadContext, read
from app.forecasts.replies import NOT_MODIFIED, answer
from app.platform import problems
from app.platform.dependencies import part
from app.platform.documents import Document
from app.platform.executors import ReadExecutors
from app.reads.datagolf import choosing
from app.reads.datagolf.current import CurrentEvents
from app.reads.datagolf.dialect import Output
from app.reads.datagolf.options import EventOptions, Options
from app.reads.datagolf.players import PlayerDirectory, Players
from app.tournaments.store import TournamentStore
from cutline.errors import CutlineError
from cutline.prices.market_state import MarketState
from cutline.prices.pricer import Pricer

MEDIA_TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


class _Route(APIRoute):
    """Its refusals have their cause as `message` too, which is where the typed client looks."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_message(request: Request) -> Response:
            try:
                return await handle(request)
            except CutlineError as error:
                if error.status != CutlineError.status:
                    raise
                refusal = problems.refusal(error)
                body = orjson.dumps(orjson.loads(refusal.body) | {"message": str(error)})
                return Response(body, error.status, media_type=refusal.media_type)

        return with_message


def new_router(*, polled: bool) -> APIRouter:
    responses: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}
    return APIRouter(
        tags=["data golf"],
        responses=responses | (NOT_MODIFIED if polled else {}),
        route_class=_Route,
    )


async def chosen(request: Request, options: EventOptions) -> str:
    if options.event:
        return options.event
    by_tour, store = await part(request, CurrentEvents).by_tour(), part(request, TournamentStore)
    return (await choosing.of_tour(options.tour, by_tour, store)).tournament_id


async def latest(request: Request, options: EventOptions) -> ReadContext:
    return await read(request, await chosen(request, options))


async def of_event(
    request: Request,
    options: Options,
    channel: Channel,
    basis: Hashable,
    build: Callable[[Players], Output],
    market: MarketState | None = None,
    brief: bool = False,
) -> Response:
    """Built once for each set of options and `basis`, which is all else that it depends on."""
    who = await part(request, PlayerDirectory).at_hand()
    key = basis, market
    found = await document(request, options, who, key, lambda: build(who).priced(market), brief)
    return answer(request, channel, found, MEDIA_TYPES[options.file_format])


async def of_latest(
    request: Request,
    options: EventOptions,
    build: Callable[[Pricer, Players], Output],
    priced: bool = False,
) -> Response:
    """For a reply that depends on the latest write alone."""
    now = await latest(request, options)
    market = now.pricer.market if priced else None
    return await of_event(
        request, options, now.channel, now.inputs.key, partial(build, now.pricer), market
    )


async def of_history(
    request: Request,
    options: Options,
    who: Players,
    build: Callable[[], Output],
    basis: Hashable = None,
) -> Response:
    found = await document(request, options, who, basis, build)
    return Response(found.body, media_type=MEDIA_TYPES[options.file_format])


async def document(
    request: Request,
    options: Options,
    who: Players,
    basis: Hashable,
    build: Callable[[], Output],
    brief: bool = False,
) -> Document:
    key = request.scope["path"], options, who.version, basis
    readers = part(request, ReadExecutors)

    def made() -> Document:
        return Document(build().written(options.file_format, readers.priority.give_way))

    return await readers.document(key, made, brief)
