"""The list of a server's tournaments."""

from datetime import datetime

from pydantic import BaseModel


class Listed(BaseModel):
    id: str
    name: str
    simulated: bool
    seq: int
    updated_at: datetime


class Listing(BaseModel):
    tournaments: list[Listed]
