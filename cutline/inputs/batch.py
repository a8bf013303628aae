"""The bodies that report what happened, and the claims that each makes."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, StrictBool, model_validator

from cutline import limits
from cutline.inputs.claims import PICKED_UP, Claim
from cutline.inputs.definition import Gain
from cutline.inputs.fields import NUMBER, Body, Hole, Round, Text, Timestamp
from sim_core.facts import MAX_STROKES
from sim_core.tournament import HOLES

_Strokes = Annotated[int, Field(ge=1, le=MAX_STROKES), NUMBER]
_Statement = tuple[str, tuple[Any, ...], Any]  # a claim's kind, key and value


class Report(Body):
    revision: Annotated[int, Field(ge=0, le=limits.REVISION), NUMBER] = Field(
        0, description="The highest wins. Raise it with each correction."
    )
    at: Timestamp | None = Field(None, description="When it happened; by default, on receipt.")

    def statements(self) -> Iterator[_Statement]:
        raise NotImplementedError


class Score(Report):
    player_id: Text
    round: Round
    hole: Hole
    strokes: _Strokes | None = Field(None, description="Required unless picked up; null retracts.")
    picked_up: StrictBool = Field(False, description="Stableford: no score, and the worst points.")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.picked_up and self.strokes is not None:
            raise ValueError("A hole that was picked up has no strokes")
        if not self.picked_up and "strokes" not in self.model_fields_set:
            raise ValueError("strokes is required; send null to retract a score")
        return self

    def statements(self) -> Iterator[_Statement]:
        value = PICKED_UP if self.picked_up else self.strokes
        yield "score", (self.player_id, self.round, self.hole), value


class RoundTotal(Report):
    """A finished round whose holes are not all known."""

    player_id: Text
    round: Round
    strokes: Annotated[int, Field(ge=2 * HOLES, le=200), NUMBER] | None

    def statements(self) -> Iterator[_Statement]:
        yield "round_total", (self.player_id, self.round), self.strokes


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

    def statements(self) -> Iterator[_Statement]:
        value = self.categories and tuple(self.categories.model_dump().values())
        yield "strokes_gained", (self.player_id, self.round), value


class PlayoffScore(Report):
    player_id: Text
    hole: Annotated[int, Field(ge=1, le=limits.PLAYOFF_HOLES), NUMBER] = Field(
        description="1 for the first extra hole, whichever hole of the course that is."
    )
    strokes: _Strokes | None

    def statements(self) -> Iterator[_Statement]:
        yield "playoff", (self.player_id, self.hole), self.strokes


class Status(Report):
    player_id: Text
    status: Literal["active", "wd", "dq", "dns"] = Field(
        description="`active` undoes the others. The cut follows from the scores."
    )
    round: Round | None = Field(None, description="The first that he does not complete.")

    def statements(self) -> Iterator[_Statement]:
        value = None if self.status == "active" else (self.status, self.round)
        yield "status", (self.player_id,), value


class Odds(Report):
    """An outright price from before the event."""

    player_id: Text
    decimal_odds: Annotated[float, Field(gt=1, le=1e6), NUMBER] | None

    def statements(self) -> Iterator[_Statement]:
        yield "odds", (self.player_id,), self.decimal_odds


class Event(Report):
    """Omitted parts stay, and null clears one."""

    status: Literal["live", "suspended", "final"] | None = Field(
        None, description="`live` undoes the others, and the winner with them."
    )
    winner_id: Text | None = None
    official_cut: list[Text] | None = Field(None, min_length=1, max_length=limits.PLAYERS)

    def statements(self) -> Iterator[_Statement]:
        reopened = self.status == "live"
        if "status" in self.model_fields_set:
            yield "event", ("status",), None if reopened else self.status
        if "winner_id" in self.model_fields_set or reopened:
            yield "event", ("winner_id",), self.winner_id
        if "official_cut" in self.model_fields_set:
            made_it = tuple(sorted(set(self.official_cut))) if self.official_cut else None
            yield "event", ("official_cut",), made_it


class WindReading(Report):
    time: Timestamp
    mph: Annotated[float, Field(ge=0, le=100), NUMBER] | None
    course: Text | None = Field(None, description="By default, every course.")
    kind: Literal["observed", "forecast"] = Field(
        "forecast", description="An observation outranks a forecast for the same time."
    )

    def statements(self) -> Iterator[_Statement]:
        yield "wind", (self.time.timestamp(), self.course, self.kind), self.mph


_Item = TypeVar("_Item")
_Items = Annotated[list[_Item], Field(max_length=limits.BATCH_ITEMS, fail_fast=True)]


class Reports(Body):
    def claims(self, received_at: float) -> Iterator[tuple[str, Claim]]:
        """Each claim in order, beside the place in the body that makes it."""
        for name, part in self:
            for index, report in enumerate(part if isinstance(part, list) else [part]):
                if report is not None:
                    place = name if report is part else f"{name}[{index}]"
                    at = report.at.timestamp() if report.at else received_at
                    for kind, key, value in report.statements():
                        yield place, Claim(kind, key, value, report.revision, at)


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
