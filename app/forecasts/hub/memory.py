"""The hub of a server that runs alone."""

import asyncio
from collections.abc import AsyncGenerator

from app.forecasts.published import Published
from app.forecasts.served import snapshot_bytes
from app.platform.cache import Cache, MemoryBudget
from app.tournaments.catalogue import LogId


class MemoryHub:
    def __init__(self, budget: MemoryBudget) -> None:
        self._snapshots: Cache[Published] = budget.cache(
            lambda each: snapshot_bytes(each.snapshot), share=0.08
        )
        self._retired: Cache[bool] = budget.cache(lambda _: 0, share=0.01)
        self._listeners: set[asyncio.Queue[str]] = set()

    async def publish(self, published: Published) -> None:
        tournament_id = published.snapshot.tournament_id
        held = self._snapshots.find(tournament_id)
        if self._retired.find(published.log_id) or (held and _order(held) >= _order(published)):
            return
        self._snapshots.keep(tournament_id, published)
        for listener in self._listeners:
            listener.put_nowait(tournament_id)

    async def seq(self, log_id: LogId) -> int:
        held = self._snapshots.find(log_id.tournament_id)
        return held.snapshot.seq if held and held.log_id == log_id else 0

    async def latest(self, tournament_id: str) -> Published | None:
        return self._snapshots.find(tournament_id)

    async def discard(self, tournament_id: str) -> None:
        self._snapshots.discard(tournament_id)

    async def retire(self, log_id: LogId) -> None:
        self._retired.keep(log_id, True)
        if await self.seq(log_id):
            self._snapshots.discard(log_id.tournament_id)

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


def _order(published: Published) -> tuple[int, int]:
    return published.generation, published.snapshot.seq
