"""The one place where the parts are built and joined."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from sqlalchemy import Engine

from app.api_key import admin_keys
from app.backup import routes as backup
from app.coalescer import stop
from app.database import open_database
from app.datagolf import routes as datagolf
from app.datagolf.catalogue import Catalogue
from app.feeds import routes as feeds
from app.feeds.intake import Intake
from app.http import problems
from app.http.access import Access
from app.http.gate import Gate
from app.hub.memory import MemoryHub
from app.hub.redis import RedisHub
from app.in_running import routes as in_running
from app.keys import routes as keys
from app.keys.keyring import Keyring
from app.markets import routes as markets
from app.markets.desk import Desk
from app.model_file import load_model
from app.monitoring import routes as monitoring
from app.pools import routes as pools
from app.pools.store import PoolStore
from app.predictions import live
from app.predictions import routes as predictions
from app.predictions.audience import Audience
from app.predictions.board import Board
from app.predictions.forecaster import Forecaster
from app.ratings import routes as ratings
from app.ratings.rater import Rater
from app.scorecards import routes as scorecards
from app.server import health
from app.services import Services
from app.settings import Settings
from app.sql import connected
from app.timeline import routes as timeline
from app.timeline.recorder import Recorder
from app.tournaments import log
from app.tournaments import routes as tournaments
from app.tournaments.ledger import Ledger
from app.web import routes as web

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
    hub = RedisHub(settings.redis_url, namespace) if settings.redis_url else MemoryHub()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        ledger, forecaster = Ledger(engine), Forecaster(model, settings.threads)
        board = Board(ledger, hub, forecaster)
        ledger.on_commit = board.note_write
        desk = Desk(engine, ledger, threads=max(1, settings.threads // 2))
        recorder = Recorder(engine, desk)
        board.on_forecast = recorder.note
        audience = Audience(board, access, settings.subscriber_limit)
        rater = Rater(engine, ledger, model)
        intake = Intake(engine, rater, board.note_feeds)
        app.state.services = Services(
            engine,
            access,
            rater,
            ledger,
            forecaster,
            board,
            audience,
            desk,
            PoolStore(engine),
            recorder,
            intake,
            Catalogue(engine),
        )
        board.start()
        rater.start()
        refreshing = asyncio.create_task(access.keyring.keep_fresh())
        watching = asyncio.create_task(intake.keep_fresh())
        desk.start(forecaster, model)
        async with _workers(settings.redis_url, namespace, ledger, board):
            yield
        await stop(refreshing)
        watching.cancel()
        await rater.close()
        await ledger.close()
        await board.close()
        await recorder.close()
        await hub.close()
        desk.close()
        forecaster.close()
        engine.dispose()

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
    app.add_middleware(Gate, access=access, settings=settings)
    if settings.cors_origins:  # added last, so that it is outermost and refusals get its headers
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
    return app


async def run_worker(settings: Settings, redis_url: str) -> None:
    from app.worker.jobs import job_queue
    from app.worker.process import Simulator

    model, engine = load_model(settings.model), open_database(settings)
    namespace = _namespace(engine)
    hub, ledger = RedisHub(redis_url, namespace), Ledger(engine)
    forecaster, desk = Forecaster(model, settings.threads), Desk(engine, ledger, threads=1)
    recorder = Recorder(engine, desk)
    async with job_queue(redis_url, namespace) as queue:
        simulator = Simulator(queue, ledger, hub, forecaster)
        simulator.on_forecast = recorder.note
        await simulator.run()
    await recorder.close()
    await hub.close()
    desk.close()
    forecaster.close()
    engine.dispose()


@asynccontextmanager
async def _workers(
    redis_url: str | None, namespace: str, ledger: Ledger, board: Board
) -> AsyncIterator[None]:
    """Have the board hand its forecasts to any workers that there are."""
    if redis_url is None:
        yield
        return
    from app.worker.dispatcher import Dispatcher  # only now, since Docket is slow to import
    from app.worker.jobs import job_queue

    async with job_queue(redis_url, namespace) as queue:
        dispatcher = Dispatcher(queue, ledger)
        board.delegate, counting = (
            dispatcher.delegate,
            asyncio.create_task(dispatcher.keep_counting()),
        )
        yield
        await stop(counting)
        await board.close()  # before the queue that it uses


def _namespace(engine: Engine) -> str:
    with connected(engine) as connection:
        return log.identity(connection)
