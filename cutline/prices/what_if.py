"""The forecast under a batch that is never logged."""

import math
import time
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.inputs.batch import Batch
from cutline.inputs.checks import check_claim
from cutline.inputs.result import Result
from cutline.inputs.to_core import FactsBuilder, Inputs
from cutline.prices.pricer import Pricer
from cutline.prices.snapshot import make_snapshot
from cutline.replies.predictions import MARKETS
from sim_core.forecast import forecast


def what_if(pricer: Pricer, batch: Batch, dead_heat: bool) -> dict[str, Any]:
    inputs = _supposing(pricer.inputs, batch)
    Result(inputs).check(pricer.inputs)
    supposed = forecast(
        inputs.tournament, inputs.facts, inputs.priors.model, pricer.sims, inputs.definition.seed
    )
    content = make_snapshot(inputs, supposed).predictions(dead_heat)
    reply: dict[str, Any] = {"hypothetical": True, **content}
    before = {player.id: player for player in pricer.snapshot().players}
    for player in reply["players"]:
        player["before"] = {
            market: before[player["id"]].chance(market, dead_heat) for market in MARKETS
        }
    pricer.quoter.annotate(content, errors=True)
    return reply


def _supposing(inputs: Inputs, batch: Batch) -> Inputs:
    """Each report replaces the standing one, whatever its revision.

    A score without `at` keeps the time that its hole has, or has none: the model's clock is the
    time of the latest score, and a request must not move it to the present.
    """
    builder, now = FactsBuilder(inputs.tournament, inputs.facts), time.time()
    for place, claim in batch.claims(received_at=math.nan):
        check_claim(inputs.tournament, place, claim, now)
        builder.enter(claim)
    facts = builder.facts()
    at = np.where(np.isnan(facts.at) & (facts.strokes > 0), inputs.facts.at, facts.at)
    return replace(inputs, facts=replace(facts, at=at, wind=inputs.facts.wind))
