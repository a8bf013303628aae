"""The snapshot with options: as of an earlier write, as odds, or with standard errors."""

from typing import Any

import orjson
from fastapi import Response

from app.errors import ForbiddenError, UnauthorizedError
from app.markets import limits
from app.markets.prices import Quoter
from app.markets.reading import Reading
from app.services import services


async def snapshot_with_options(reading: Reading, dead_heat: bool, errors: bool) -> Response:
    is_past = "seq" in reading.request.query_params
    inputs, live = reading.inputs, reading.live
    work = inputs.definition.sims * len(inputs.definition.players)
    if is_past and inputs.seq != live.seq and work > limits.PAST_PLAYER_SIMS:
        try:
            services(reading.request).access.check_key(reading.request)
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
