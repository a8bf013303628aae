"""A server's side: handing forecasts to workers, for as long as there are any and they deliver."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

from app.forecasts.channel import Channel
from app.forecasts.workers.heartbeats import Heartbeats
from app.forecasts.workers.jobs import BEAT_SECONDS, REDIS_FAILURES, JobQueue
from app.platform import metrics
from app.platform.background import running
from app.tournaments.catalogue import LogId
from app.tournaments.store import TournamentStore

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3.0  # enough for a takeover
_SLOW_PLAYER_SIMS_A_SECOND = 5e6  # well below any core's pace; a large forecast gets that long more
_DISTRUST_SECONDS = 10.0
# How long to wait for a snapshot before asking again. A job that was there already may have read
# the log too early, and so may end without one.
_NEW_JOB_SECONDS, _EARLIER_JOB_SECONDS = 0.25, 0.02


class Dispatcher:
    def __init__(self, queue: JobQueue, store: TournamentStore) -> None:
        self._queue, self._heartbeats, self._store = queue, Heartbeats(queue), store
        self._workers = 0
        self._distrusted_until = 0.0

    def has_workers(self) -> bool:
        return self._workers > 0 and time.monotonic() >= self._distrusted_until

    async def keep_counting(self) -> None:
        while True:
            try:
                self._note(await self._heartbeats.count())
            except REDIS_FAILURES:
                self._note(0)
            await asyncio.sleep(BEAT_SECONDS)

    async def delegate(self, tournament_id: str, channel: Channel) -> bool:
        """Whether workers brought the channel up to its log. If not, the caller must."""
        wanted, began = channel.log_seq, time.monotonic()
        while channel.seq < wanted:
            if not self.has_workers():
                return False
            if await self._overdue(channel.log_id, wanted, time.monotonic() - began):
                logger.warning("Workers are late, so this server forecasts for itself a while")
                self._distrusted_until = time.monotonic() + _DISTRUST_SECONDS
                return False
            seen = channel.seq
            try:
                added = await self._queue.add(tournament_id)
            except REDIS_FAILURES:
                self._note(0)
                return False
            with suppress(TimeoutError):
                async with asyncio.timeout(_NEW_JOB_SECONDS if added else _EARLIER_JOB_SECONDS):
                    await channel.covering(seen + 1)
        return True

    async def _overdue(self, log_id: LogId, seq: int, waited: float) -> bool:
        if waited < PATIENCE_SECONDS:
            return False
        definition = (await self._store.at_least(log_id, seq)).definition
        work = definition.sims * len(definition.players)
        return waited > PATIENCE_SECONDS + work / _SLOW_PLAYER_SIMS_A_SECOND

    def _note(self, workers: int) -> None:
        if workers != self._workers:
            logger.info("The number of workers changed", extra={"workers": workers})
        self._workers = workers
        metrics.WORKERS.set(workers)


@asynccontextmanager
async def dispatching(
    redis_url: str, namespace: str, store: TournamentStore
) -> AsyncIterator[Dispatcher]:
    """A dispatcher that counts workers in the background, so that start-up waits for no Redis."""
    async with aclosing(JobQueue(redis_url, namespace)) as queue:
        dispatcher = Dispatcher(queue, store)
        async with running(dispatcher.keep_counting()):
            yield dispatcher
