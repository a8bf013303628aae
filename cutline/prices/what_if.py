"""The forecast under a batch that is never logged."""

import math
import time
from dataclasses import replace
from typing import Any

import numpy as np

from app.forecasts.context import ReadContext
from app.tournaments.receive import check
from app.tournaments.state import Inputs
from cutline.inputs.batch import Batch
from cutline.inputs.to_core import FactsBuilder
from cutline.prices.predictions import MARKETS
from cutline.prices.snapshot import predictions
from sim_core.forecast import forecast


def what_if(reading: ReadContext, batch: Batch, dead_heat: bool) -> dict[str, Any]:
    inputs = _supposing(reading.inputs, batch)
    supposed = forecast(
        inputs.tournament, inputs.facts, inputs.priors.model, reading.sims, inputs.definition.seed
    )
    reply: dict[str, Any] = {"hypothetical": True, **predictions(inputs, supposed, dead_heat)}
    before = {player["id"]: player for player in reading.snapshot(dead_heat)["players"]}
    for player in reply["players"]:
        player["before"] = {market: before[player["id"]][market] for market in MARKETS}
    reading.quoter.annotate(reply, errors=True)
    return reply


def _supposing(inputs: Inputs, batch: Batch) -> Inputs:
    """Each report replaces the standing one, whatever its revision.

    A score without `at` keeps the time that its hole has, or has none: the model's clock is the
    time of the latest score, and a request must not move it to the present.
    """
    sheet, now = FactsBuilder(inputs.tournament, inputs.facts), time.time()
    for place, claim in batch.claims(received_at=math.nan):
        check(inputs.tournament, place, claim, now)
        sheet.enter(claim)
    facts = sheet.facts()
    at = np.where(np.isnan(facts.at) & (facts.strokes > 0), inputs.facts.at, facts.at)
    return replace(inputs, facts=replace(facts, at=at, wind=inputs.facts.wind))
