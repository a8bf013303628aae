"""Prices under scores and adjustments that are never logged."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np

from cutline.inputs.adjusting import with_adjustments
from cutline.inputs.batch import Batch
from cutline.inputs.checks import check_claim
from cutline.inputs.claims import RoundTotalClaim, ShotClaim
from cutline.inputs.result import Result
from cutline.inputs.to_core import FactsBuilder, Inputs
from cutline.inputs.totals import check_total, moved_totals
from cutline.prices.pricer import Pricer
from cutline.replies.predictions import MARKETS
from sim_core.facts import Facts
from sim_core.rules.cards import read_cards
from sim_core.rules.field import read_field
from sim_core.tournament import TeeTime, Tournament


def supposing(pricer: Pricer, supposition: Batch) -> Pricer:
    """One from which any market can be had as if it were so, on the same draws."""
    real = pricer.inputs
    inputs = _with_batch(with_adjustments(real, supposition), supposition, pricer.results.give_way)
    if supposition.event and supposition.event.status == "final":
        Result(inputs).check(real)
    elif Result(inputs).lacks().keys() - Result(real).lacks().keys():
        inputs.facts.status = None  # it undoes the result, as by a tie, so play goes on
    stated = real.supposed + supposition.model_dump_json(exclude_unset=True)
    inputs = replace(inputs, supposed=sha256(stated.encode()).hexdigest())
    return replace(pricer, inputs=inputs, at_hand=None)


def what_if(pricer: Pricer, supposition: Batch, dead_heat: bool) -> dict[str, Any]:
    supposed = supposing(pricer, supposition)
    content = supposed.snapshot().predictions(dead_heat, pricer.stale)
    reply: dict[str, Any] = {"hypothetical": True, **content}
    before = {player.id: player for player in pricer.snapshot().players}
    for player in reply["players"]:
        player["before"] = {
            market: before[player["id"]].chance(market, dead_heat) for market in MARKETS
        }
    supposed.quoter.annotate(content, errors=True)
    return reply | {"replaced": _replaced(pricer.inputs, supposed.inputs)}


def _replaced(real: Inputs, supposed: Inputs) -> list[dict[str, Any]]:
    """The real holes' scores that it changes or retracts."""
    was, players = real.facts.strokes, real.tournament.players
    changed = np.argwhere((was > 0) & (was != supposed.facts.strokes)).tolist()
    return [
        {"player_id": players[row].id, "round": index + 1, "hole": hole + 1}
        | {"strokes": None if real.assumed_strokes else int(was[row, index, hole])}
        for row, index, hole in changed
    ]


def _with_batch(inputs: Inputs, batch: Batch, give_way: Callable[[], None]) -> Inputs:
    """Each report replaces the standing one, whatever its revision.

    A score without `at` keeps the time that its hole has, or has none: the model's clock is the
    time of the latest score, and a request must not move it to the present.
    """
    tournament, standing, now = _with_starts(inputs), inputs.facts, time.time()
    reports = []
    for place, claim in batch.claims(received_at=math.nan):
        check_claim(tournament, place, claim, now)
        reports.append((place, claim))
        give_way()
    claims = [claim for _, claim in reports]
    shots = {(c.player_id, c.round, c.hole) for c in claims if isinstance(c, ShotClaim) and c.round}
    start = replace(standing, supposed_shots=standing.supposed_shots | shots)
    builder = FactsBuilder(tournament, replace(inputs, facts=start))
    for claim in (*moved_totals(tournament, standing, claims), *claims):
        builder.enter(claim)
        give_way()
    facts = builder.facts()
    for place, claim in reports:
        if isinstance(claim, RoundTotalClaim):
            card = tournament.player_index[claim.player_id], claim.round - 1
            if claim.value != standing.round_strokes[card]:
                check_total(place, claim, filter(None, facts.strokes[card].tolist()))
    at = np.where(np.isnan(facts.at) & (facts.strokes > 0), standing.at, facts.at)
    facts = replace(facts, at=at, wind=standing.wind)
    if standing.winner_id and not (batch.event and "winner_id" in batch.event.model_fields_set):
        facts.winner_id = _winner(tournament, standing, facts)
    return replace(inputs, tournament=tournament, facts=facts)


def _with_starts(inputs: Inputs) -> Tournament:
    """A running total goes on covering the same holes: a supposed hole is no sign of his start."""
    tournament, tees = inputs.tournament, []
    sheet, cards = tournament.tee_sheet, read_cards(tournament, inputs.facts)
    unstated = cards.total_only & ~cards.played.all(-1) & (sheet.start_hole == 0)
    for row, index in np.argwhere(unstated).tolist():
        card = row, index
        start, course = int(cards.nth[card].argmin()) + 1, tournament.courses[sheet.course[card]]
        tees.append(
            TeeTime(tournament.players[row].id, index + 1, sheet.time[card], start, course.id)
        )
    return replace(tournament, tee_times=(*tournament.tee_times, *tees)) if tees else tournament


def _winner(tournament: Tournament, standing: Facts, supposed: Facts) -> str | None:
    """The declared winner, who may be all that is known of a playoff, while he would still be."""
    before, after = _leaders(tournament, standing), _leaders(tournament, supposed)
    if supposed.playoff != standing.playoff:
        return None
    if standing.winner_id in after and after <= before:
        return standing.winner_id
    return supposed.winner_id if after == before else None


def _leaders(tournament: Tournament, facts: Facts) -> set[str]:
    """By the cards alone."""
    cards = read_cards(tournament, facts)
    field = read_field(tournament, replace(facts, winner_id=None), cards)
    totals = field.start + cards.score[:, : field.rounds].sum(1)
    best = totals.min(where=field.active, initial=totals.max())
    return {tournament.players[row].id for row in np.flatnonzero(field.active & (totals == best))}
