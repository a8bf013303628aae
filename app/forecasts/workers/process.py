"""A worker's side: read the log, forecast, and leave the snapshot in the hub."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import aclosing, suppress

from app.forecasts.forecaster import AT_ONCE, Forecaster
from app.forecasts.hub.interface import Hub, HubError
from app.forecasts.workers.heartbeats import Heartbeats
from app.forecasts.workers.jobs import LEASE_SECONDS, JobQueue
from app.platform.background import running
from app.platform.outage import Outage
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError, UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.snapshot import Snapshot

logger = logging.getLogger(__name__)


class ForecastWorker:
    def __init__(
        self,
        redis_url: str,
        namespace: str,
        store: TournamentStore,
        hub: Hub,
        forecaster: Forecaster,
        on_forecast: Callable[[Inputs, Snapshot], None],
    ) -> None:
        self._queue = JobQueue(redis_url, namespace)
        self._store, self._hub, self._forecaster = store, hub, forecaster
        self._on_forecast = on_forecast
        self._redis = Outage("Redis", HubError)
        self._database = Outage("The database", UnavailableError)

    async def run(self) -> None:
        """Until SIGINT or SIGTERM, after which it finishes the jobs that it holds."""
        await self._forecaster.warm_up()  # first, since a worker that is seen is relied on
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(number, self._queue.stop_working)
        async with (
            aclosing(self._queue),
            running(Heartbeats(self._queue).stay_listed(), self._watch_redis()),
        ):
            logger.info("Taking jobs")
            await self._queue.work(self._job, AT_ONCE)
        logger.info("Stopped")

    async def _job(self, tournament_id: str) -> None:
        """Nothing is retried here: a server asks again until it has its snapshot."""
        inputs = None
        with self._database.tolerated(), suppress(NotFoundError):  # it may have been deleted
            inputs = await self._store.latest(tournament_id)
        if inputs is None:
            return
        with self._redis.tolerated():
            if await self._hub.seq(LogId.of(inputs)) < inputs.seq:
                published, _ = await self._forecaster.forecast(inputs)
                self._on_forecast(inputs, published.snapshot)
                await self._hub.publish(published)

    async def _watch_redis(self) -> None:
        """The queue bears an outage in silence, so this is what logs one."""
        while True:
            with self._redis.tolerated():
                await self._hub.ping()
            await asyncio.sleep(LEASE_SECONDS)
