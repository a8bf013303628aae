"""Tasks that run for as long as the process serves, and their ending."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from cutline.errors import UnavailableError

logger = logging.getLogger(__name__)


async def repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    """Until it is cancelled. No failure ends it."""
    while True:
        try:
            await job()
        except UnavailableError:
            pass  # the board's sweep reports an outage, once
        except Exception:
            logger.exception("%s failed", job.__qualname__)
        await asyncio.sleep(pause_seconds)


@asynccontextmanager
async def running(*loops: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        yield
    finally:
        await stop(*tasks)


async def stop(*tasks: asyncio.Future[Any]) -> None:
    """Cancel them until they end. Before Python 3.12, a call to Redis can swallow one cancel."""
    while alive := [task for task in tasks if task.cancel()]:
        await asyncio.wait(alive, timeout=1)
