"""Tasks that run for as long as the process serves, and their ending."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from cutline.errors import UnavailableError
from cutline.retry import backoff

logger = logging.getLogger(__name__)


async def repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    """Until it is cancelled. No failure ends it."""
    while True:
        try:
            await job()
        except UnavailableError:
            pass  # the forecasts' sweep reports an outage, once
        except Exception:
            logger.exception("%s failed", job.__qualname__)
        await asyncio.sleep(pause_seconds)


def until_done(
    name: str, sleep: Callable[[float], Awaitable[None]] = asyncio.sleep
) -> AsyncRetrying:
    """Call the result with a job, to run it again after each failure, ever more slowly."""

    def report(attempt: RetryCallState) -> None:
        error = attempt.outcome.exception() if attempt.outcome else None
        traceback = error if attempt.attempt_number == 1 else None
        logger.error("%s failed, and will be tried again: %r", name, error, exc_info=traceback)

    return AsyncRetrying(
        sleep, wait=backoff(0.1, 30), retry=retry_if_exception_type(), before_sleep=report
    )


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
