"""A claim is one report of one fact. Each kind has its key, then the same four fields.

A `value` of None retracts the fact. `at` is in Unix seconds. It is the sender's own if the claim is
`timed`, and otherwise the time of receipt or a feed's estimate.
"""

from typing import Any, Final, Literal, NamedTuple

from sim_core.shot_record import Lie

PICKED_UP: Final = "picked_up"
FEED_REVISION = -1  # of whatever a feed reports, and so below all that an operator can

Strokes = int | Literal["picked_up"]
Lying = tuple[Lie, float | None]  # and the yards to the hole
Departure = tuple[Literal["wd", "dq", "dns"], int | None]  # and the first round not completed


class ScoreClaim(NamedTuple):
    player_id: str
    round: int
    hole: int
    value: Strokes | None
    revision: int
    at: float
    timed: bool = False


class ShotClaim(NamedTuple):
    player_id: str
    round: int | None  # None in a playoff, whose holes count from 1
    hole: int
    strokes: int
    value: Lying | None
    revision: int
    at: float
    timed: bool = False


class RoundTotalClaim(NamedTuple):
    player_id: str
    round: int
    value: int | None  # strokes
    revision: int
    at: float
    timed: bool = False


class RunningTotalClaim(NamedTuple):
    """Feeds make it, and so does a correction to a hole that a feed's total counts."""

    player_id: str
    round: int
    value: tuple[int, int] | None  # holes played, and the score to par over them
    revision: int
    at: float
    timed: bool = False


class StrokesGainedClaim(NamedTuple):
    player_id: str
    round: int
    value: tuple[float, float, float, float] | None
    revision: int
    at: float
    timed: bool = False


class PlayoffClaim(NamedTuple):
    player_id: str
    hole: int  # 1 for the first extra hole
    value: int | None  # strokes
    revision: int
    at: float
    timed: bool = False


class PlayerStatusClaim(NamedTuple):
    player_id: str
    value: Departure | None
    revision: int
    at: float
    timed: bool = False


class OddsClaim(NamedTuple):
    player_id: str
    value: float | None  # decimal odds
    revision: int
    at: float
    timed: bool = False


class EventStatusClaim(NamedTuple):
    value: Literal["suspended", "cancelled", "final"] | None
    revision: int
    at: float
    timed: bool = False


class WinnerClaim(NamedTuple):
    value: str | None  # his id
    revision: int
    at: float
    timed: bool = False


class OfficialCutClaim(NamedTuple):
    value: tuple[str, ...] | None  # the ids of those who made it, sorted
    revision: int
    at: float
    timed: bool = False


class WindClaim(NamedTuple):
    time: float
    course: str | None
    kind: Literal["observed", "forecast"]
    value: float | None  # mph
    revision: int
    at: float
    timed: bool = False


CardClaim = ScoreClaim | ShotClaim | RoundTotalClaim | RunningTotalClaim  # play has begun
PlayerClaim = CardClaim | StrokesGainedClaim | PlayoffClaim | PlayerStatusClaim | OddsClaim
Claim = PlayerClaim | EventStatusClaim | WinnerClaim | OfficialCutClaim | WindClaim

# What replies and stored logs call each kind. The event's three share a name, and have a `part`.
NAMES: dict[type[Claim], str] = {
    ScoreClaim: "score",
    ShotClaim: "shot",
    RoundTotalClaim: "round_total",
    RunningTotalClaim: "running_total",
    StrokesGainedClaim: "strokes_gained",
    PlayoffClaim: "playoff",
    PlayerStatusClaim: "status",
    OddsClaim: "odds",
    EventStatusClaim: "event",
    WinnerClaim: "event",
    OfficialCutClaim: "event",
    WindClaim: "wind",
}
EVENT_PARTS: dict[type[Claim], str] = {
    EventStatusClaim: "status",
    WinnerClaim: "winner_id",
    OfficialCutClaim: "official_cut",
}


def key_of(claim: Claim) -> tuple[Any, ...]:
    return claim[:-4]


def named_key(claim: Claim) -> dict[str, Any]:
    if part := EVENT_PARTS.get(type(claim)):
        return {"part": part}
    return dict(zip(claim._fields, key_of(claim), strict=False))
