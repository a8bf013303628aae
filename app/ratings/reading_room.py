"""The one thread on which a server reads and rates its history, and who may use it when."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from sqlalchemy import Engine

from app.errors import UnavailableError
from app.history.tables import history_version
from app.tournaments.log import connected

if TYPE_CHECKING:  # it loads polars
    from app.ratings.library import Library

Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")

WAITING = 16  # reads that need work
READERS_SHARE = 0.2  # of one core, once they have had
BURST_SECONDS = 3.0


class ReadingRoom:
    """Its coroutines run on the event loop, and `library` in the jobs given to them."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="ratings")
        self._library: Library | None = None
        self._readers_turn, self._readers = asyncio.Lock(), 0
        self._rested_at = -float("inf")

    async def work(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """For a write. It waits for one read at most."""
        return await asyncio.wrap_future(self._thread.submit(job, *args, **kwargs))

    async def read(self, job: Callable[[], Result]) -> Result:
        """For anyone: one at a time, with rests between them, and refused if many wait."""
        if self._readers >= WAITING:
            raise UnavailableError("This server has too many ratings to work out just now")
        self._readers += 1
        try:
            async with self._readers_turn:
                await asyncio.sleep(max(0, self._rested_at - time.monotonic()))
                return await self.work(self._charged, job)
        finally:
            self._readers -= 1

    def version(self) -> int:
        """It waits for SQL, in any thread."""
        with connected(self._engine) as connection:
            return history_version(connection)

    def library(self) -> "Library":
        """With whatever any process has changed since the last call."""
        from app.history.store import StoredHistory
        from app.ratings.library import Library

        held = self._library.stored if self._library else StoredHistory()
        with connected(self._engine) as connection:
            stored = held.refreshed(connection)
        if self._library is None or stored is not held:
            self._library = Library(stored)
        return self._library

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _charged(self, job: Callable[[], Result]) -> Result:
        began = time.monotonic()
        try:
            return job()
        finally:
            # However long it took to load the history, the next reader waits only a moment.
            cost = min(time.monotonic() - began, BURST_SECONDS / 2) / READERS_SHARE
            self._rested_at = max(self._rested_at, began - BURST_SECONDS / READERS_SHARE) + cost
