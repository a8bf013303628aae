"""What came of a provider's body, and how its feed is doing."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from cutline.inputs.definition import CutSpec
from cutline.inputs.ignored import Ignored
from cutline.replies.writes import Candidate, Warnings

Phase = Literal["scheduled", "in_play", "between_rounds", "suspended", "cancelled", "final"]
CutBasis = Literal["operator", "query", "body", "table"]
Outcome = Literal["applied", "unchanged", "seen", "older"]


class Unmatched(BaseModel):
    id: str = Field(description="The provider's.")
    name: str
    reason: str
    nearest: list[Candidate] = Field(
        [], description="Whom he may be, the likeliest first.", exclude_if=lambda found: not found
    )


class Taken(BaseModel):
    seq: int
    outcome: Outcome = Field(description="Only `applied` changes anything.")
    event_id: str | None = Field(description="The provider's.")
    name: str
    source: str = Field(description="Which of the provider's kinds of body this was.")
    phase: Phase = Field(description="As the body has it.")
    cut: CutSpec | None
    cut_basis: CutBasis
    assumed: list[str]
    unmatched: list[Unmatched] = []
    ignored: list[Ignored] = []
    warnings: Warnings = []


class FeedHealth(BaseModel):
    provider: str
    event_id: str | None
    phase: Phase | None
    stale: bool
    cause: str | None = Field(description="Why it is stale.")
    data_age: int | None = Field(description="Seconds since a body last changed anything.")
    changed_at: datetime | None
    read_at: dict[str, datetime] = Field(description="When each kind of body was last current.")
    refused_at: datetime | None
    refusal: str | None = Field(description="The latest, even if good bodies have come since.")
    followed: bool = Field(description="A follower holds the feed.")


class Feeds(BaseModel):
    tournament_id: str
    stale: bool
    feeds: list[FeedHealth]
