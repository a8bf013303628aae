"""The bodies that report what happened, and the claims that each makes."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, StrictBool, ValidationInfo, field_validator, model_validator

from cutline import limits
from cutline.inputs.claims import (
    PICKED_UP,
    Claim,
    EventStatusClaim,
    OddsClaim,
    OfficialCutClaim,
    PlayerStatusClaim,
    PlayoffClaim,
    RoundTotalClaim,
    ScoreClaim,
    ShotClaim,
    Strokes,
    StrokesGainedClaim,
    WindClaim,
    WinnerClaim,
)
from cutline.inputs.definition import Gain
from cutline.inputs.fields import NUMBER, Body, Hole, Round, Text, Timestamp
from sim_core.facts import MAX_STROKES
from sim_core.shot_record import Lie
from sim_core.tournament import HOLES

_Strokes = Annotated[int, Field(ge=1, le=MAX_STROKES), NUMBER]
_PlayoffHole = Annotated[int, Field(ge=1, le=limits.PLAYOFF_HOLES), NUMBER]


class Report(Body):
    revision: Annotated[int, Field(ge=0, le=limits.REVISION), NUMBER] = Field(
        0, description="The highest wins. Raise it with each correction."
    )
    at: Timestamp | None = Field(None, description="When it happened; by default, on receipt.")

    def claims(self, received_at: float) -> Iterable[Claim]:
        raise NotImplementedError

    def _stamp(self, received_at: float) -> tuple[int, float, bool]:
        """The last three fields of its claims."""
        at = self.at.timestamp() if self.at else received_at
        return self.revision, at, at != received_at


class Score(Report):
    player_id: Text
    round: Round
    hole: Hole
    strokes: _Strokes | None = Field(None, description="Required unless picked up; null retracts.")
    picked_up: StrictBool = Field(False, description="Stableford: no score, and the worst points.")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.strokes is not None:
            if self.picked_up:
                raise ValueError("A hole that was picked up has no strokes")
        elif not self.picked_up and "strokes" not in self.model_fields_set:
            raise ValueError("strokes is required; send null to retract a score")
        return self

    def claims(self, received_at: float) -> Iterable[Claim]:
        value: Strokes | None = PICKED_UP if self.picked_up else self.strokes
        revision, at, timed = self._stamp(received_at)
        return (ScoreClaim(self.player_id, self.round, self.hole, value, revision, at, timed),)


class Shot(Report):
    """Where a ball lies after so many strokes. The hole's score outranks it."""

    player_id: Text
    playoff: StrictBool = Field(False, description="If so, `hole` is 1 for the first extra hole.")
    round: Round | None = Field(
        None, validate_default=True, description="Required, except in a playoff."
    )
    hole: _PlayoffHole
    strokes: _Strokes = Field(description="So far on this hole, penalties included.")
    lie: Lie | None = Field(
        description="`penalty` is in water or lost, with the penalty still to add; null retracts."
    )
    yards: Annotated[float, Field(ge=0, le=limits.YARDS), NUMBER] | None = Field(
        None, description="To the hole, on the green too."
    )

    @field_validator("round")
    @classmethod
    def _in_a_round_or_a_playoff(cls, number: int | None, info: ValidationInfo) -> int | None:
        if info.data.get("playoff") and number is not None:
            raise ValueError("A shot in a playoff has no round")
        if info.data.get("playoff") is False and number is None:
            raise ValueError("Field required")
        return number

    @field_validator("hole")
    @classmethod
    def _on_the_course(cls, hole: int, info: ValidationInfo) -> int:
        if hole > HOLES and not info.data.get("playoff"):
            raise ValueError(f"Input should be less than or equal to {HOLES}")
        return hole

    @field_validator("yards")
    @classmethod
    def _fits_the_lie(cls, yards: float | None, info: ValidationInfo) -> float | None:
        lie = info.data.get("lie")
        if yards and lie == "holed":
            raise ValueError("A ball that is holed is 0 yards from the hole")
        if yards and lie in ("green", "fringe") and yards > limits.GREEN_YARDS:
            raise ValueError(f"A ball on the {lie} is within {limits.GREEN_YARDS} yards")
        return yards

    def claims(self, received_at: float) -> Iterable[Claim]:
        value = (self.lie, 0.0 if self.lie == "holed" else self.yards) if self.lie else None
        key = self.player_id, self.round, self.hole, self.strokes
        return (ShotClaim(*key, value, *self._stamp(received_at)),)


class RoundTotal(Report):
    """A finished round whose holes are not all known."""

    player_id: Text
    round: Round
    strokes: Annotated[int, NUMBER] | None = Field(description="50 to 200; null retracts.")

    def claims(self, received_at: float) -> Iterable[Claim]:
        yield RoundTotalClaim(self.player_id, self.round, self.strokes, *self._stamp(received_at))


