"""Keeping this process's snapshots and the hub's in step, for as long as the hub can be reached."""

import asyncio
from contextlib import aclosing, suppress

from app.forecasts.channels import Channels
from app.forecasts.hub.interface import Hub, HubError
from app.forecasts.published import Published
from app.platform.coalescer import Coalescer
from app.platform.outage import Outage
from app.tournaments.catalogue import LogId

PING_SECONDS = 1.0


class Replicator:
    def __init__(self, hub: Hub, channels: Channels) -> None:
        self.outage = Outage("Redis", HubError)
        self._hub, self._channels = hub, channels
        self._exchanges = Coalescer(self._exchange)

    def exchange_soon(self, tournament_id: str) -> None:
        """Whichever of the hub and this process has the older snapshot gets the newer."""
        self._exchanges.request(tournament_id)

    async def shared(self, tournament_id: str) -> Published | None:
        if not self.outage.ongoing:
            with self.outage.tolerated():
                return await self._hub.latest(tournament_id)
        return None

    async def discard(self, tournament_id: str) -> None:
        with self.outage.tolerated():
            await self._hub.discard(tournament_id)

    async def retire(self, log_id: LogId) -> None:
        with self.outage.tolerated():
            await self._hub.retire(log_id)

    async def keep_listening(self) -> None:
        while True:
            with suppress(HubError):  # the ping reports it
                async with aclosing(self._hub.announcements()) as announcements:
                    async for tournament_id in announcements:
                        self.exchange_soon(tournament_id)
            await asyncio.sleep(PING_SECONDS)

    async def keep_pinging(self) -> None:
        while True:
            with self.outage.tolerated():
                await self._hub.ping()
            await asyncio.sleep(PING_SECONDS)

    async def close(self) -> None:
        await self._exchanges.close()

    async def _exchange(self, tournament_id: str) -> None:
        if channel := self._channels.open.get(tournament_id):
            with self.outage.tolerated():
                shared_seq = await self._hub.seq(channel.log_id)
                if channel.published and channel.seq > shared_seq:
                    await self._hub.publish(channel.published)
                elif channel.seq < shared_seq and (shared := await self._hub.latest(tournament_id)):
                    channel.offer(shared)
