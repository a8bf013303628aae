"""Keeping every snapshot in step with its log.

The server that takes a write has a worker forecast it or, failing that, does so itself. The hub
takes the snapshot to the other servers. A sweep each second repairs whatever that misses: a writer
that died before forecasting, an announcement that was lost, a Redis that was flushed.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress

from app.forecasts.channel import Channel
from app.forecasts.forecaster import Forecaster
from app.forecasts.hub.interface import Hub, HubError, Snapshot
from app.platform.background import repeat, stop
from app.platform.coalescer import Coalescer
from app.platform.outage import Outage
from app.tournaments.log import Head
from app.tournaments.state import Inputs, not_found
from app.tournaments.store import TournamentStore
from cutline.errors import UnavailableError

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1.0
HEARTBEAT_SECONDS = 15.0
_IDLE_SECONDS = 3600.0  # a tournament that nobody reads or writes for this long leaves memory
_CROWD, _CROWDED_IDLE_SECONDS = 128, 60.0  # and it leaves sooner if so many are in memory
# After so many writes during one forecast, the next waits, or forecasts would starve the writers.
_FLOOD_WRITES, _FLOOD_REST_SECONDS = 10, 0.025
_RECENT_SECONDS = 24 * 3600.0  # one written this recently is forecast as the server starts


class LiveForecasts:
    def __init__(self, ledger: TournamentStore, hub: Hub, forecaster: Forecaster) -> None:
        self.redis = Outage("Redis", HubError)
        self.database = Outage("The database", UnavailableError)
        self.draining = False  # this server is about to stop
        self.delegate: Callable[[str, Channel], Awaitable[bool]] | None = None  # to workers
        self.on_forecast: Callable[[Inputs, Snapshot], None] = lambda inputs, snapshot: None
        self._ledger, self._hub, self._forecaster = ledger, hub, forecaster
        self.channels: dict[str, Channel] = {}
        self._feeds_stale_at: Mapping[str, float] = {}
        self._forecasts = Coalescer(self._forecast)
        self._exchanges = Coalescer(self._exchange)
        self._tasks: list[asyncio.Task[None]] = []

    async def channel(self, tournament_id: str) -> Channel:
        channel = self.channels.get(tournament_id) or await self._open(tournament_id)
        channel.used_at = time.monotonic()
        return channel

    def note_feeds(self, stale_at: Mapping[str, float]) -> None:
        self._feeds_stale_at = stale_at
        for tournament_id, channel in self.channels.items():
            channel.feed_stale_at = stale_at.get(tournament_id)

    def note_write(self, head: Head) -> None:
        channel = self._note(head)
        channel.used_at = time.monotonic()
        channel.unpublished.append((head.seq, head.written_at))
        self._forecasts.request(head.tournament_id)

    async def read_head(self, tournament_id: str) -> None:
        """Learn now, not at the next sweep, what other servers have written."""
        for head in await self._ledger.heads([tournament_id]):
            self._note(head)

    def start(self) -> None:
        loops = (
            self._resume,
            self._listen,
            self._keep_sweeping,
            self._keep_pinging,
            self._keep_hearts_beating,
        )
        self._tasks = [asyncio.create_task(loop()) for loop in loops]

    def release_readers(self) -> None:
        for channel in self.channels.values():
            channel.close()

    async def close(self) -> None:
        await stop(*self._tasks)
        await self._forecasts.close()
        await self._exchanges.close()

    def _note(self, head: Head) -> Channel:
        if head.tournament_id not in self.channels:
            opened = self.channels[head.tournament_id] = Channel(head.seq, head.written_at)
            opened.feed_stale_at = self._feeds_stale_at.get(head.tournament_id)
        channel = self.channels[head.tournament_id]
        channel.note_log(head.seq, head.written_at)
        return channel

    async def _open(self, tournament_id: str) -> Channel:
        shared = None
        if not self.redis.ongoing:
            with self.redis.tolerated():
                shared = await self._hub.latest(tournament_id)
        try:
            heads = await self._ledger.heads([tournament_id])
        except UnavailableError:
            if shared is None:
                raise
            channel = self._note(Head(tournament_id, "", shared.seq, shared.written_at))
            channel.offer(shared)
            channel.doubt()
            return channel
        if shared and (not heads or shared.seq > heads[0].seq):  # SQL was restored from a backup
            shared = None
            with self.redis.tolerated():
                await self._hub.discard(tournament_id)
        if not heads:
            raise not_found(tournament_id)
        channel = self._note(heads[0])
        if shared:
            channel.offer(shared)
        self._forecasts.request(tournament_id)
        return channel

    async def _forecast(self, tournament_id: str) -> None:
        channel = self.channels.get(tournament_id)
        if channel is None or max(channel.seq, channel.attempted_seq) >= channel.log_seq:
            return
        try:
            if self.delegate and await self.delegate(tournament_id, channel):
                return
            inputs = await self._ledger.inputs(tournament_id, min_seq=channel.log_seq)
        except UnavailableError:
            return  # the sweep asks again
        channel.attempted_seq = inputs.seq
        channel.offer(snapshot := await self._forecaster.snapshot(inputs))
        self._exchanges.request(tournament_id)
        self.on_forecast(inputs, snapshot)
        if channel.log_seq - inputs.seq >= _FLOOD_WRITES:
            await asyncio.sleep(_FLOOD_REST_SECONDS)

    async def _exchange(self, tournament_id: str) -> None:
        """Whichever of the hub and this process has the older snapshot gets the newer."""
        if channel := self.channels.get(tournament_id):
            with self.redis.tolerated():
                shared_seq = await self._hub.seq(tournament_id)
                if channel.snapshot and channel.seq > shared_seq:
                    await self._hub.publish(tournament_id, channel.snapshot)
                elif channel.seq < shared_seq and (shared := await self._hub.latest(tournament_id)):
                    channel.offer(shared)

    async def _resume(self) -> None:
        try:
            await self._forecaster.warm_up()
        except Exception:
            logger.exception("The model cannot forecast, so this server will not become ready")
        with suppress(UnavailableError):
            for head in await self._ledger.heads():
                if head.written_at > time.time() - _RECENT_SECONDS:
                    await self.channel(head.tournament_id)

    async def _listen(self) -> None:
        while True:
            with suppress(HubError):  # the sweep reports it
                async with aclosing(self._hub.announcements()) as announcements:
                    async for tournament_id in announcements:
                        self._exchanges.request(tournament_id)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _keep_sweeping(self) -> None:
        await repeat(self._sweep, SWEEP_SECONDS)

    async def _sweep(self) -> None:
        idle = _CROWDED_IDLE_SECONDS if len(self.channels) > _CROWD else _IDLE_SECONDS
        for tournament_id, channel in list(self.channels.items()):
            if not channel.subscribers and channel.used_at < time.monotonic() - idle:
                del self.channels[tournament_id]
                self._ledger.forget(tournament_id)
                continue
            # `log_seq` dates from the last sweep, so another process's write has had its chance.
            self._forecasts.request(tournament_id)
            self._exchanges.request(tournament_id)
        with self.database.tolerated():
            for head in await self._ledger.heads(list(self.channels)):
                self._note(head)
        if self.database.ongoing:
            for channel in self.channels.values():
                channel.doubt()

    async def _keep_pinging(self) -> None:
        """Apart from the sweep, which matters most when Redis hangs."""
        while True:
            with self.redis.tolerated():
                await self._hub.ping()
            await asyncio.sleep(SWEEP_SECONDS)

    async def _keep_hearts_beating(self) -> None:
        """Apart from the sweep, which a database that hangs would hold up."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for channel in self.channels.values():
                channel.wake_if_due(HEARTBEAT_SECONDS)
