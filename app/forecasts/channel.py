"""One tournament's latest snapshot in this process, and the readers who wait on it."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from app.forecasts.served import ServedSnapshot
from app.platform import metrics
from cutline.errors import UnavailableError
from cutline.prices.snapshot import Snapshot

_STALE_SECONDS = 5.0


class Channel:
    def __init__(self, log_seq: int, written_at: float) -> None:
        self.served: ServedSnapshot | None = None
        self.log_seq = log_seq  # the latest write that this process knows of
        self.written_at = written_at
        self.failing = False  # its latest forecast failed, and is to be tried again
        self.subscribers = 0
        self.feed_stale_at: float | None = None  # Unix seconds
        self.used_at = self.woken_at = self._confirmed_at = time.monotonic()
        self._opening_seq = log_seq
        self._closed = self._woken_stale = False
        self.unpublished: deque[tuple[int, float]] = deque(maxlen=1000)  # commits made here
        self._woken, self._written = asyncio.Event(), asyncio.Event()

    @property
    def seq(self) -> int:
        return self.served.snapshot.seq if self.served else 0

    @property
    def stale(self) -> bool:
        """Its feed is, or for some seconds it has neither moved on nor been seen to be current."""
        if self.feed_stale_at is not None and self.feed_stale_at <= time.time():
            return True
        return time.monotonic() - self._confirmed_at > _STALE_SECONDS

    @property
    def data_age(self) -> int:
        """Seconds since the latest write."""
        return max(0, round(time.time() - self.written_at))

    def doubt(self) -> None:
        """The log cannot be read, so the snapshot may be any way behind it."""
        self._confirmed_at, self._opening_seq = -_STALE_SECONDS, 0  # any is better than none
        self.wake_if_due(float("inf"))

    def note_log(self, seq: int, written_at: float) -> None:
        if self.seq >= self.log_seq:
            self._confirmed_at = time.monotonic()
        if seq > self.log_seq:
            self.log_seq, self.written_at = seq, written_at
            self._written.set()

    async def rest(self, seconds: float) -> None:
        """Wait so long, or until there has been a write since the last rest."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._written.wait(), seconds)
        self._written.clear()

    def offer(self, snapshot: Snapshot) -> None:
        """An older snapshot never replaces a newer one."""
        if snapshot.seq > self.seq:
            self.served, self._confirmed_at = ServedSnapshot(snapshot), time.monotonic()
            self.failing = False
            self.note_log(snapshot.seq, snapshot.written_at)
            self.wake()
            while self.unpublished and self.unpublished[0][0] <= snapshot.seq:
                metrics.SCORE_TO_PUBLISH.observe(time.time() - self.unpublished.popleft()[1])

    def wake(self) -> None:
        self._woken.set()
        self._woken, self.woken_at = asyncio.Event(), time.monotonic()
        self._woken_stale = self.stale

    def wake_if_due(self, quiet_seconds: float) -> None:
        """For a heartbeat: it has been quiet so long, or `stale` has changed."""
        if self.stale != self._woken_stale or time.monotonic() - self.woken_at > quiet_seconds:
            self.wake()

    async def woken(self) -> None:
        """Wait for a new snapshot, or for the time to send a heartbeat."""
        await self._woken.wait()

    def close(self) -> None:
        """Send away all who wait, to another server."""
        self._closed = True
        self.wake()

    def check_open(self) -> None:
        if self._closed:
            raise UnavailableError("This server is shutting down")

    def holding(self, seq: int) -> ServedSnapshot | None:
        """The snapshot, if it has write `seq` and all that the log held on opening."""
        return self.served if self.seq >= max(seq, self._opening_seq) else None

    async def covering(self, seq: int) -> ServedSnapshot:
        while (served := self.holding(seq)) is None:
            self.check_open()
            await self.woken()
        return served
