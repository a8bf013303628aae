"""Which tournaments there are, which one a tour means, and the aliases of players.

Data Golf's routes name a tour, so each poll needs the whole catalogue. It is read once a second.
"""

import asyncio
import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from app.history.aliases.store import DATA_GOLF, provider_ids
from app.history.tables import history_version
from app.platform.background import stop
from app.platform.sql import in_sql
from app.reads.datagolf.dialect import tour_code
from app.tournaments import catalogue
from app.tournaments.catalogue import Head
from cutline.errors import UnavailableError

FRESH_SECONDS = 1.0
ALIAS_SECONDS = 10.0  # there are thousands, and they seldom change
LIVE_SECONDS = 3 * 24 * 3600.0  # an unfinished event that is silent for longer was abandoned
_NOTICE = timedelta(days=6)  # an event further off is not yet this week's
_WAIT_SECONDS = 2.0  # for a database that hangs, before what was last read is served


@dataclass(frozen=True)
class Aliases:
    version: int  # changes with `dg_ids`, in this process
    dg_ids: dict[str, int]  # by the history's id


class CurrentEvents:
    """Call it on the event loop. It reads the database again when what it has is old."""

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self.history_version = 0
        self._by_tour: dict[str, list[Head]] = {}
        self._aliases = Aliases(0, {})
        self._read_at = self._aliases_at = -float("inf")
        self._refreshing: asyncio.Task[None] | None = None

    async def by_tour(self) -> dict[str, list[Head]]:
        """As they were approved. Each tour's live tournament comes first, else its latest."""
        await self._keep_up()
        return self._by_tour

    async def aliases(self) -> Aliases:
        await self._keep_up()
        return self._aliases

    async def close(self) -> None:
        await stop(*filter(None, [self._refreshing]))

    async def _keep_up(self) -> None:
        if time.monotonic() - self._read_at < FRESH_SECONDS:
            return
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())
        refreshing = self._refreshing
        await asyncio.wait([refreshing], timeout=_WAIT_SECONDS if self._aliases.version else None)
        if refreshing.done():
            refreshing.result()

    async def _refresh(self) -> None:
        try:
            await in_sql(self._engine, self._read)
        except UnavailableError:
            if not self._aliases.version:  # or else polls go on, as they do for predictions
                raise
        self._read_at = time.monotonic()

    def _read(self, connection: sa.Connection) -> None:
        today = datetime.now(UTC).date()
        heads = map(_as_approved, catalogue.heads(connection))
        by_tour: dict[str, list[Head]] = {}
        for head in sorted(heads, key=lambda head: _precedence(head, today), reverse=True):
            by_tour.setdefault(tour_code(head.tour), []).append(head)
        self._by_tour, self.history_version = by_tour, history_version(connection)
        if time.monotonic() - self._aliases_at >= ALIAS_SECONDS:
            self._read_aliases(connection)

    def _read_aliases(self, connection: sa.Connection) -> None:
        dg_ids = {ours: int(theirs) for ours, theirs in provider_ids(connection, DATA_GOLF).items()}
        if dg_ids != self._aliases.dg_ids or not self._aliases.version:
            self._aliases = Aliases(self._aliases.version + 1, dg_ids)
        self._aliases_at = time.monotonic()


def first_day(start_date: date | None, created_at: float) -> date:
    return start_date or datetime.fromtimestamp(created_at, UTC).date()


def _as_approved(head: Head) -> Head:
    if (held := head.held) is None:
        return head
    day = held["start_date"]
    fields: dict[str, Any] = {**held, "start_date": day and date.fromisoformat(day)}
    return head._replace(**fields, cancelled=False)


def _precedence(head: Head, today: date) -> tuple[float, ...]:
    """It does not depend on the latest write, so two live events never take turns."""
    if not head.seq:  # a limited key made it, so it takes the place of none that was there
        return -1, -head.created_at
    live = head.under_way and head.written_at > time.time() - LIVE_SECONDS
    day = first_day(head.start_date, head.created_at)
    recency = day.toordinal() * (1 if day <= today + _NOTICE else -1)
    return not head.simulated, live, recency, head.created_at
