"""Open-Meteo's forecast API (https://open-meteo.com; its data is under CC BY 4.0)."""

from datetime import date
from typing import Annotated, Literal

import httpx
from pydantic import BaseModel, Field, ValidationError

from cutline.errors import CutlineError, UnavailableError

FORECAST_DAYS = 16  # today included

_TIMEOUT = httpx.Timeout(20, connect=5)
_MOST_HOURS = 24 * 40


class _Units(BaseModel):
    wind_speed_10m: Literal["mp/h", "mph"]


class _Hourly(BaseModel):
    time: list[Annotated[int, Field(ge=0, lt=2**32)]] = Field(max_length=_MOST_HOURS)
    wind_speed_10m: list[Annotated[float, Field(ge=0)] | None]


class _Reply(BaseModel):
    hourly_units: _Units
    hourly: _Hourly


class _Refusal(BaseModel):
    reason: str


def hourly_wind(
    url: str, latitude: float, longitude: float, first: date, last: date
) -> dict[int, float]:
    """Mph at ten metres, by Unix time, over these days in UTC. `url` may hold an API key."""
    query: dict[str, str | float] = {
        "latitude": latitude,
        "longitude": longitude,
        "hourly": "wind_speed_10m",
        "wind_speed_unit": "mph",
        "timeformat": "unixtime",
        "start_date": first.isoformat(),
        "end_date": last.isoformat(),
    }
    try:
        response = httpx.get(httpx.URL(url).copy_merge_params(query), timeout=_TIMEOUT)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise CutlineError("CUTLINE_OPEN_METEO_URL must be an http or https address") from None
    except httpx.RequestError as error:
        raise UnavailableError(f"Cannot reach Open-Meteo: {error}") from None
    try:
        if response.status_code == 400:
            reason = _Refusal.model_validate_json(response.content).reason
            raise CutlineError(f"Open-Meteo refused the request: {reason[:200]!r}")
        if not response.is_success:
            raise UnavailableError(f"Open-Meteo answered {response.status_code}")
        hourly = _Reply.model_validate_json(response.content).hourly
    except ValidationError:
        raise UnavailableError("Open-Meteo's answer is not hourly wind in mph") from None
    if len(hourly.time) != len(hourly.wind_speed_10m):
        raise UnavailableError("Open-Meteo's answer has hours and speeds that do not match")
    speeds = zip(hourly.time, hourly.wind_speed_10m, strict=True)
    return {moment: mph for moment, mph in speeds if mph is not None}
