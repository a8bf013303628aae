"""The one place where the parts are built and joined."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from sqlalchemy import Engine

from app.database import open_database
from app.http import problems
from app.http.access import Access
from app.hub.interface import Hub
from app.hub.memory import MemoryHub
from app.hub.redis import RedisHub
from app.in_running import routes as in_running
from app.markets import routes as markets
from app.markets.desk import Desk
from app.model_file import load_model
from app.pools import routes as pools
from app.pools.store import PoolStore
from app.predictions import live
from app.predictions import routes as predictions
from app.predictions.board import Board
from app.predictions.forecaster import Forecaster
from app.scorecards import routes as scorecards
from app.server import health
from app.services import Services
from app.settings import Settings
from app.timeline import routes as timeline
from app.timeline.recorder import Recorder
from app.tournaments import log
from app.tournaments import routes as tournaments
from app.tournaments.ledger import Ledger
from app.tournaments.priors import PriorSource

ROUTERS = (
    predictions.router,
    tournaments.webhook,
    tournaments.writes,
    tournaments.reads,
    live.router,
    markets.router,
    markets.questions,
    pools.router,
    pools.writes,
    scorecards.router,
    timeline.router,
    in_running.router,
    health.router,
)


def create_app(settings: Settings) -> FastAPI:
    """Migrates the database. A bad setting raises here, before anything is served."""
    access, model = Access(settings), load_model(settings.model)
    engine = open_database(settings)
    hub = _hub(settings, engine)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        ledger, forecaster = Ledger(engine), Forecaster(model, settings.threads)
        board = Board(ledger, hub, forecaster)
        ledger.on_commit = board.note_write
        desk = Desk(engine, ledger, threads=max(1, settings.threads // 2))
        recorder = Recorder(engine, desk)
        board.on_forecast = recorder.note
        app.state.services = Services(
            access, PriorSource(model), ledger, forecaster, board, desk, PoolStore(engine), recorder
        )
        board.start()
        desk.start(forecaster, model)
        yield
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
        exception_handlers=problems.HANDLERS,
    )
    for router in ROUTERS:
        app.include_router(router, responses=problems.RESPONSES)
    return app


def _hub(settings: Settings, engine: Engine) -> Hub:
    if settings.redis_url is None:
        return MemoryHub()
    with log.connected(engine) as connection:
        return RedisHub(settings.redis_url, namespace=log.identity(connection))
