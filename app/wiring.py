"""The one place where the parts are built and joined."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from sqlalchemy import Engine

from app.auth import routes as keys
from app.auth.access import Access
from app.auth.keyring import Keyring
from app.auth.middleware import AccessMiddleware
from app.backup import routes as backup
from app.forecasts import gauges, health, subscriptions
from app.forecasts import routes as predictions
from app.forecasts.books.store import BookStore
from app.forecasts.cache import ForecastCache
from app.forecasts.channels import Channels
from app.forecasts.deletion import routes as deletion
from app.forecasts.early import EarlyForecasts
from app.forecasts.forecaster import Forecaster
from app.forecasts.hub.interface import Hub
from app.forecasts.hub.memory import MemoryHub
from app.forecasts.live import LiveForecasts
from app.forecasts.moments import Moments
from app.forecasts.replicator import Replicator
from app.forecasts.subscribers import Subscribers
from app.history.ratings import routes as rating_routes
from app.history.ratings.rerating import Rerater
from app.history.ratings.service import RatingsService
from app.ingest.feeds import routes as feeds
from app.ingest.feeds.receiver import FeedReceiver
from app.ingest.feeds.shots import routes as shot_details
from app.platform import problems
from app.platform.api_key import admin_keys
from app.platform.background import running
from app.platform.cache import MemoryBudget
from app.platform.database import close_database, open_database
from app.platform.executors import ReadExecutors
from app.platform.priority import WritePriority
from app.platform.queries import check_query
from app.platform.server import Server
from app.platform.settings import Settings
from app.platform.sql import connected
from app.platform.writability import Writability
from app.reads.adjustments import routes as adjustments
from app.reads.books import routes as books
from app.reads.books import value
from app.reads.datagolf import routers as datagolf
from app.reads.datagolf.current import CurrentEvents
from app.reads.datagolf.players import PlayerDirectory
from app.reads.markets import routes as markets
from app.reads.pools import parts as pools
from app.reads.pools.history import PoolHistories
from app.reads.pools.service import PoolService
from app.reads.scorecards import routes as scorecards
from app.reads.settlement import routes as settlement
from app.reads.settlement.histories import Histories
from app.reads.shots import routes as shots
from app.reads.timeline import routes as timeline
from app.reads.timeline.archive import routes as archive
from app.reads.timeline.archive.builder import ArchiveBuilder
from app.reads.timeline.recorder import Recorder
from app.research.in_running import routes as in_running
from app.tournaments import log
from app.tournaments import routes as tournaments
from app.tournaments.store import TournamentStore
from app.tournaments.writer import TournamentWriter
from app.web import embed, openapi, pool_preview, tournament_preview
from app.web import routes as web
from app.web.framing import NoFramingMiddleware
from app.web.images import routes as images
from cutline.model_file import load_model
from sim_core.model import Model

ROUTERS = (
    predictions.polls,  # routes are tried in order, so the two busiest come first
    tournaments.webhook,
    predictions.router,
    tournaments.writes,
    tournaments.reads,
    *datagolf.ROUTERS,
    shot_details.router,  # before the route for any provider
    feeds.router,
    subscriptions.router,
    markets.router,
    markets.questions,
    *(books.router, books.writes, value.router),
    *pools.ROUTERS,
    rating_routes.router,
    scorecards.router,
    settlement.router,
    adjustments.router,
    shots.router,
    timeline.router,
    archive.router,
    in_running.router,
    keys.router,
    keys.writes,
    backup.router,
    deletion.router,
    health.router,
    gauges.router,
    openapi.router,
    *(pool_preview.router, tournament_preview.router, embed.router, images.router),
    web.router,
)


@dataclass(frozen=True)
class _Shared:
    """What servers and workers both have."""

    model: Model
    engine: Engine
    namespace: str  # of this database's keys in Redis
    budget: MemoryBudget
    readers: ReadExecutors
    store: TournamentStore
    hub: Hub
    forecaster: Forecaster
    recorder: Recorder

    async def close(self) -> None:
        """Each closes before any that it uses."""
        await self.recorder.close()
        await self.hub.close()
        self.readers.close()
        self.forecaster.close()
        close_database(self.engine)


def _shared(settings: Settings, reader_threads: int) -> _Shared:
    model, engine = load_model(settings.model), open_database(settings)
    with connected(engine) as connection:
        namespace = log.identity(connection)
    budget = MemoryBudget(settings.cache_mb * 2**20)
    readers = ReadExecutors(reader_threads, budget, WritePriority())
    store = TournamentStore(engine, budget, readers)
    hub = _hub(settings.redis_url, namespace, budget)
    forecaster, recorder = (
        Forecaster(settings.threads),
        Recorder(engine, store, readers, budget),
    )
    return _Shared(model, engine, namespace, budget, readers, store, hub, forecaster, recorder)


def create_server(settings: Settings, host: str, port: int) -> Server:
    """Migrates the database. A bad setting raises here, before anything is served."""
    first_keys, channels = admin_keys(settings), Channels()
    shared = _shared(settings, reader_threads=max(1, settings.threads // 2))
    access = Access(settings, Keyring(shared.engine, first_keys))

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, object]]:
        async with _running_parts(settings, shared, access, channels) as parts:
            yield {"parts": {type(part): part for part in parts}}  # for `dependencies.part`

    app = FastAPIOffline(
        title="Cutline",
        summary="Live golf predictions from hole-by-hole scores",
        version=version("cutline"),
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would export query keys
        exception_handlers=problems.HANDLERS,
    )
    app.router.routes = [r for r in app.routes if getattr(r, "path", None) != app.openapi_url]
    for router in ROUTERS:
        app.include_router(
            router, responses=problems.RESPONSES, dependencies=[Depends(check_query)]
        )
    app.add_middleware(
        AccessMiddleware, access=access, priority=shared.readers.priority, settings=settings
    )
    app.add_middleware(NoFramingMiddleware)
    if settings.cors_origins:  # added last, so that it is outermost and refusals get its headers
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
    return Server(app, host, port, partial(channels.drain, settings.drain_seconds))


@asynccontextmanager
async def _running_parts(
    settings: Settings, shared: _Shared, access: Access, channels: Channels
) -> AsyncIterator[list[object]]:
    """All that routes can ask for."""
    engine, budget, store, forecaster = (
        shared.engine,
        shared.budget,
        shared.store,
        shared.forecaster,
    )
    priority, writability = shared.readers.priority, Writability(engine)
    async with AsyncExitStack() as stack:  # it closes from the bottom up, so writes end first
        stack.push_async_callback(shared.close)
        delegate, has_workers = None, lambda: False
        if settings.redis_url:
            from app.forecasts.workers.dispatcher import dispatching  # it is slow to import

            dispatcher = await stack.enter_async_context(
                dispatching(settings.redis_url, shared.namespace, store)
            )
            delegate, has_workers = dispatcher.delegate, dispatcher.has_workers
        replicator = Replicator(shared.hub, channels)
        cache = ForecastCache(budget, shared.readers, settings.threads)
        live = LiveForecasts(
            store, channels, replicator, forecaster, cache, priority, delegate, shared.recorder.note
        )
        ratings = RatingsService(engine, store, shared.model, budget, priority)
        early = EarlyForecasts(store, channels, forecaster, has_workers)
        writer = TournamentWriter(engine, store, ratings, priority, live.note_write, early.begin)
        receiver = FeedReceiver(engine, writer, on_deadlines=channels.note_feeds)
        players = PlayerDirectory(events := CurrentEvents(engine), ratings)
        builder = ArchiveBuilder(engine, ratings, shared.recorder, shared.readers)
        for closing in replicator, live, writer, ratings, players, builder:
            stack.push_async_callback(closing.close)
        pool_parts = await stack.enter_async_context(
            pools.running_pools(
                PoolService(engine, store, live, cache, shared.readers, budget),
                PoolHistories(
                    store,
                    shared.recorder.reader,
                    shared.recorder.hindsights.put_right,
                    shared.readers,
                    budget,
                ),
                shared.readers,
                budget,
            )
        )

        async def warm_up() -> None:
            await forecaster.warm_up()
            await live.open_recent()
            await cache.warm_up(shared.model)

        async with running(
            warm_up(),
            live.keep_sweeping(),
            channels.keep_hearts_beating(),
            replicator.keep_listening(),
            replicator.keep_pinging(),
            access.keyring.keep_fresh(),
            receiver.keep_fresh(),
            ratings.keep_archiving(),
            Rerater(engine, writer, ratings).follow(),
            builder.follow(),
            writability.keep_probing(),
        ):
            yield [
                *(engine, shared.readers, access, access.keyring, store, writer, ratings),
                *(live, replicator, cache, shared.recorder, receiver, writability, builder),
                *pool_parts,
                Subscribers(live, access.keyring, budget, settings.subscriber_limit),
                Moments(engine, store, cache, budget, shared.readers),
                Histories(engine, budget, shared.readers),
                health.Readiness(live, replicator, forecaster, cache, store, writability),
                *(BookStore(engine, budget), settings),
                *(events, players),
            ]


async def run_worker(settings: Settings, redis_url: str) -> None:
    from app.forecasts.workers.process import ForecastWorker

    shared = _shared(settings, reader_threads=1)
    parts = shared.store, shared.hub, shared.forecaster
    try:
        await ForecastWorker(redis_url, shared.namespace, *parts, shared.recorder.note).run()
    finally:
        await shared.close()


def _hub(redis_url: str | None, namespace: str, budget: MemoryBudget) -> Hub:
    if redis_url is None:
        return MemoryHub(budget)
    from app.forecasts.hub.redis import RedisHub  # only now, to spare an embedded server its memory

    return RedisHub(redis_url, namespace)
