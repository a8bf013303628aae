from dataclasses import dataclass, field
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.forecasts.cache import ForecastCache
from app.forecasts.forecaster import Forecaster
from app.forecasts.live import LiveForecasts
from app.forecasts.replicator import Replicator
from app.platform.coalescer import SharedWork
from app.platform.dependencies import provided
from app.platform.writability import Writability
from app.tournaments.store import TournamentStore
from cutline.errors import UnavailableError

router = APIRouter(tags=["health"])


class Health(BaseModel):
    status: Literal["ok", "degraded"] = Field(
        description="`degraded`: working without its Redis, or trying a failed forecast again."
    )


@dataclass(frozen=True)
class Readiness:
    live: LiveForecasts
    replicator: Replicator
    forecaster: Forecaster
    cache: ForecastCache
    store: TournamentStore
    writability: Writability
    _probes: SharedWork = field(default_factory=SharedWork)  # since anyone may send any number

    async def check(self) -> Health:
        channels = self.live.channels
        if channels.draining:
            raise UnavailableError("This server is shutting down")
        if not (self.forecaster.ready and self.cache.ready):
            raise UnavailableError("The kernels are not compiled yet")
        await self._probes.once("database", lambda: self.store.heads([]))
        if fault := self.writability.fault:
            raise UnavailableError(fault)
        failing = any(channel.failing for channel in channels.open.values())
        return Health(status="degraded" if failing or self.replicator.outage.ongoing else "ok")


@router.get("/healthz")
async def healthz() -> Health:
    """The process lives."""
    return Health(status="ok")


@router.get("/readyz")
async def readyz(readiness: Annotated[Readiness, provided(Readiness)]) -> Health:
    """It can forecast: the kernels are compiled and the database answers and takes writes."""
    return await readiness.check()
