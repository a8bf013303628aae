"""A worker's side: read the log, forecast, and leave the snapshot in the hub."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

from docket import Docket, Worker

from app.forecasts.forecaster import AT_ONCE, Forecaster
from app.forecasts.hub.interface import Hub, HubError, Snapshot
from app.forecasts.workers.jobs import BEAT, LEASE, forecast
from app.platform.background import stop
from app.platform.outage import Outage
from app.tournaments.state import Inputs
from app.tournaments.store import TournamentStore
from cutline.errors import UnavailableError

logger = logging.getLogger(__name__)


class Simulator:
    def __init__(
        self, queue: Docket, ledger: TournamentStore, hub: Hub, forecaster: Forecaster
    ) -> None:
        self.on_forecast: Callable[[Inputs, Snapshot], None] = lambda inputs, snapshot: None
        self._queue, self._ledger, self._hub, self._forecaster = queue, ledger, hub, forecaster
        self._redis = Outage("Redis", HubError)
        self._database = Outage("The database", UnavailableError)

    async def run(self) -> None:
        """Until SIGINT or SIGTERM, after which it finishes the jobs that it holds."""
        await self._forecaster.warm_up()  # first, since a worker that is seen is relied on
        self._queue.register(self._job, names=[forecast.__name__])
        worker = Worker(
            self._queue, concurrency=AT_ONCE, redelivery_timeout=LEASE, reconnection_delay=BEAT
        )
        async with worker:
            working = asyncio.create_task(worker.run_forever())
            watching = asyncio.create_task(self._watch_redis())
            for number in (signal.SIGINT, signal.SIGTERM):
                with suppress(NotImplementedError):  # on Windows
                    asyncio.get_running_loop().add_signal_handler(number, working.cancel)
            logger.info("Taking jobs")
            with suppress(asyncio.CancelledError):
                await working
            await stop(watching)
        logger.info("Stopped")

    async def _job(self, tournament_id: str) -> None:
        """Nothing is retried here: a server asks again until it has its snapshot."""
        inputs = None
        with self._database.tolerated():
            inputs = await self._ledger.inputs(tournament_id)
        if inputs is None:
            return
        with self._redis.tolerated():
            if await self._hub.seq(tournament_id) < inputs.seq:
                snapshot = await self._forecaster.snapshot(inputs)
                self.on_forecast(inputs, snapshot)
                await self._hub.publish(tournament_id, snapshot)

    async def _watch_redis(self) -> None:
        while True:
            with self._redis.tolerated():
                await self._hub.ping()
            await asyncio.sleep(LEASE.total_seconds())
