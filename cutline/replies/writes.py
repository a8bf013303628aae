"""What a server answers to a write."""

from dataclasses import asdict
from typing import Annotated

from pydantic import BaseModel, Field

from cutline.inputs.definition import Definition
from cutline.inputs.ignored import Ignored
from cutline.inputs.priors import Priors

Warnings = Annotated[
    list[str],
    Field(description="What is odd about the result, if anything is.", exclude_if=lambda w: not w),
]


class SkillSources(BaseModel):
    """Players' ids, by where their skill came from."""

    given: list[str] = []
    rating: list[str] = Field([], description="The stored rating as of `start_date`.")
    newcomer: list[str] = Field([], description="Neither given nor rated: the newcomer's prior.")


class Removed(BaseModel):
    """The ids that this write took out. A player's tee times go with him."""

    players: list[str] = []
    courses: list[str] = []


class UnmatchedId(BaseModel):
    """A player whose id the history has for somebody else."""

    id: str
    name: str
    history_name: str = Field(description="Who has that id in the history.")
    history_id: str = Field(description="The id under which this player is rated and kept.")


def unmatched_ids(definition: Definition, priors: Priors) -> list[UnmatchedId]:
    return [
        UnmatchedId(id=player.id, name=player.name, **asdict(mismatch))
        for player in definition.players
        if (mismatch := priors.mismatches.get(player.id))
    ]


class Amended(BaseModel):
    seq: int
    model: str
    skills: SkillSources
    known_courses: dict[str, str | None] = Field(
        description="By id, the history's name for each course; null if it has no such course."
    )
    course_records: list[str] = Field(description="The courses whose past years are known.")
    removed: Removed = Removed()
    unmatched: list[UnmatchedId] = []
    warnings: Warnings = []


class Approved(BaseModel):
    seq: int


class Received(BaseModel):
    seq: int
    ignored: list[Ignored]
    warnings: Warnings = []
