"""The one place where the parts are built and joined."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from sqlalchemy import Engine

from app.auth.access import Access
from app.auth.api_key import admin_keys
from app.auth.keys import routes as keys
from app.auth.keys.keyring import Keyring
from app.auth.middleware import AccessMiddleware
from app.forecasts import gauges as monitoring
from app.forecasts import health
from app.forecasts import routes as predictions
from app.forecasts import subscriptions as live
from app.forecasts.cache import ForecastCache
from app.forecasts.forecaster import Forecaster
from app.forecasts.hub.interface import Hub
from app.forecasts.hub.memory import MemoryHub
from app.forecasts.live import LiveForecasts
from app.forecasts.subscribers import Subscribers
from app.history.ratings import routes as ratings
from app.history.ratings.service import RatingsService
from app.ingest.feeds import routes as feeds
from app.ingest.feeds.receiver import FeedReceiver
from app.platform import problems
from app.platform.background import running
from app.platform.database import open_database
from app.platform.settings import Settings
from app.platform.sql import connected
from app.reads.datagolf import routes as datagolf
from app.reads.datagolf.current import Catalogue
from app.reads.markets import routes as markets
from app.reads.pools import routes as pools
from app.reads.pools.store import PoolStore
from app.reads.scorecards import routes as scorecards
from app.reads.timeline import routes as timeline
from app.reads.timeline.recorder import Recorder
from app.research.in_running import routes as in_running
from app.services import Services
from app.tournaments import log
from app.tournaments import routes as tournaments
from app.tournaments.backup import routes as backup
from app.tournaments.store import TournamentStore
from app.web import routes as web
from cutline.model_file import load_model
from sim_core.model import Model

ROUTERS = (
    predictions.polls,  # routes are tried in order, so the two busiest come first
    tournaments.webhook,
    predictions.router,
    tournaments.writes,
    tournaments.reads,
    datagolf.router,
    feeds.router,
    live.router,
    markets.router,
    markets.questions,
    pools.router,
    pools.writes,
    ratings.router,
    scorecards.router,
    timeline.router,
    in_running.router,
    keys.router,
    keys.writes,
    backup.router,
    health.router,
    monitoring.router,
    web.router,
)


def create_app(settings: Settings) -> FastAPI:
    """Migrates the database. A bad setting raises here, before anything is served."""
    first_keys, model = admin_keys(settings), load_model(settings.model)
    engine = open_database(settings)
    access = Access(settings, Keyring(engine, first_keys))
    namespace = _namespace(engine)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with _services(settings, model, engine, namespace, access) as app.state.services:
            yield

    app = FastAPIOffline(
        title="Cutline",
        summary="Live golf predictions from hole-by-hole scores",
        version=version("cutline"),
        redoc_url=None,
        lifespan=lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would export query keys
        exception_handlers=problems.HANDLERS,
    )
    for router in ROUTERS:
        app.include_router(router, responses=problems.RESPONSES)
    app.add_middleware(AccessMiddleware, access=access, settings=settings)
    if settings.cors_origins:  # added last, so that it is outermost and refusals get its headers
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
    return app


@asynccontextmanager
async def _services(
    settings: Settings, model: Model, engine: Engine, namespace: str, access: Access
) -> AsyncIterator[Services]:
    """A server's parts, running."""
    redis_url = settings.redis_url
    hub = _hub(redis_url, namespace)
    ledger, forecaster = TournamentStore(engine), Forecaster(model, settings.threads)
    board = LiveForecasts(ledger, hub, forecaster)
    desk = ForecastCache(engine, ledger, threads=max(1, settings.threads // 2))
    recorder = Recorder(engine, desk)
    rater = RatingsService(engine, ledger, model)
    intake = FeedReceiver(engine, rater, board.note_feeds)
    ledger.on_commit = board.note_write
    board.on_forecast = recorder.note

    async with AsyncExitStack() as stack:  # it closes from the bottom up, so writes end first
        await stack.enter_async_context(_closing(recorder, hub, desk, forecaster, engine))
        if redis_url:
            await stack.enter_async_context(_workers(redis_url, namespace, ledger, board))
        stack.push_async_callback(board.close)
        stack.push_async_callback(ledger.close)
        stack.push_async_callback(rater.close)
        board.start()
        desk.start(forecaster, model)
        async with running(
            access.keyring.keep_fresh(), intake.keep_fresh(), rater.keep_archiving()
        ):
            yield Services(
                engine=engine,
                access=access,
                rater=rater,
                ledger=ledger,
                forecaster=forecaster,
                board=board,
                audience=Subscribers(board, access, settings.subscriber_limit),
                desk=desk,
                pools=PoolStore(engine),
                recorder=recorder,
                intake=intake,
                catalogue=Catalogue(engine),
            )


async def run_worker(settings: Settings, redis_url: str) -> None:
    from app.forecasts.workers.jobs import job_queue
    from app.forecasts.workers.process import Simulator

    model, engine = load_model(settings.model), open_database(settings)
    namespace = _namespace(engine)
    hub, ledger = _hub(redis_url, namespace), TournamentStore(engine)
    forecaster, desk = Forecaster(model, settings.threads), ForecastCache(engine, ledger, threads=1)
    recorder = Recorder(engine, desk)
    async with (
        _closing(recorder, hub, desk, forecaster, engine),
        job_queue(redis_url, namespace) as queue,
    ):
        simulator = Simulator(queue, ledger, hub, forecaster)
        simulator.on_forecast = recorder.note
        await simulator.run()


@asynccontextmanager
async def _closing(
    recorder: Recorder, hub: Hub, desk: ForecastCache, forecaster: Forecaster, engine: Engine
) -> AsyncIterator[None]:
    """The parts that servers and workers both have. Each closes before any that it uses."""
    try:
        yield
    finally:
        await recorder.close()
        await hub.close()
        desk.close()
        forecaster.close()
        engine.dispose()


@asynccontextmanager
async def _workers(
    redis_url: str, namespace: str, ledger: TournamentStore, board: LiveForecasts
) -> AsyncIterator[None]:
    """Have the board hand its forecasts to any workers that there are."""
    from app.forecasts.workers.dispatcher import (
        Dispatcher,  # only now, since Docket is slow to import
    )
    from app.forecasts.workers.jobs import job_queue

    async with job_queue(redis_url, namespace) as queue:
        dispatcher = Dispatcher(queue, ledger)
        board.delegate = dispatcher.delegate
        async with running(dispatcher.keep_counting()):
            yield


def _hub(redis_url: str | None, namespace: str) -> Hub:
    if redis_url is None:
        return MemoryHub()
    from app.forecasts.hub.redis import (
        RedisHub,  # only now, to spare an embedded server its time and memory
    )

    return RedisHub(redis_url, namespace)


def _namespace(engine: Engine) -> str:
    """Of this database's keys in Redis."""
    with connected(engine) as connection:
        return log.identity(connection)
