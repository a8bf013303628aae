"""The shapes that readers get. They are plain dicts, which orjson writes fastest."""

from datetime import datetime
from typing import Any, Literal, NotRequired, get_args

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from sim_core.markets.odds import Odds
from sim_core.shot_record import Lie
from sim_core.tournament import Skill

Market = Literal["win", "top_5", "top_10", "top_20", "make_cut"]
MARKETS: tuple[Market, ...] = get_args(Market)
MarketStatus = Literal["open", "suspended", "settled"]
Suspension = Literal["cancelled", "operator", "play", "stale"]


class Tradable(TypedDict):
    """Whether a reply's prices may be traded and, if they are suspended, why."""

    market_status: MarketStatus
    suspension: Suspension | None


class HoleScore(TypedDict):
    strokes: int
    probability: float


class Ball(TypedDict):
    """Where it lies after `strokes`, and the chance of each score on the hole.

    In a playoff, `hole` is 1 for the first extra hole.
    """

    hole: int
    strokes: int
    lie: Lie
    yards: float | None
    chances: list[HoleScore]


class PlayerPrediction(TypedDict):
    id: str
    name: str
    rated: bool  # false where his skill is only the newcomer's prior
    status: str
    position: int | None
    to_par: int
    points: NotRequired[int]
    today: int
    round: int
    thru: int
    ball: Ball | None
    win: float
    top_5: float
    top_10: float
    top_20: float
    make_cut: float
    standard_error: NotRequired[dict[str, float]]  # this and the next two by market, if asked for
    odds: NotRequired[dict[str, Odds]]
    quote: NotRequired[dict[str, Odds]]


class CutLine(TypedDict):
    """The worst score that makes the cut: `points` in Stableford, else `to_par`."""

    to_par: NotRequired[int]
    points: NotRequired[int]
    probability: float
    standard_error: NotRequired[float]
    odds: NotRequired[Odds]
    quote: NotRequired[Odds]


class Gap(TypedDict):
    """A hole missing behind the player's latest. It is simulated, or par in a final event."""

    player_id: str
    round: int
    hole: int


class ExtraHole(TypedDict):
    """A score in a playoff. `hole` is 1 for the first extra hole."""

    player_id: str
    hole: int
    strokes: int


BALL: dict[str, Any] = {"hole": 12, "strokes": 2, "lie": "green", "yards": 6.3} | {
    "chances": [{"strokes": 3, "probability": 0.2}, {"strokes": 4, "probability": 0.8}]
}
_EXAMPLE: dict[str, Any] = {
    "tournament_id": "spring",
    "name": "Spring Open",
    "simulated": False,
    "seq": 812,
    "status": "live",
    "market_status": "suspended",
    "suspension": "operator",  # OpenAPI would leave out a null
    "scoring": "stroke",
    "sims": 20000,
    "model": "2024.1",
    "dead_heat": False,
    "updated_at": "2027-04-02T18:00:01Z",
    "last_score_at": "2027-04-02T18:00:00Z",
    "players": [
        {"id": "p1", "name": "Player One", "rated": True, "status": "active", "position": 3}
        | {"to_par": -5, "today": -2, "round": 2, "thru": 11, "win": 0.081, "top_5": 0.33}
        | {"top_10": 0.52, "top_20": 0.74, "make_cut": 0.998, "ball": BALL}
    ],
    "cut_line": [{"to_par": -1, "probability": 0.46}],
    "playoff": [],
    "gaps": [],
    "warnings": [],
}


@with_config(ConfigDict(json_schema_extra={"examples": [_EXAMPLE]}))
class Predictions(Tradable):
    tournament_id: str
    name: str
    simulated: bool
    seq: int
    status: str
    scoring: str
    sims: int
    model: str
    dead_heat: bool
    updated_at: datetime
    last_score_at: datetime | None
    players: list[PlayerPrediction]
    cut_line: list[CutLine]
    playoff: list[ExtraHole]
    gaps: list[Gap]
    warnings: list[str]


class Distribution(TypedDict):
    id: str
    name: str
    skill: Skill
    source: str


class Distributions(TypedDict):
    tournament_id: str
    players: list[Distribution]
