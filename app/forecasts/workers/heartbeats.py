"""Which workers are alive: a sorted set of their ids, by the time when each is taken for dead."""

import asyncio
import time
from contextlib import suppress
from uuid import uuid4

from app.forecasts.workers.jobs import BEAT_SECONDS, LEASE_SECONDS, REDIS_FAILURES, JobQueue


class Heartbeats:
    def __init__(self, queue: JobQueue) -> None:
        self._redis, self._key = queue.redis, f"{queue.prefix}:workers"

    async def count(self) -> int:
        return await self._redis.zcount(self._key, time.time(), "+inf")

    async def stay_listed(self) -> None:
        """List this process as a worker, until this is cancelled."""
        worker_id = uuid4().hex
        try:
            while True:
                with suppress(*REDIS_FAILURES):
                    await self._beat(worker_id)
                await asyncio.sleep(BEAT_SECONDS)
        finally:
            with suppress(*REDIS_FAILURES):
                await self._redis.zrem(self._key, worker_id)

    async def _beat(self, worker_id: str) -> None:
        now = time.time()
        async with self._redis.pipeline() as commands:
            commands.zremrangebyscore(self._key, "-inf", now)
            commands.zadd(self._key, {worker_id: now + LEASE_SECONDS})
            commands.pexpire(self._key, round(1000 * LEASE_SECONDS))
            await commands.execute()
