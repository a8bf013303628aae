"""What a server answers: to a write here, and to the rest by subject. None loads numba."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class SkillSources(BaseModel):
    """Players' ids, by where their skill came from."""

    given: list[str] = []
    rating: list[str] = Field([], description="The stored rating as of `start_date`.")
    newcomer: list[str] = Field([], description="Neither given nor rated: the newcomer's prior.")


class Amended(BaseModel):
    seq: int
    model: str
    skills: SkillSources
    known_courses: dict[str, str | None] = Field(
        description="By id, the history's name for each course; null if it has no such course."
    )
    course_records: list[str] = Field(description="The courses whose past years are known.")


class Ignored(BaseModel):
    """A report that differs from the standing value and lost. It also has the parts of its key."""

    model_config = ConfigDict(extra="allow")

    field: str = Field(examples=["scores[0]"])
    reason: str
    standing: Any
    standing_revision: int | None


class Received(BaseModel):
    seq: int
    ignored: list[Ignored]
