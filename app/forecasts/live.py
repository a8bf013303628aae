"""Keeping every snapshot in step with its log.

The server that takes a write has a worker forecast it or, failing that, does so itself. The
replicator takes the snapshot to the other servers. A sweep each second repairs what that misses:
a writer that died before forecasting, an announcement that was lost, a Redis that was flushed.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from app.forecasts.channel import Channel
from app.forecasts.channels import Channels
from app.forecasts.forecaster import Forecaster
from app.forecasts.replicator import Replicator
from app.platform import metrics
from app.platform.background import repeat, until_done
from app.platform.coalescer import Coalescer
from app.platform.outage import Outage
from app.platform.priority import WritePriority
from app.tournaments.catalogue import Head
from app.tournaments.state import not_found
from app.tournaments.store import TournamentStore
from cutline.errors import UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.snapshot import Snapshot

Delegate = Callable[[str, Channel], Awaitable[bool]]  # whether workers made the forecast

SWEEP_SECONDS = 1.0
# After so many writes during one forecast, the next waits, or forecasts would starve the writers.
_FLOOD_WRITES, _FLOOD_REST_SECONDS = 10, 0.025
_RECENT_SECONDS = 24 * 3600.0  # one written this recently is forecast as the server starts


class LiveForecasts:
    def __init__(
        self,
        store: TournamentStore,
        channels: Channels,
        replicator: Replicator,
        forecaster: Forecaster,
        priority: WritePriority,
        delegate: Delegate | None,
        on_forecast: Callable[[Inputs, Snapshot], None],
    ) -> None:
        self.channels = channels
        self.database = Outage("The database", UnavailableError)
        self._store, self._replicator, self._forecaster = store, replicator, forecaster
        self._priority, self._delegate, self._on_forecast = priority, delegate, on_forecast
        self._forecasts = Coalescer(self._forecast_until_done)

    async def channel(self, tournament_id: str) -> Channel:
        channel = self.channels.open.get(tournament_id) or await self._open(tournament_id)
        channel.used_at = time.monotonic()
        return channel

    def note_write(self, head: Head) -> None:
        channel = self._note(head)
        channel.used_at = time.monotonic()
        channel.unpublished.append((head.seq, head.written_at))
        self._forecasts.request(head.tournament_id)

    async def read_head(self, tournament_id: str) -> None:
        """Learn now, not at the next sweep, what other servers have written."""
        self._note(await self._store.head(tournament_id))

    async def open_recent(self) -> None:
        with suppress(UnavailableError):
            for head in await self._store.heads():
                if head.written_at > time.time() - _RECENT_SECONDS:
                    await self.channel(head.tournament_id)

    async def keep_sweeping(self) -> None:
        await repeat(self._sweep, SWEEP_SECONDS)

    async def close(self) -> None:
        await self._forecasts.close()

    def _note(self, head: Head) -> Channel:
        return self.channels.note_log(head.tournament_id, head.seq, head.written_at)

    async def _open(self, tournament_id: str) -> Channel:
        shared = await self._replicator.shared(tournament_id)
        try:
            heads = await self._store.look_up(tournament_id)
        except UnavailableError:
            if shared is None:
                raise
            channel = self.channels.note_log(tournament_id, shared.seq, shared.written_at)
            channel.offer(shared)
            channel.doubt()
            return channel
        if shared and (not heads or shared.seq > heads[0].seq):  # SQL was restored from a backup
            shared = None
            await self._replicator.discard(tournament_id)
        if not heads:
            raise not_found(tournament_id)
        channel = self._note(heads[0])
        if shared:
            channel.offer(shared)
        self._forecasts.request(tournament_id)
        return channel

    async def _forecast_until_done(self, tournament_id: str) -> None:
        channel = self.channels.open.get(tournament_id)
        if channel and channel.seq < channel.log_seq:
            retrying = until_done(f"The forecast of {tournament_id}", channel.rest)
            await retrying(self._forecast, tournament_id)

    async def _forecast(self, tournament_id: str) -> None:
        channel = self.channels.open.get(tournament_id)
        if channel is None or channel.seq >= channel.log_seq:
            return
        try:
            with self._priority.held() if channel.unpublished else nullcontext():
                if self._delegate and await self._delegate(tournament_id, channel):
                    return
                inputs = await self._store.latest(tournament_id, channel.log_seq)
                channel.offer(snapshot := await self._forecaster.snapshot(inputs))
        except UnavailableError:
            return  # the sweep asks again
        except Exception:
            channel.failing = True
            metrics.FORECAST_FAILURES.inc()
            raise
        self._replicator.exchange_soon(tournament_id)
        self._on_forecast(inputs, snapshot)
        if channel.log_seq - inputs.seq >= _FLOOD_WRITES:
            await asyncio.sleep(_FLOOD_REST_SECONDS)

    async def _sweep(self) -> None:
        for tournament_id in self.channels.drop_idle():
            self._store.forget(tournament_id)
        for tournament_id in self.channels.open:
            # `log_seq` dates from the last sweep, so another process's write has had its chance.
            self._forecasts.request(tournament_id)
            self._replicator.exchange_soon(tournament_id)
        with self.database.tolerated():
            for head in await self._store.heads(list(self.channels.open)):
                self._note(head)
        if self.database.ongoing:
            for channel in self.channels.open.values():
                channel.doubt()
