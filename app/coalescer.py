"""Turning a burst of requests for the same work into as few runs as cover them all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

logger = logging.getLogger(__name__)


async def stop(*tasks: asyncio.Task[None]) -> None:
    """Cancel them until they end. Before Python 3.12, a call to Redis can swallow one cancel."""
    while running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running, timeout=1)


class Coalescer:
    """Runs `job(key)` once at a time for each key, and again if it was asked for meanwhile."""

    def __init__(self, job: Callable[[str], Awaitable[None]]) -> None:
        self._job = job
        self._wanted: set[str] = set()
        self._running: dict[str, asyncio.Task[None]] = {}

    def request(self, key: str) -> None:
        self._wanted.add(key)
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key))

    async def close(self) -> None:
        self._wanted.clear()
        await stop(*self._running.values())

    async def _run(self, key: str) -> None:
        while key in self._wanted:
            self._wanted.remove(key)
            try:
                await self._job(key)
            except Exception:
                logger.exception("Background work for %s failed", key)
        del self._running[key]
