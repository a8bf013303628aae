"""Whether a feed is keeping its tournament current."""

from datetime import UTC, datetime

import sqlalchemy as sa
from pydantic import BaseModel

from app.forecasts.staleness import NO_NEWS_SECONDS
from app.ingest.feeds.event import FeedEvent
from app.ingest.feeds.tables import feed_health
from app.platform.sql import upsert
from cutline.replies.feeds import FeedHealth, Outcome, Phase

SILENT_IN_PLAY_SECONDS = 5 * 60.0
SILENT_SECONDS = 20 * 60.0  # while nobody is on the course
FROZEN_SECONDS = NO_NEWS_SECONDS  # of bodies with nothing new, while there should be
_DIGESTS_KEPT = 64

_SAVE = upsert(feed_health)


class FeedRecord(BaseModel):
    """Stored as JSON, so a new field needs a default. Times are Unix seconds."""

    event_id: str | None = None
    phase: Phase | None = None
    read_at: dict[str, float] = {}  # by source, of bodies that were not older ones
    changed_at: float | None = None
    next_tee_time: float | None = None
    refused_at: float | None = None
    refusal: str | None = None
    seen: list[str] = []  # the digests of bodies that changed nothing

    def note(self, event: FeedEvent, digest: str, outcome: Outcome, now: float) -> None:
        if outcome == "older":
            return
        self.read_at[event.source] = now
        if outcome == "unchanged":
            self.seen = [*self.seen, digest][-_DIGESTS_KEPT:]
        if outcome == "applied" or self.changed_at is None:
            self.changed_at = now
        if outcome != "seen" or self.phase is None:
            self.event_id, self.phase = event.event_id or self.event_id, event.phase
            self.next_tee_time = _next_tee_time(event)

    def refuse(self, refusal: str, now: float) -> None:
        self.refusal, self.refused_at = refusal, now

    def is_watching(self, source: str, now: float) -> bool:
        lately = now - self.read_at.get(source, 0) < SILENT_IN_PLAY_SECONDS
        return lately and not self.stale_cause(now)

    def deadline(self) -> tuple[float, str] | None:
        """When it is stale, unless a body comes first, and why."""
        if self.phase == "cancelled":
            return None
        read_at = max(self.read_at.values(), default=0)
        if self.refused_at and self.refused_at > read_at:
            return self.refused_at, f"The latest body was refused: {self.refusal}"
        if self.phase == "final" or self.changed_at is None:
            return None
        in_play = self.phase == "in_play"
        silence = SILENT_IN_PLAY_SECONDS if in_play else SILENT_SECONDS
        deadlines = [(read_at + silence, "No current body has come")]
        due = self.changed_at if in_play else self.next_tee_time
        if due and self.phase != "suspended":
            frozen = max(due, self.changed_at) + FROZEN_SECONDS
            deadlines.append((frozen, "Play should be under way, yet bodies bring nothing new"))
        return min(deadlines)

    def stale_cause(self, now: float) -> str | None:
        deadline = self.deadline()
        return deadline[1] if deadline and deadline[0] <= now else None

    def report(self, provider: str, followed: bool, now: float) -> FeedHealth:
        cause = self.stale_cause(now)
        return FeedHealth(
            provider=provider,
            event_id=self.event_id,
            phase=self.phase,
            stale=cause is not None,
            cause=cause,
            data_age=None if self.changed_at is None else max(0, round(now - self.changed_at)),
            changed_at=_moment(self.changed_at),
            read_at={
                source: datetime.fromtimestamp(at, UTC) for source, at in self.read_at.items()
            },
            refused_at=_moment(self.refused_at),
            refusal=self.refusal,
            followed=followed,
        )


def load(connection: sa.Connection, tournament_id: str) -> dict[str, FeedRecord]:
    """By provider."""
    query = feed_health.select().where(feed_health.c.tournament_id == tournament_id)
    return {
        row.provider: FeedRecord.model_validate_json(row.body) for row in connection.execute(query)
    }


def save(connection: sa.Connection, tournament_id: str, provider: str, health: FeedRecord) -> None:
    deadline = health.deadline()
    row = {"stale_at": deadline and deadline[0], "body": health.model_dump_json()}
    connection.execute(_SAVE, {"tournament_id": tournament_id, "provider": provider, **row})


def forget(connection: sa.Connection, tournament_id: str, provider: str) -> None:
    connection.execute(
        feed_health.delete().filter_by(tournament_id=tournament_id, provider=provider)
    )


def deadlines(connection: sa.Connection) -> dict[str, float]:
    """By tournament, when the first of its feeds is stale."""
    id_, stale_at = feed_health.c.tournament_id, feed_health.c.stale_at
    query = sa.select(id_, sa.func.min(stale_at)).where(stale_at.is_not(None)).group_by(id_)
    return {row[0]: row[1] for row in connection.execute(query)}


def _next_tee_time(event: FeedEvent) -> float | None:
    times = (
        card.tee_time.timestamp()
        for player in event.players
        for number, card in player.cards.items()
        if card.tee_time and not (player.left or player.missed_cut)
        if not card.thru and number > event.last_full_round
    )
    return min(times, default=None)


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
