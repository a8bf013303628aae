"""The queue of jobs that servers and workers share.

A job is JSON, and no result is stored, so nothing that is read from Redis is ever unpickled.
Taskiq's Redis result backend and schedule sources do pickle by default: add neither.

A server takes a tournament's lease as it adds a job, and the worker renews it until the job ends.
So a tournament has one job at a time, and if that job's worker dies the server can add another.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress
from typing import cast
from uuid import uuid4

from redis.asyncio import Redis
from redis.asyncio.lock import Lock
from redis.exceptions import RedisError
from taskiq.exceptions import SendTaskError
from taskiq.kicker import AsyncKicker
from taskiq.receiver import Receiver
from taskiq.serializers import JSONSerializer
from taskiq_redis import ListQueueBroker

from app.platform.background import running

BEAT_SECONDS = 0.5
LEASE_SECONDS = 3 * BEAT_SECONDS  # a worker that is silent for this long is taken for dead
REDIS_FAILURES = (RedisError, OSError, SendTaskError)
_TIMEOUT_SECONDS = 1.0
_TASK = "forecast"


class JobQueue:
    """It connects only when it is used, so Redis need not be up."""

    def __init__(self, redis_url: str, namespace: str) -> None:
        self.prefix = f"cutline:{namespace}:jobs"
        self._broker = _Broker(redis_url, f"{self.prefix}:queue")
        self.redis = self._broker.redis

    async def add(self, tournament_id: str) -> bool:
        """Whether a job was added. None is while the tournament has one that waits or runs."""
        token = uuid4().hex
        if not await self._lease(tournament_id).acquire(blocking=False, token=token):
            return False
        await AsyncKicker[[str, str], None](_TASK, self._broker, {}).kiq(tournament_id, token)
        return True

    async def work(self, job: Callable[[str], Awaitable[None]], at_once: int) -> None:
        """Call `job` with each job's tournament. Taskiq logs and drops a bad or failing one."""

        async def leased_job(tournament_id: str, token: str) -> None:
            lease = self._lease(tournament_id)
            lease.local.token = token.encode()  # take it over from the server
            try:
                await lease.reacquire()
            except REDIS_FAILURES:
                return  # it ran out in the queue, or Redis is down; the server asks again
            try:
                async with running(_keep_renewing(lease)):
                    await job(tournament_id)
            finally:
                with suppress(*REDIS_FAILURES):
                    await lease.release()

        self._broker.register_task(leased_job, _TASK)
        await Receiver(self._broker, max_async_tasks=at_once).listen(self._broker.stopping)

    def stop_working(self) -> None:
        """`work` takes no more jobs, and returns when those that it holds are done."""
        self._broker.stopping.set()

    async def aclose(self) -> None:
        await self._broker.shutdown()

    def _lease(self, tournament_id: str) -> Lock:
        name = f"{self.prefix}:lease:{tournament_id}"
        return Lock(self.redis, name, timeout=LEASE_SECONDS, thread_local=False)


async def _keep_renewing(lease: Lock) -> None:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        with suppress(*REDIS_FAILURES):  # without its lease, a job is at worst done twice
            await lease.reacquire()


class _Broker(ListQueueBroker):
    def __init__(self, redis_url: str, key: str) -> None:
        super().__init__(
            redis_url,
            queue_name=key,
            max_connection_pool_size=16,
            timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
        )
        self.with_serializer(JSONSerializer())  # the default, but too important to leave to one
        self.redis = Redis(connection_pool=self.connection_pool)
        self.stopping = asyncio.Event()

    async def listen(self) -> AsyncGenerator[bytes, None]:
        """Taskiq's own ends at the first error from Redis, or when an idle socket times out."""
        while not self.stopping.is_set():
            try:
                popped = await self.redis.brpop(self.queue_name, BEAT_SECONDS)
            except REDIS_FAILURES:
                await asyncio.sleep(BEAT_SECONDS)
                continue
            if popped:
                yield cast(bytes, popped[1])
