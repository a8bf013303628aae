"""The types that checked inputs are made of."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from sim_core.facts import MAX_ROUNDS
from sim_core.tournament import HOLES

_MOST_FIELDS = 50
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FIRST, _LAST = datetime(1850, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)


class Body(BaseModel):
    """An unknown field is refused, since it is most likely a typo for one that matters."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_a_flood_of_fields(cls, given: object) -> object:
        """Naming each of a million unknown fields would take seconds."""
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError(f"Too many fields; the known ones are {', '.join(cls.model_fields)}")
        return given


def _number(value: object) -> object:
    if isinstance(value, (bool, str)):
        raise ValueError("Input should be a number")
    return value


@lru_cache(maxsize=4096)  # a batch names each player many times
def _text(value: str) -> str:
    if _CONTROL.search(value):
        raise ValueError("Control characters are not allowed")
    if value.isspace():
        raise ValueError("Input should not be blank")
    return value


def _moment(value: datetime) -> datetime:
    # The year settles nearly every case, and comparing across time zones is slow.
    if not (_FIRST.year < value.year < _LAST.year - 1 or _FIRST <= value < _LAST):
        raise ValueError(f"The year should be from {_FIRST.year} to {_LAST.year - 1}")
    return value.astimezone(UTC)


# Unlike strict mode, this takes 4.0 for 4. It goes last, so that bounds reach the OpenAPI schema.
NUMBER = BeforeValidator(_number)

Text = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_text)]
Timestamp = Annotated[AwareDatetime, AfterValidator(_moment)]
Round = Annotated[int, Field(ge=1, le=MAX_ROUNDS), NUMBER]
Hole = Annotated[int, Field(ge=1, le=HOLES), NUMBER]
Money = Annotated[float, Field(ge=0, le=1e12), NUMBER]
ID_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.:~-]*$"
Id = Annotated[str, Field(pattern=ID_PATTERN, max_length=100)]
