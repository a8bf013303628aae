"""The hub of a server that runs alone."""

import asyncio
from collections.abc import AsyncGenerator

from app.forecasts.served import snapshot_bytes
from app.platform.cache import MemoryBudget
from cutline.prices.snapshot import Snapshot


class MemoryHub:
    def __init__(self, budget: MemoryBudget) -> None:
        self._snapshots = budget.cache(snapshot_bytes, share=0.08)
        self._listeners: set[asyncio.Queue[str]] = set()

    async def publish(self, tournament_id: str, snapshot: Snapshot) -> None:
        if snapshot.seq <= await self.seq(tournament_id):
            return
        self._snapshots.keep(tournament_id, snapshot)
        for listener in self._listeners:
            listener.put_nowait(tournament_id)

    async def seq(self, tournament_id: str) -> int:
        snapshot = self._snapshots.find(tournament_id)
        return snapshot.seq if snapshot else 0

    async def latest(self, tournament_id: str) -> Snapshot | None:
        return self._snapshots.find(tournament_id)

    async def discard(self, tournament_id: str) -> None:
        self._snapshots.discard(tournament_id)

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
        """It holds nothing open."""
