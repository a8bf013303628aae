"""Turning a burst of requests for the same work into as few runs as cover them all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Generic, TypeVar

from app.platform.background import stop

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class Coalescer(Generic[Key]):
    """Runs `job(key)` once at a time for each key, and again if it was asked for meanwhile."""

    def __init__(self, job: Callable[[Key], Awaitable[None]]) -> None:
        self._job = job
        self._wanted: set[Key] = set()
        self._running: dict[Key, asyncio.Task[None]] = {}

    def request(self, key: Key) -> None:
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key))

    async def close(self) -> None:
        self._wanted.clear()
        await stop(*self._running.values())

    async def _run(self, key: Key) -> None:
        while key in self._wanted:
            self._wanted.remove(key)
            try:
                await self._job(key)
            except Exception:
                logger.exception("Background work for %s failed", key)
        del self._running[key]


class SharedWork:
    """Those who ask for the same thing at the same time share one result."""

    def __init__(self) -> None:
        self._under_way: dict[Hashable, asyncio.Future[Any]] = {}

    async def once(self, key: Hashable, start: Callable[[], Awaitable[Result]]) -> Result:
        if key not in self._under_way:
            self._under_way[key] = asyncio.ensure_future(start())
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        result: Result = await asyncio.shield(self._under_way[key])
        return result

    async def close(self) -> None:
        await stop(*self._under_way.values())
