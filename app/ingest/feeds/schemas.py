from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.ingest.feeds.event import Phase
from cutline import limits
from cutline.inputs.definition import CutSpec
from cutline.inputs.fields import NUMBER, Body, Text
from cutline.replies import Ignored
from sim_core.facts import MAX_ROUNDS

CutBasis = Literal["operator", "query", "body", "table"]
Outcome = Literal["applied", "unchanged", "seen", "older"]


class CutQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cut_size: int | None = Field(None, ge=0, le=limits.PLAYERS, description="0 is no cut.")
    cut_after: int | None = Field(None, ge=1, lt=MAX_ROUNDS, description="The cut's round.")
    cut_within: int | None = Field(None, ge=0, le=100, description="Of the lead, also plays on.")

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if self.cut_within is not None and not self.cut_size:
            raise ValueError("cut_within needs cut_size")
        return self


class FeedQuery(CutQuery):
    event: Text | None = Field(None, description="The provider's id for one event of several.")


class Unmatched(BaseModel):
    id: str = Field(description="The provider's.")
    name: str
    reason: str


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


class Lease(Body):
    seconds: Annotated[float, Field(gt=0, le=600), NUMBER] = 15
