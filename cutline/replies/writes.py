"""What a server answers to a write."""

from pydantic import BaseModel, Field

from cutline.inputs.ignored import Ignored


class SkillSources(BaseModel):
    """Players' ids, by where their skill came from."""

    given: list[str] = []
    rating: list[str] = Field([], description="The stored rating as of `start_date`.")
    newcomer: list[str] = Field([], description="Neither given nor rated: the newcomer's prior.")


class Removed(BaseModel):
    """The ids that this write took out. A player's tee times go with him."""

    players: list[str] = []
    courses: list[str] = []


class Amended(BaseModel):
    seq: int
    model: str
    skills: SkillSources
    known_courses: dict[str, str | None] = Field(
        description="By id, the history's name for each course; null if it has no such course."
    )
    course_records: list[str] = Field(description="The courses whose past years are known.")
    removed: Removed = Removed()


class Received(BaseModel):
    seq: int
    ignored: list[Ignored]
