from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Ignored(BaseModel):
    """A report that differs from the standing value and lost. It also has the parts of its key."""

    model_config = ConfigDict(extra="allow")

    field: str = Field(examples=["scores[0]"])
    reason: str
    standing: Any
    standing_revision: int | None
