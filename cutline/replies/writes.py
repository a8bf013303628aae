"""What a server answers to a write."""

from typing import Annotated

from pydantic import BaseModel, Field

from cutline.inputs.ignored import Ignored

Warnings = Annotated[
    list[str],
    Field(description="What is odd about the result, if anything is.", exclude_if=lambda w: not w),
]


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
    warnings: Warnings = []


class Received(BaseModel):
    seq: int
    ignored: list[Ignored]
    warnings: Warnings = []
