"""One tournament's latest snapshot in this process, and the readers who wait on it."""

import asyncio
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from typing import NamedTuple

from app.forecasts.published import Made, Published
from app.forecasts.served import ServedSnapshot
from app.platform import metrics
from app.tournaments.catalogue import LogId
from app.tournaments.state import not_found
from cutline.errors import UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.market_state import MarketState

_STALE_SECONDS = 5.0


class Begun(NamedTuple):
    """A forecast that is under way."""

    inputs: Inputs
    made: Future[Made]


class Channel:
    def __init__(self, log_id: LogId, log_seq: int) -> None:
        self.log_id = log_id
        self.published: Published | None = None
        self.served: ServedSnapshot | None = None
        self.begun: Begun | None = None  # as its write was being committed
        self.log_seq = log_seq  # the latest write that this process knows of
        self.failing = False  # its latest forecast failed, and is to be tried again
        self.subscribers = 0
        self.feed_stale_at: float | None = None  # Unix seconds
        self.used_at = self.woken_at = self._confirmed_at = time.monotonic()
        self.checked_at = self.used_at  # when its log was last seen to exist
        self._opening_seq = log_seq
        self._closed = self._deleted = self._woken_stale = False
        self.unpublished: deque[tuple[int, float]] = deque(maxlen=1000)  # commits made here
        self._woken, self._written = asyncio.Event(), asyncio.Event()
        self._woken_last = asyncio.Event()

    @property
    def seq(self) -> int:
        return self.served.snapshot.seq if self.served else 0

    @property
    def stale(self) -> bool:
        """News is overdue, or for some seconds it has neither moved on nor been found current."""
        for deadline in self.feed_stale_at, self.published.stale_at if self.published else None:
            if deadline is not None and deadline <= time.time():
                return True
        return time.monotonic() - self._confirmed_at > _STALE_SECONDS

    @property
    def market(self) -> MarketState:
        return (self.served.snapshot.market if self.served else MarketState()).when(self.stale)

    @property
    def data_age(self) -> int | None:
        """Seconds since the latest news of play. It is known once there is a snapshot."""
        return max(0, round(time.time() - self.published.news_at)) if self.published else None

    def doubt(self) -> None:
        """The log cannot be read, so the snapshot may be any way behind it."""
        self._confirmed_at, self._opening_seq = -_STALE_SECONDS, 0  # any is better than none
        self.wake_if_due(float("inf"))

    def note_log(self, seq: int) -> None:
        if self.seq >= self.log_seq:
            self._confirmed_at = time.monotonic()
        if seq > self.log_seq:
            self.log_seq = seq
            self._written.set()

    async def rest(self, seconds: float) -> None:
        """Wait so long, or until there has been a write since the last rest."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._written.wait(), seconds)
        self._written.clear()

    def offer(self, published: Published) -> None:
        """An older snapshot never replaces a newer one, and another log's is never taken."""
        snapshot = published.snapshot
        if published.log_id == self.log_id and snapshot.seq > self.seq:
            self.served, self._confirmed_at = ServedSnapshot(snapshot), time.monotonic()
            self.published, self.failing = published, False
            self.note_log(snapshot.seq)
            self.wake()
            while self.unpublished and self.unpublished[0][0] <= snapshot.seq:
                metrics.SCORE_TO_PUBLISH.observe(time.time() - self.unpublished.popleft()[1])

    def wake(self) -> None:
        self._woken.set()
        self._woken_last.set()
        self._woken_last = asyncio.Event()
        self._woken, self.woken_at = asyncio.Event(), time.monotonic()
        self._woken_stale = self.stale

    def wake_if_due(self, quiet_seconds: float) -> None:
        """For a heartbeat: it has been quiet so long, or `stale` has changed."""
        if self.stale != self._woken_stale or time.monotonic() - self.woken_at > quiet_seconds:
            self.wake()

    async def woken(self, last: bool = False) -> None:
        """Wait for a new snapshot, or for the time to send a heartbeat.

        One who will not send the snapshot itself goes `last`, so that it waits for none of them.
        """
        await (self._woken_last if last else self._woken).wait()

    def close(self) -> None:
        """Send away all who wait, to another server."""
        self._closed = True
        self.wake()

    def end(self) -> None:
        """Send away all who wait, for good: the tournament has been deleted."""
        self._deleted = True
        self._written.set()
        self.wake()

    def check_open(self) -> None:
        if self._deleted:
            raise not_found(self.log_id.tournament_id)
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
