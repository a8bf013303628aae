"""The channels that this process has open: one for each tournament being read or written."""

import asyncio
import time
from collections.abc import Mapping

from app.forecasts.channel import Channel
from app.tournaments.catalogue import LogId

HEARTBEAT_SECONDS = 15.0
CHECK_SECONDS = 1.0  # for a heartbeat that is due
_IDLE_SECONDS = 3600.0  # a tournament that nobody reads or writes for this long leaves memory
_CROWD, _CROWDED_IDLE_SECONDS = 128, 60.0  # and it leaves sooner if so many are in memory


class Channels:
    def __init__(self) -> None:
        self.open: dict[str, Channel] = {}  # by tournament
        self.draining = False  # this server is about to stop
        self._feeds_stale_at: Mapping[str, float] = {}

    def note_log(self, log_id: LogId, seq: int) -> Channel:
        """It opens the channel if need be. Late word of a log that has been replaced is ignored."""
        tournament_id = log_id.tournament_id
        channel = self.open.get(tournament_id)
        if channel is None or channel.log_id < log_id:
            if channel:
                channel.end()
            channel = self.open[tournament_id] = Channel(log_id, seq)
            channel.feed_stale_at = self._feeds_stale_at.get(tournament_id)
        if channel.log_id == log_id:
            channel.note_log(seq)
        return channel

    def end(self, log_id: LogId) -> None:
        """The log has been deleted."""
        channel = self.open.get(log_id.tournament_id)
        if channel and channel.log_id == log_id:
            self.open.pop(log_id.tournament_id).end()

    def note_feeds(self, stale_at: Mapping[str, float]) -> None:
        self._feeds_stale_at = stale_at
        for tournament_id, channel in self.open.items():
            channel.feed_stale_at = stale_at.get(tournament_id)

    def drop_idle(self) -> list[str]:
        """Returns the ids of those that it dropped."""
        idle_seconds = _CROWDED_IDLE_SECONDS if len(self.open) > _CROWD else _IDLE_SECONDS
        idle = [
            tournament_id
            for tournament_id, channel in self.open.items()
            if not channel.subscribers and channel.used_at < time.monotonic() - idle_seconds
        ]
        for tournament_id in idle:
            del self.open[tournament_id]
        return idle

    async def keep_hearts_beating(self) -> None:
        """It needs no database, so one that hangs cannot hold it up."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            for channel in self.open.values():
                channel.wake_if_due(HEARTBEAT_SECONDS)

    async def drain(self, seconds: float) -> None:
        """Fail `/readyz` for a while, then send away those who would wait for ever."""
        self.draining = True
        await asyncio.sleep(seconds)
        for channel in self.open.values():
            channel.close()