class Categories(Body):
    sg_ott: Gain
    sg_app: Gain
    sg_arg: Gain
    sg_putt: Gain


class StrokesGained(Report):
    """A finished round's strokes gained against the field."""

    player_id: Text
    round: Round
    categories: Categories | None

    def claims(self, received_at: float) -> Iterable[Claim]:
        gains = self.categories
        value = (gains.sg_ott, gains.sg_app, gains.sg_arg, gains.sg_putt) if gains else None
        yield StrokesGainedClaim(self.player_id, self.round, value, *self._stamp(received_at))


class PlayoffScore(Report):
    player_id: Text
    hole: _PlayoffHole = Field(
        description="1 for the first extra hole, whichever hole of the course that is."
    )
    strokes: _Strokes | None

    def claims(self, received_at: float) -> Iterable[Claim]:
        yield PlayoffClaim(self.player_id, self.hole, self.strokes, *self._stamp(received_at))


class Status(Report):
    player_id: Text
    status: Literal["active", "wd", "dq", "dns"] = Field(
        description="`active` undoes the others. The cut follows from the scores."
    )
    round: Round | None = Field(None, description="The first that he does not complete.")

    def claims(self, received_at: float) -> Iterable[Claim]:
        value = None if self.status == "active" else (self.status, self.round)
        yield PlayerStatusClaim(self.player_id, value, *self._stamp(received_at))


class Odds(Report):
    """An outright price from before the event."""

    player_id: Text
    decimal_odds: Annotated[float, Field(gt=1, le=1e6), NUMBER] | None

    def claims(self, received_at: float) -> Iterable[Claim]:
        yield OddsClaim(self.player_id, self.decimal_odds, *self._stamp(received_at))


class Event(Report):
    """Omitted parts stay, and null clears one."""

    status: Literal["live", "suspended", "cancelled", "final"] | None = Field(
        None, description="`cancelled` ends it with no result. `live` undoes any, and the winner."
    )
    winner_id: Text | None = None
    official_cut: list[Text] | None = Field(None, min_length=1, max_length=limits.PLAYERS)

    def claims(self, received_at: float) -> Iterable[Claim]:
        if "status" in self.model_fields_set:
            yield EventStatusClaim(
                None if self.status == "live" else self.status, *self._stamp(received_at)
            )
        if "winner_id" in self.model_fields_set or self.status == "live":
            yield WinnerClaim(self.winner_id, *self._stamp(received_at))
        if "official_cut" in self.model_fields_set:
            made_it = tuple(sorted(set(self.official_cut))) if self.official_cut else None
            yield OfficialCutClaim(made_it, *self._stamp(received_at))


class WindReading(Report):
    time: Timestamp
    mph: Annotated[float, Field(ge=0, le=100), NUMBER] | None
    course: Text | None = Field(None, description="By default, every course.")
    kind: Literal["observed", "forecast"] = Field(
        "forecast", description="An observation outranks a forecast for the same time."
    )

    def claims(self, received_at: float) -> Iterable[Claim]:
        yield WindClaim(
            self.time.timestamp(), self.course, self.kind, self.mph, *self._stamp(received_at)
        )


_Item = TypeVar("_Item")
_Items = Annotated[list[_Item], Field(max_length=limits.BATCH_ITEMS, fail_fast=True)]


class Reports(Body):
    def claims(self, received_at: float) -> Iterator[tuple[str, Claim]]:
        """Each claim in order, beside the place in the body that makes it."""
        for name, part in self:
            if isinstance(part, Report):
                yield from ((name, claim) for claim in part.claims(received_at))
            elif isinstance(part, list) and part and isinstance(part[0], Report):
                for index, report in enumerate(part):
                    for claim in report.claims(received_at):
                        yield f"{name}[{index}]", claim


class Batch(Reports):
    """Every part is optional. A batch is taken whole or not at all."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "scores": [{"player_id": "p1", "round": 1, "hole": 10, "strokes": 4}],
                    "statuses": [{"player_id": "p2", "status": "wd", "round": 2}],
                }
            ]
        }
    )

    scores: _Items[Score] = Field([])
    shots: _Items[Shot] = Field([])
    round_totals: _Items[RoundTotal] = Field([])
    strokes_gained: _Items[StrokesGained] = Field([])
    playoff: _Items[PlayoffScore] = Field([])
    statuses: _Items[Status] = Field([])
    odds: _Items[Odds] = Field([])
    event: Event | None = None


class WindBatch(Reports):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"wind": [{"time": "2027-04-01T18:00:00Z", "mph": 18}]}]}
    )

    wind: list[WindReading] = Field(max_length=limits.WIND_READINGS, fail_fast=True)
