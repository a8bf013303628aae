"""Where the work of a read is done: a few threads that the live forecast never waits for."""

import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

from app.forecasts import limits
from app.forecasts.hub.interface import Document
from app.platform.coalescer import SharedWork
from cutline.errors import UnavailableError

Result = TypeVar("Result")

_DOCUMENT_BYTES = 64 * 2**20
_OVERHEAD_BYTES = 2**10  # of keeping a document, however small
_BUSY = "This server has too many markets to work out just now"


class Memo(Generic[Result]):
    """The results last used, up to a total size. Any thread may use it."""

    def __init__(self, most: int, size: Callable[[Result], int] | None = None) -> None:
        self._kept: LRUCache[Hashable, Result] = LRUCache(most, size)
        self._lock = threading.Lock()

    def find(self, key: Hashable) -> Result | None:
        with self._lock:
            return self._kept.get(key)

    def keep(self, key: Hashable, result: Result) -> Result:
        with self._lock, suppress(ValueError):  # it is larger than the whole memo
            self._kept[key] = result
        return result

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        found = self.find(key)
        return self.keep(key, make()) if found is None else found


class BoundedExecutor:
    """Call it on the event loop. Work that would wait long is refused, not queued."""

    def __init__(self, threads: int, most_waiting: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="markets")
        self._waiting, self._most_waiting = 0, most_waiting
        self.once = SharedWork().once
        self._documents = Memo[Document](
            _DOCUMENT_BYTES, lambda each: len(each.body) + _OVERHEAD_BYTES
        )

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._waiting >= self._most_waiting:
            raise UnavailableError(_BUSY)
        deadline = time.monotonic() + limits.WAITING_SECONDS

        def unless_late() -> Result:
            # A few may wait out one long job, such as compiling; a crowd may not.
            if time.monotonic() > deadline and self._waiting > self._most_waiting // 8:
                raise UnavailableError(_BUSY)
            return job()

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, unless_late)
        finally:
            self._waiting -= 1

    async def document(self, key: Hashable, make: Callable[[], Document]) -> Document:
        """Made once, however many poll for it."""
        return self._documents.find(key) or await self.once(
            key, lambda: self.run(lambda: self._documents.get(key, make))
        )

    def close(self) -> None:
        """Waits for the job in hand, which may hold a connection to SQL."""
        self._pool.shutdown(cancel_futures=True)
