"""The hub of a server that runs alone."""

import asyncio
from collections.abc import AsyncGenerator

from app.forecasts.hub.interface import Snapshot

_SNAPSHOTS_KEPT = 128


class MemoryHub:
    def __init__(self) -> None:
        self._snapshots: dict[str, Snapshot] = {}  # the oldest first
        self._listeners: set[asyncio.Queue[str]] = set()

    async def publish(self, tournament_id: str, snapshot: Snapshot) -> None:
        if snapshot.seq <= await self.seq(tournament_id):
            return
        await self.discard(tournament_id)
        self._snapshots[tournament_id] = snapshot
        if len(self._snapshots) > _SNAPSHOTS_KEPT:
            await self.discard(next(iter(self._snapshots)))
        for listener in self._listeners:
            listener.put_nowait(tournament_id)

    async def seq(self, tournament_id: str) -> int:
        snapshot = self._snapshots.get(tournament_id)
        return snapshot.seq if snapshot else 0

    async def latest(self, tournament_id: str) -> Snapshot | None:
        return self._snapshots.get(tournament_id)

    async def discard(self, tournament_id: str) -> None:
        self._snapshots.pop(tournament_id, None)

    async def announcements(self) -> AsyncGenerator[str, None]:
        listener: asyncio.Queue[str] = asyncio.Queue()
        self._listeners.add(listener)
        try:
            while True:
                yield await listener.get()
        finally:
            self._listeners.remove(listener)

    async def ping(self) -> None:
        """It is always there."""

    async def close(self) -> None:
        self._snapshots.clear()
