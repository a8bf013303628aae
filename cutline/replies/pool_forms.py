"""What the forms of a pool show: sets of rules, golfers to pick from, and faults to put right."""

from typing import Any, Literal

from typing_extensions import TypedDict

from cutline.replies.markets import Named

ProblemField = Literal["name", "picks", "winning_score"]


class Preset(TypedDict):
    id: str
    name: str
    description: str
    rules: dict[str, Any]


class TierChoice(TypedDict):
    name: str
    picks: int


class GolferChoice(Named):
    country: str | None
    tier: int | None  # an index of `tiers`
    salary: int | None
    win: float
    available: bool


class Choices(TypedDict):
    picks: int | None
    count: int | None
    salary_cap: int | None
    needs_guess: bool
    rated: bool  # most of the field is, so that the golfers' order and chances mean something
    tiers: list[TierChoice]
    golfers: list[GolferChoice]


class Suggestion(TypedDict):
    value: str
    label: str


class EntryProblem(TypedDict):
    """A suggestion's `value` goes in that `field` of the draft whose index is `entry`."""

    entry: int
    field: ProblemField
    pick: int | None
    place: str | None
    text: str | None
    code: str
    message: str
    suggestions: list[Suggestion]


class ReadDraft(TypedDict):
    name: str
    place: str | None
    picks: list[str]
    winning_score: str | int | None
    players: list[str | None]


class SheetReading(TypedDict):
    """`entries` is how many of the drafts have no problem."""

    entries: int
    notes: list[str]
    problems: list[EntryProblem]
    drafts: list[ReadDraft]
