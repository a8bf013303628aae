"""Keeping every snapshot in step with its log.

The server that takes a write has a worker forecast it or, failing that, does so itself. The
replicator takes the snapshot to the other servers. A sweep each second repairs what that misses:
a writer that died before forecasting, an announcement that was lost, a Redis that was flushed.
It is also how a server learns that another has deleted a tournament.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress

from app.forecasts.cache import ForecastCache
from app.forecasts.channel import Channel
from app.forecasts.channels import Channels
from app.forecasts.forecaster import Forecaster
from app.forecasts.replicator import Replicator
from app.platform import metrics
from app.platform.background import repeat, until_done
from app.platform.coalescer import Coalescer, SharedWork
from app.platform.outage import Outage
from app.platform.priority import WritePriority
from app.tournaments.catalogue import Head, LogId
from app.tournaments.state import not_found
from app.tournaments.store import TournamentStore
from cutline.errors import NotFoundError, UnavailableError
from cutline.inputs.to_core import Inputs
from cutline.prices.snapshot import Snapshot

Delegate = Callable[[str, Channel], Awaitable[bool]]  # whether workers made the forecast

SWEEP_SECONDS = 1.0
# A reader is given a channel only so long after its log was last seen, and a deletion waits that
# out. So from then on no server serves the tournament, with or without Redis.
TRUST_SECONDS = 1.5
_CHECK_SECONDS = 0.5  # that a reader waits for a database that may be hanging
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
        results: ForecastCache,
        priority: WritePriority,
        delegate: Delegate | None,
        on_forecast: Callable[[Inputs, Snapshot], None],
    ) -> None:
        self.channels = channels
        self.database = Outage("The database", UnavailableError)
        self._store, self._replicator, self._forecaster = store, replicator, forecaster
        self._results = results
        self._priority, self._delegate, self._on_forecast = priority, delegate, on_forecast
        self._forecasts, self._checks = Coalescer(self._forecast_until_done), SharedWork()

    async def channel(self, tournament_id: str) -> Channel:
        if self._is_unchecked(tournament_id):  # the sweep is late
            with suppress(TimeoutError):
                await asyncio.wait_for(self._checks.once("logs", self._check_logs), _CHECK_SECONDS)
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

    async def note_deletion(self, log_id: LogId) -> None:
        self._end(log_id)
        await self._replicator.retire(log_id)

    async def open_recent(self) -> None:
        with suppress(UnavailableError):
            for head in await self._store.heads():
                if head.written_at > time.time() - _RECENT_SECONDS:
                    with suppress(NotFoundError):
                        await self.channel(head.tournament_id)

    async def keep_sweeping(self) -> None:
        await repeat(self._sweep, SWEEP_SECONDS)

    async def close(self) -> None:
        await self._forecasts.close()
        await self._checks.close()

    def _note(self, head: Head) -> Channel:
        return self.channels.note_log(head.log_id, head.seq)

    def _end(self, log_id: LogId) -> None:
        self.channels.end(log_id)
        self._store.forget(log_id.tournament_id)

    def _is_unchecked(self, tournament_id: str) -> bool:
        channel = self.channels.open.get(tournament_id)
        if channel is None or self.database.ongoing:
            return False
        return channel.checked_at < time.monotonic() - TRUST_SECONDS

    async def _open(self, tournament_id: str) -> Channel:
        shared = await self._replicator.shared(tournament_id)
        try:
            heads = await self._store.look_up(tournament_id)
        except UnavailableError:
            if shared is None:
                raise
            channel = self.channels.note_log(shared.log_id, shared.snapshot.seq)
            channel.offer(shared)
            channel.doubt()
            return channel
        if shared and not any(
            head.log_id == shared.log_id and head.seq >= shared.snapshot.seq for head in heads
        ):
            shared = None  # SQL was restored from a backup, or Redis was down for a deletion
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
                begun, channel.begun = channel.begun, None
                if begun and begun.inputs.seq == channel.log_seq:
                    inputs, made = begun.inputs, await asyncio.wrap_future(begun.made)
                elif self._delegate and await self._delegate(tournament_id, channel):
                    return
                else:
                    inputs = await self._store.at_least(channel.log_id, channel.log_seq)
                    made = await self._forecaster.forecast(inputs)
                self._results.keep_groundwork(made.groundwork)
                channel.offer(made.published)
                await asyncio.sleep(0)  # subscribers go first
        except (UnavailableError, NotFoundError):
            return  # the sweep asks again, or finds that it has been deleted
        except Exception:
            channel.failing = True
            metrics.FORECAST_FAILURES.inc()
            raise
        self._replicator.exchange_soon(tournament_id)
        self._on_forecast(inputs, made.published.snapshot)
        if channel.log_seq - inputs.seq >= _FLOOD_WRITES:
            await asyncio.sleep(_FLOOD_REST_SECONDS)

    async def _sweep(self) -> None:
        for tournament_id in self.channels.drop_idle():
            self._store.forget(tournament_id)
        for tournament_id in self.channels.open:
            # `log_seq` dates from the last sweep, so another process's write has had its chance.
            self._forecasts.request(tournament_id)
            self._replicator.exchange_soon(tournament_id)
        await self._checks.once("logs", self._check_logs)

    async def _check_logs(self) -> None:
        asked, asked_at = dict(self.channels.open), time.monotonic()
        with self.database.tolerated():
            heads = {head.log_id: head for head in await self._store.heads(list(asked))}
            for channel in asked.values():
                if head := heads.get(channel.log_id):
                    channel.note_log(head.seq)
                    channel.checked_at = asked_at
                else:
                    self._end(channel.log_id)
        if self.database.ongoing:
            for channel in self.channels.open.values():
                channel.doubt()
