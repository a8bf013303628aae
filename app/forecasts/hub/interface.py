"""What a hub holds and does. All of it can be rebuilt from the log, so losing it loses nothing."""

from collections.abc import AsyncGenerator
from typing import Protocol

from cutline.prices.snapshot import Snapshot


class HubError(Exception):
    """The hub cannot be reached. Any of its methods may raise this."""


class Hub(Protocol):
    async def publish(self, tournament_id: str, snapshot: Snapshot) -> None:
        """Keep the snapshot and announce it, unless one as new is there."""

    async def seq(self, tournament_id: str) -> int:
        """Of the latest snapshot, or 0."""

    async def latest(self, tournament_id: str) -> Snapshot | None: ...

    async def discard(self, tournament_id: str) -> None: ...

    def announcements(self) -> AsyncGenerator[str, None]:
        """The id of each tournament as its snapshot is replaced. Some may be missed."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...
