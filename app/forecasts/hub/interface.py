"""What a hub holds and does. All of it can be rebuilt from the log, so losing it loses nothing."""

from collections.abc import AsyncGenerator
from typing import Protocol

from app.forecasts.published import Published
from app.tournaments.catalogue import LogId


class HubError(Exception):
    """The hub cannot be reached. Any of its methods may raise this."""


class Hub(Protocol):
    async def publish(self, published: Published) -> None:
        """Keep the snapshot and announce it, unless one as new is there, or its log is retired."""

    async def seq(self, log_id: LogId) -> int:
        """Of that log's latest snapshot, or 0."""

    async def latest(self, tournament_id: str) -> Published | None: ...

    async def discard(self, tournament_id: str) -> None: ...

    async def retire(self, log_id: LogId) -> None:
        """Drop a deleted log's snapshot, and refuse any that is still being made."""

    def announcements(self) -> AsyncGenerator[str, None]:
        """The id of each tournament as its snapshot is replaced. Some may be missed."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...
