"""The threads that work for readers. They are few, and no write ever waits for one of them.

Writes and housekeeping have the event loop's own executor, which readers must not crowd.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from app.platform import limits
from app.platform.cache import Cache, MemoryBudget
from app.platform.coalescer import SharedWork
from app.platform.dependencies import provided
from app.platform.documents import Document
from app.platform.priority import WritePriority
from cutline.errors import UnavailableError

Result = TypeVar("Result")

_BUSY = "This server has too many markets to work out just now"


class BoundedExecutor:
    """Call it on the event loop. Work that would wait long is refused, not queued."""

    def __init__(self, name: str, threads: int, most_waiting: int, priority: WritePriority) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._waiting, self._most_waiting, self._priority = 0, most_waiting, priority

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._waiting >= self._most_waiting:
            raise UnavailableError(_BUSY)
        deadline = time.monotonic() + limits.WAITING_SECONDS

        def unless_late() -> Result:
            # A few may wait out one long job, such as compiling; a crowd may not.
            if time.monotonic() > deadline and self._waiting > self._most_waiting // 8:
                raise UnavailableError(_BUSY)
            self._priority.give_way()
            return job()

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, unless_late)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """Waits for the job in hand, which may hold a connection to SQL."""
        self._pool.shutdown(cancel_futures=True)


class ReadExecutors:
    def __init__(self, threads: int, budget: MemoryBudget, priority: WritePriority) -> None:
        self.priority = priority
        self.work = BoundedExecutor("markets", threads, limits.WAITING, priority)
        # Apart, so that neither a brief query nor a tournament's first read waits for markets.
        self.lookups = BoundedExecutor("lookups", 1, limits.WAITING_LOOKUPS, priority)
        self.folds = BoundedExecutor("folds", 1, limits.WAITING_LOOKUPS, priority)
        self._documents: Cache[Document] = budget.cache(lambda each: len(each.body), share=0.3)
        self._shared = SharedWork()

    async def document(
        self, key: Hashable, make: Callable[[], Document], brief: bool = False
    ) -> Document:
        """Made once, however many poll for it."""
        executor = self.lookups if brief else self.work

        def made() -> Document:
            document = self._documents.get(key, make)
            _ = document.etag  # hashing megabytes on the event loop would hold up a score
            return document

        return self._documents.find(key) or await self._shared.once(key, lambda: executor.run(made))

    def close(self) -> None:
        for executor in self.work, self.lookups, self.folds:
            executor.close()


Readers = Annotated[ReadExecutors, provided(ReadExecutors)]
