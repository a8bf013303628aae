"""The snapshot with options: as of an earlier write, as odds, or with standard errors."""

from typing import Any

import orjson
from fastapi import Request, Response
from pydantic import BaseModel, Field, ValidationError

from app.forecasts import limits
from app.forecasts.context import Seq, read
from app.services import services
from cutline.errors import ForbiddenError, InvalidError, UnauthorizedError
from cutline.prices.quotes import AskedOdds, Quoter


class _Options(BaseModel):
    """Read only when one is given: as FastAPI parameters they would slow every poll by a third."""

    seq: Seq = None
    odds_format: AskedOdds = None
    standard_error: bool = Field(False, description="Add each chance's Monte Carlo error.")


OPTIONS = frozenset(_Options.model_fields)
PARAMETERS = [
    {"name": name, "in": "query", "description": schema["description"], "schema": schema}
    for name, schema in _Options.model_json_schema()["properties"].items()
]


async def with_options(
    request: Request, tournament_id: str, min_seq: int, dead_heat: bool
) -> Response:
    try:
        options = _Options.model_validate(dict(request.query_params))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InvalidError(fault["msg"], str(fault["loc"][0])) from None
    is_past, errors = options.seq is not None, options.standard_error
    reading = await read(request, tournament_id, min_seq, options.seq, None, options.odds_format)
    inputs, live = reading.inputs, reading.live
    work = inputs.definition.sims * len(inputs.definition.players)
    if is_past and inputs.seq != live.seq and work > limits.PAST_PLAYER_SIMS:
        try:
            services(request).access.check_key(request)
        except (UnauthorizedError, ForbiddenError):
            cause = f"Remaking {inputs.definition.sims:,} simulations needs a write key"
            raise UnauthorizedError(cause, "Authorization") from None

    def build() -> bytes | dict[str, Any]:
        snapshot = reading.desk.snapshot(inputs, inputs.definition.sims, live) if is_past else live
        body = snapshot.predictions(dead_heat).body
        if not errors and not reading.odds_format:
            return body
        content: dict[str, Any] = orjson.loads(body)
        Quoter(content["sims"], reading.odds_format).annotate(content, errors)
        return content

    return await reading.reply(build, is_past or live.seq)
