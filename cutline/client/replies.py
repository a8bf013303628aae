"""The replies that only a server gives. A test holds each to the server's OpenAPI schema."""

from datetime import datetime
from typing import Literal, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from cutline.inputs.definition import CutSpec
from cutline.prices.predictions import PlayerPrediction
from cutline.prices.quotes import Price
from cutline.prices.schemas import Basis, Named, PlayerFinish, PlayerScores
from cutline.replies import Ignored


class Listed(BaseModel):
    id: str
    name: str
    simulated: bool
    seq: int
    updated_at: datetime


class Listing(BaseModel):
    tournaments: list[Listed]


class Unmatched(BaseModel):
    id: str
    name: str
    reason: str


class Taken(BaseModel):
    """What came of a provider's body. Only the outcome `applied` changes anything."""

    seq: int
    outcome: Literal["applied", "unchanged", "seen", "older"]
    event_id: str | None
    name: str
    source: str
    phase: Literal["scheduled", "in_play", "between_rounds", "suspended", "final"]
    cut: CutSpec | None
    cut_basis: Literal["operator", "query", "body", "table"]
    assumed: list[str]
    unmatched: list[Unmatched] = []
    ignored: list[Ignored] = []


class SavedPool(TypedDict):
    id: str
    name: str | None
    entries: int
    version: str


class SavedPools(TypedDict):
    pools: list[SavedPool]


class CardHole(TypedDict):
    """`field_to_par` is the hole's difficulty. One still to play also has his own outlook."""

    hole: int
    par: int
    yards: float | None
    strokes: int | None
    field_to_par: float
    expected_to_par: NotRequired[float]
    chances: NotRequired[dict[str, float]]


class Card(TypedDict):
    """Holes are in his order of play. `form` is his gain on the day, beyond his skill."""

    round: int
    course: str
    tee_time: datetime | None
    thru: int
    strokes: int | None
    score: int | None
    form: float
    holes: list[CardHole]


class Belief(TypedDict):
    """Of his mean strokes gained a round."""

    mean: float
    uncertainty: float


class SkillStory(TypedDict):
    """`prior.mean`, `from_odds` and `from_play` add up to `updated.mean`."""

    source: str
    rounds: float
    sd: float
    prior: Belief
    from_odds: float
    from_play: float
    updated: Belief


class PlayerCard(Basis):
    player: PlayerPrediction
    country: str | None
    starting_strokes: int
    skill: SkillStory
    rounds: list[Card]
    finish: PlayerFinish
    score: PlayerScores


class Moment(TypedDict):
    """`holes` is the mean number played by those still in: a clock without nights."""

    seq: int
    status: str
    holes: float
    last_score_at: datetime | None
    updated_at: datetime
    sims: int
    standard_error: float


class Peak(TypedDict):
    win: float
    seq: int
    holes: float


class Role(Named):
    position: int | None
    opening_win: float | None
    peak: Peak


class Story(TypedDict):
    """`champion` and `runners_up` wait for the result; until then `collapse` is off the lead."""

    champion: Role | None
    runners_up: list[Role]
    favourite: Role | None
    collapse: Role | None


class Curves(Named):
    """One value for each point, null where he had none."""

    position: list[int | None]
    score: list[int | None]
    win: NotRequired[list[float | None]]
    top_5: NotRequired[list[float | None]]
    top_10: NotRequired[list[float | None]]
    top_20: NotRequired[list[float | None]]
    make_cut: NotRequired[list[float | None]]


class History(TypedDict):
    """`complete` is false while stretches that no server recorded are being made from the log."""

    tournament_id: str
    seq: int
    scoring: str
    dead_heat: bool
    complete: bool
    story: Story
    points: list[Moment]
    players: list[Curves]


class Why(TypedDict):
    """These add up to the move. `other` is amendments, official results and simulation error."""

    own_score: float
    others_scores: float
    conditions: float
    skill: float
    other: float


class Move(Named):
    before: Price
    after: Price
    move: float
    why: Why


class Moves(Basis):
    from_seq: int
    market: str
    dead_heat: bool
    cause_sims: int
    players: list[Move]
