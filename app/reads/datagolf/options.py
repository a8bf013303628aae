"""Each route's query. Unknown parameters are ignored, as Data Golf's clients need."""

from typing import Annotated, Any, Literal, Self

from fastapi import Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from cutline.errors import CutlineError
from cutline.inputs.fields import Id, Text
from cutline.limits import PLAYERS

ADDED_POSITIONS = 50

_ANY_CASE = BeforeValidator(str.lower)
_DEAD_HEAT = "`yes` shares top-N places among ties; `no` pays them in full."

OddsFormat = Literal["percent", "american", "decimal", "fraction"]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True)

    file_format: Annotated[Literal["json", "csv"], _ANY_CASE] = "json"

    @classmethod
    def of(cls, request: Request) -> Self:
        """A blank value is the default. A bad one gets 400, on which those clients raise."""
        given = {name: value.strip() for name, value in request.query_params.items()}
        try:
            return cls.model_validate({name: value for name, value in given.items() if value})
        except ValidationError as error:
            fault = error.errors()[0]
            raise CutlineError(fault["msg"], str(fault["loc"][0])) from None

    @classmethod
    def documented(cls) -> dict[str, Any]:
        fields = cls.model_json_schema()["properties"].items()
        return {
            "parameters": [
                {"name": name, "in": "query", "schema": schema, "explode": False}
                for name, schema in fields
            ]
        }


class EventOptions(Options):
    tour: Text = Field("pga", description="Its live tournament is served, else its latest.")
    event: Id | None = Field(None, description="A tournament's id, in place of `tour`.")


class InPlayOptions(EventOptions):
    odds_format: Annotated[OddsFormat, _ANY_CASE] = Field(
        "percent", description="`percent` is from 0 to 1."
    )
    dead_heat: bool = Field(False, description=_DEAD_HEAT)


class PreTournamentOptions(InPlayOptions):
    dead_heat: bool = Field(True, description=_DEAD_HEAT)
    add_position: Annotated[
        tuple[Annotated[int, Field(ge=1, le=PLAYERS)], ...],
        Field(max_length=ADDED_POSITIONS, description="Further top-N markets, as in `3,30`."),
        BeforeValidator(lambda text: text.replace(",", " ").split()),
    ] = ()


class RatingOptions(Options):
    display: Annotated[Literal["value", "rank"], _ANY_CASE] = "value"
