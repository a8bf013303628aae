"""The way in for a provider's body: read it, look up its players, log it, and note how it went."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Mapping
from typing import Any

import orjson
from sqlalchemy import Connection, Engine

from app.history.aliases.store import player_ids
from app.ingest.feeds import health
from app.ingest.feeds.apply import Delivery, apply
from app.ingest.feeds.event import CancelledEventError, FeedEvent
from app.ingest.feeds.field import history_ids
from app.ingest.feeds.health import FeedRecord
from app.ingest.feeds.providers import PROVIDERS
from app.ingest.feeds.schemas import FeedQuery
from app.platform.background import repeat
from app.platform.sql import in_sql
from app.tournaments import log
from app.tournaments.writer import TournamentWriter
from cutline.errors import ConflictError, InvalidError
from cutline.names import tour_label
from cutline.replies.feeds import Taken

POLL_SECONDS = 1.0


def parse(raw: bytes) -> Any:
    try:
        return orjson.loads(raw.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise InvalidError(f"Not valid JSON: {error}", "body") from None


def read(provider: str, raw: bytes, event_id: str | None) -> tuple[FeedEvent, str]:
    """With the body's digest, which spacing and the order of keys do not change."""
    body = parse(raw)
    try:
        event = PROVIDERS[provider](body, event_id)
    except CancelledEventError as error:
        event = error.event
    try:
        canonical = orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError as error:
        raise InvalidError(f"Not a provider's body: {error}", "body") from None
    return event, hashlib.sha256(canonical).hexdigest()[:16]


class FeedReceiver:
    """Call it on the event loop. It tells `on_deadlines` when each tournament's feed is stale."""

    def __init__(
        self,
        engine: Engine,
        writer: TournamentWriter,
        on_deadlines: Callable[[Mapping[str, float]], None],
    ) -> None:
        self._engine, self._writer = engine, writer
        self._on_deadlines = on_deadlines
        self._noting = asyncio.Lock()  # so that older deadlines never replace newer ones

    async def take(
        self, tournament_id: str, provider: str, raw: bytes, query: FeedQuery, limited: bool
    ) -> Taken:
        now = time.time()
        before, aliases = await in_sql(
            self._engine,
            lambda connection: (
                health.load(connection, tournament_id).get(provider, FeedRecord()),
                player_ids(connection, provider),
            ),
        )
        try:
            event_id = query.event or before.event_id
            event, digest = await asyncio.to_thread(read, provider, raw, event_id)
            event.tour = event.tour or (query.tour and tour_label(query.tour))
            rated_as = history_ids(provider, event, aliases)
            watching = before.is_watching(event.source, now)
            delivery = Delivery(
                provider, event, digest, rated_as, query, before.seen, watching, aliases
            )
            taken = await self._writer.for_key(limited).write_rated(
                tournament_id, lambda state, source: apply(state, delivery, source, now)
            )
        except (InvalidError, ConflictError) as error:
            if error.field != "cut_after":  # which is no fault of the body
                refusal = f"{error.field}: {error.detail}"
                await self._note(tournament_id, provider, lambda h: h.refuse(refusal, now))
            raise
        await self._note(
            tournament_id, provider, lambda h: h.note(event, digest, taken.outcome, now)
        )
        return taken

    async def refresh(self) -> None:
        async with self._noting:
            self._on_deadlines(await in_sql(self._engine, health.deadlines))

    async def keep_fresh(self) -> None:
        """Other servers take bodies too."""
        await repeat(self.refresh, POLL_SECONDS)

    async def _note(
        self, tournament_id: str, provider: str, change: Callable[[FeedRecord], None]
    ) -> None:
        def work(connection: Connection) -> dict[str, float]:
            if log.hold(connection, tournament_id):
                found = health.load(connection, tournament_id).get(provider, FeedRecord())
                change(found)
                health.save(connection, tournament_id, provider, found)
            return health.deadlines(connection)

        async with self._noting:
            self._on_deadlines(await in_sql(self._engine, work))
