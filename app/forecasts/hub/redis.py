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
from app.forecasts.published import Published
from app.tournaments.catalogue import LogId
from cutline.errors import CutlineError
from cutline.prices.snapshot import Snapshot

_KEEP_SECONDS = 14 * 24 * 3600
_RETIRED_SECONDS = 600  # longer than any forecast takes
_TIMEOUT_SECONDS = 1
_PING_SECONDS = 5

_SNAPSHOT = TypeAdapter(Snapshot)
_TIMES = TypeAdapter(tuple[float, float | None])
# Raise it when a snapshot's shape or prices change, so that an earlier release's are not served.
_FORMAT = "6"
_SEQ, _BODY = f"seq:{_FORMAT}", f"snapshot:{_FORMAT}"

# One script, so that no other server can write between the comparison and the replacement.
_PUBLISH = f"""
local generation, seq, body, times, seconds, channel, id = unpack(ARGV)
local held = redis.call('HMGET', KEYS[1], 'generation', '{_SEQ}')
if redis.call('EXISTS', KEYS[2]) == 1 or tonumber(held[1] or 0) > tonumber(generation) then
    return
end
if held[1] == generation and tonumber(held[2] or 0) >= tonumber(seq) then return end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'generation', generation, 'times', times)
redis.call('HSET', KEYS[1], '{_SEQ}', seq, '{_BODY}', body)
redis.call('EXPIRE', KEYS[1], seconds)
redis.call('PUBLISH', channel, id)
"""
_RETIRE = """
local generation, seconds = unpack(ARGV)
redis.call('SET', KEYS[2], 1, 'EX', seconds)
if tonumber(redis.call('HGET', KEYS[1], 'generation') or 0) <= tonumber(generation) then
    redis.call('DEL', KEYS[1])
end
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
        self._retire = self._redis.register_script(_RETIRE)
        self._prefix = f"cutline:{namespace}"
        self._channel = f"{self._prefix}:updates"

    async def publish(self, published: Published) -> None:
        snapshot, log_id = published.snapshot, published.log_id
        times = _TIMES.dump_json((published.news_at, published.stale_at))
        fields = log_id.generation, snapshot.seq, _SNAPSHOT.dump_json(snapshot), times
        with _reaching():
            await self._publish(
                self._keys(log_id), [*fields, _KEEP_SECONDS, self._channel, log_id.tournament_id]
            )

    async def seq(self, log_id: LogId) -> int:
        with _reaching():
            held = await self._redis.hmget(self._key(log_id.tournament_id), "generation", _SEQ)
        generation, seq = (int(each or 0) for each in held)
        return seq if generation == log_id.generation else 0

    async def latest(self, tournament_id: str) -> Published | None:
        with _reaching():
            held = await self._redis.hmget(self._key(tournament_id), _BODY, "generation", "times")
        if not all(held):
            return None
        body, generation, times = held
        return Published(
            _SNAPSHOT.validate_json(body), int(generation), *_TIMES.validate_json(times)
        )

    async def discard(self, tournament_id: str) -> None:
        with _reaching():
            await self._redis.delete(self._key(tournament_id))

    async def retire(self, log_id: LogId) -> None:
        with _reaching():
            await self._retire(self._keys(log_id), [log_id.generation, _RETIRED_SECONDS])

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

    def _keys(self, log_id: LogId) -> list[str]:
        """Of its snapshot, and of the mark that it is retired."""
        return [self._key(log_id.tournament_id), f"{self._prefix}:deleted:{log_id.generation}"]

    def _key(self, tournament_id: str) -> str:
        return f"{self._prefix}:tournament:{tournament_id}"
