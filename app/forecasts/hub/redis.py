"""The hub that servers share through Redis."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from app.forecasts.hub.interface import Document, HubError, Snapshot
from cutline.errors import CutlineError

_KEEP_SECONDS = 14 * 24 * 3600
_TIMEOUT_SECONDS = 1
_PING_SECONDS = 5

# One script, so that no other server can write between the comparison and the replacement.
_PUBLISH = """
local seq, written_at, ties_in_full, dead_heat, players, seconds, channel, id = unpack(ARGV)
if tonumber(redis.call('HGET', KEYS[1], 'seq') or 0) >= tonumber(seq) then return end
redis.call('HSET', KEYS[1], 'seq', seq, 'written_at', written_at,
           'ties_in_full', ties_in_full, 'dead_heat', dead_heat, 'players', players)
redis.call('EXPIRE', KEYS[1], seconds)
redis.call('PUBLISH', channel, id)
"""


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise HubError(str(error)) from error


class RedisHub:
    def __init__(self, url: str, namespace: str) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=16,
                timeout=_TIMEOUT_SECONDS,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                health_check_interval=_PING_SECONDS,
                retry=Retry(NoBackoff(), 1),  # for a connection that a restart of Redis has cut
            )
        except ValueError:
            raise CutlineError("CUTLINE_REDIS_URL must be redis://:PASSWORD@HOST:PORT/N") from None
        self._redis: Any = Redis.from_pool(pool)
        self._publish = self._redis.register_script(_PUBLISH)
        self._prefix = f"cutline:{namespace}"
        self._channel = f"{self._prefix}:updates"

    async def publish(self, tournament_id: str, snapshot: Snapshot) -> None:
        documents = (snapshot.ties_in_full.body, snapshot.dead_heat.body, snapshot.players.body)
        fields = (snapshot.seq, snapshot.written_at, *documents)
        with _reaching():
            await self._publish(
                [self._key(tournament_id)], [*fields, _KEEP_SECONDS, self._channel, tournament_id]
            )

    async def seq(self, tournament_id: str) -> int:
        with _reaching():
            return int(await self._redis.hget(self._key(tournament_id), "seq") or 0)

    async def latest(self, tournament_id: str) -> Snapshot | None:
        with _reaching():
            seq, written_at, *bodies = await self._redis.hmget(
                self._key(tournament_id),
                ["seq", "written_at", "ties_in_full", "dead_heat", "players"],
            )
        return Snapshot(int(seq), float(written_at), *map(Document, bodies)) if seq else None

    async def discard(self, tournament_id: str) -> None:
        with _reaching():
            await self._redis.delete(self._key(tournament_id))

    async def announcements(self) -> AsyncGenerator[str, None]:
        with _reaching():
            async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(self._channel)
                while True:
                    if message := await subscription.get_message(timeout=_PING_SECONDS):
                        yield message["data"].decode()

    async def ping(self) -> None:
        with _reaching():
            await self._redis.ping()

    async def close(self) -> None:
        await self._redis.aclose()

    def _key(self, tournament_id: str) -> str:
        return f"{self._prefix}:tournament:{tournament_id}"
