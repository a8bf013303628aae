"""The list of a server's tournaments."""

from datetime import date, datetime

from pydantic import BaseModel, Field


class Listed(BaseModel):
    id: str
    name: str
    tour: str | None = None
    start_date: date | None = None
    under_way: bool = Field(False, description="It has a score, and is not over.")
    final: bool = False
    cancelled: bool = False
    simulated: bool
    seq: int
    updated_at: datetime
    awaits_approval: bool = Field(
        False, description="A limited key has made writes that count nowhere else until approved."
    )


class Listing(BaseModel):
    tournaments: list[Listed]
