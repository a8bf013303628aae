"""The hub that servers share through Redis."""

from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from app.forecasts.hub.interface import HubError
from cutline.errors import CutlineError
from cutline.prices.snapshot import Snapshot

_KEEP_SECONDS = 14 * 24 * 3600
_TIMEOUT_SECONDS = 1
_PING_SECONDS = 5

_SNAPSHOT = TypeAdapter(Snapshot)
# Raise it when a snapshot's shape or prices change, so that an earlier release's are not served.
_FORMAT = "3"
_SEQ, _BODY = f"seq:{_FORMAT}", f"snapshot:{_FORMAT}"

# One script, so that no other server can write between the comparison and the replacement.
_PUBLISH = f"""
local seq, body, seconds, channel, id = unpack(ARGV)
if tonumber(redis.call('HGET', KEYS[1], '{_SEQ}') or 0) >= tonumber(seq) then return end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], '{_SEQ}', seq, '{_BODY}', body)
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
        fields = snapshot.seq, _SNAPSHOT.dump_json(snapshot)
        with _reaching():
            await self._publish(
                [self._key(tournament_id)], [*fields, _KEEP_SECONDS, self._channel, tournament_id]
            )

    async def seq(self, tournament_id: str) -> int:
        with _reaching():
            return int(await self._redis.hget(self._key(tournament_id), _SEQ) or 0)

    async def latest(self, tournament_id: str) -> Snapshot | None:
        with _reaching():
            body = await self._redis.hget(self._key(tournament_id), _BODY)
        return _SNAPSHOT.validate_json(body) if body else None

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
