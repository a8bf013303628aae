"""What a hub holds and does. All of it can be rebuilt from the log, so losing it loses nothing."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Protocol


@dataclass(frozen=True)
class Document:
    """JSON that is serialised once, however many read it."""

    body: bytes

    @cached_property
    def text(self) -> str:
        return self.body.decode()

    @cached_property
    def etag(self) -> str:
        return f'"{sha256(self.body).hexdigest()[:24]}"'


@dataclass(frozen=True)
class Snapshot:
    """A tournament's forecast as of one write."""

    seq: int
    written_at: float
    ties_in_full: Document
    dead_heat: Document
    players: Document  # their pre-tournament distributions

    def predictions(self, dead_heat: bool) -> Document:
        return self.dead_heat if dead_heat else self.ties_in_full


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
