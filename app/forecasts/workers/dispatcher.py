"""A server's side: handing forecasts to workers, for as long as there are any and they deliver."""

import asyncio
import logging
import time
from contextlib import suppress

from docket import Docket
from docket.execution import Disposition
from redis.exceptions import RedisError

from app.forecasts.channel import Channel
from app.forecasts.workers.jobs import BEAT, forecast
from app.platform import metrics
from app.tournaments.store import TournamentStore

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3.0  # enough for a takeover
_SLOW_PLAYER_SIMS_A_SECOND = 5e6  # well below any core's pace; a large forecast gets that long more
_DISTRUST_SECONDS = 10.0
_REDIS_SECONDS = 1.0  # Docket has no timeout of its own
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.004, 0.25
_FAILURES = (RedisError, OSError)  # TimeoutError is an OSError


class Dispatcher:
    def __init__(self, queue: Docket, ledger: TournamentStore) -> None:
        self._queue, self._ledger = queue, ledger
        self._workers = 0
        self._distrusted_until = 0.0

    async def keep_counting(self) -> None:
        while True:
            try:
                async with asyncio.timeout(_REDIS_SECONDS):
                    self._note(len(await self._queue.task_workers(forecast.__name__)))
            except _FAILURES:
                self._note(0)
            await asyncio.sleep(BEAT.total_seconds())

    async def delegate(self, tournament_id: str, channel: Channel) -> bool:
        """Whether workers brought the channel up to its log. If not, the caller must."""
        wanted, began, pause = channel.log_seq, time.monotonic(), _SHORTEST_PAUSE
        while channel.seq < wanted:
            if not self._workers or time.monotonic() < self._distrusted_until:
                return False
            if await self._overdue(tournament_id, wanted, time.monotonic() - began):
                logger.warning("Workers are late, so this server forecasts for itself a while")
                self._distrusted_until = time.monotonic() + _DISTRUST_SECONDS
                return False
            seen = channel.seq
            # A job that is already running may have read the log too early, so ask again soon.
            pause = _LONGEST_PAUSE if await self._request(tournament_id) else pause
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await channel.covering(seen + 1)
            pause = _SHORTEST_PAUSE if channel.seq > seen else min(2 * pause, _LONGEST_PAUSE)
        return True

    async def _request(self, tournament_id: str) -> bool:
        """Whether a job was added. None is while one with its key waits or runs."""
        try:
            async with asyncio.timeout(_REDIS_SECONDS):
                job = await self._queue.add(forecast, key=tournament_id)(tournament_id)
        except _FAILURES:
            self._note(0)
            return False
        return job.disposition is Disposition.SCHEDULED

    async def _overdue(self, tournament_id: str, seq: int, waited: float) -> bool:
        if waited < PATIENCE_SECONDS:
            return False
        definition = (await self._ledger.inputs(tournament_id, seq)).definition
        work = definition.sims * len(definition.players)
        return waited > PATIENCE_SECONDS + work / _SLOW_PLAYER_SIMS_A_SECOND

    def _note(self, workers: int) -> None:
        if workers != self._workers:
            logger.info("The number of workers changed", extra={"workers": workers})
        self._workers = workers
        metrics.WORKERS.set(workers)
