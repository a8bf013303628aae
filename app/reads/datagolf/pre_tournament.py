"""`/preds/pre-tournament`: the forecast from before play, with and without the course's part."""

from dataclasses import replace

import numpy as np

from app.forecasts.cache import usual_sims
from app.reads.datagolf.dialect import DgIds, Output, Row, identity, price, stamp, yes_or_no
from app.reads.datagolf.options import PreTournamentOptions
from app.reads.datagolf.skills import baseline_mean
from cutline.inputs.priors import PlayerPrior
from cutline.inputs.to_core import Inputs
from sim_core.facts import Facts
from sim_core.forecast import simulate
from sim_core.live.situation import assess
from sim_core.rules.result import PLACES
from sim_core.settled import rounded
from sim_core.tournament import Skill, Tournament


def unplayed(inputs: Inputs) -> Inputs:
    """For a tournament that was created with scores, and so has no write from before play."""
    facts = inputs.facts
    absent = {id_: leaving for id_, leaving in facts.exits.items() if leaving.status == "dns"}
    empty = Facts.empty(inputs.tournament)
    return replace(inputs, facts=replace(empty, exits=absent, decimal_odds=facts.decimal_odds))


def pre_tournament(inputs: Inputs, options: PreTournamentOptions, dg_ids: DgIds) -> Output:
    tournament, priors = inputs.tournament, inputs.priors.players
    neutral = tuple(replace(each, skill=_neutral(priors[each.id])) for each in tournament.players)
    baseline = fitted = _rows(inputs, tournament, options, dg_ids)
    if neutral != tournament.players:
        baseline = _rows(inputs, replace(tournament, players=neutral), options, dg_ids)
    models = {"baseline": baseline, "baseline_history_fit": fitted}
    about = {
        "event_name": inputs.definition.name,
        "last_updated": stamp(inputs.written_at),
        "dead_heats": yes_or_no(options.dead_heat),
    }
    table = [{"model": model} | row for model, rows in models.items() for row in rows]
    return Output(about | {"models_available": list(models)} | models, about, table)


def _neutral(prior: PlayerPrior) -> Skill:
    if not prior.parts:
        return prior.skill
    return replace(prior.skill, mean=baseline_mean(prior), by_par=(0.0, 0.0, 0.0))


def _rows(
    inputs: Inputs, tournament: Tournament, options: PreTournamentOptions, dg_ids: DgIds
) -> list[Row]:
    """Those who are to start, the favourite first."""
    situation = assess(tournament, inputs.facts, inputs.priors.model)
    sims, seed = usual_sims(inputs), inputs.definition.seed
    forecasts = [usual := simulate(situation, sims, seed)]
    # Apart, since a smaller number of places would move the long shots' chances of winning.
    if added := {*options.add_position} - {1, *PLACES}:
        forecasts.append(simulate(situation, sims, seed, places=sorted(added)))
    tops = {1: usual.win} if 1 in options.add_position else {}  # a playoff leaves no tie for first
    for each in forecasts:
        tops |= each.top_dead_heat if options.dead_heat else each.top
    markets = {
        "win": usual.win,
        **{f"top_{places}": np.maximum(tops[places], usual.win) for places in sorted(tops)},
        "make_cut": usual.make_cut,
    }
    chances = {market: rounded(each) for market, each in markets.items()}
    return [
        identity(inputs.definition.players[row], inputs.priors, dg_ids)
        | {"am": None, "sample_size": round(tournament.players[row].skill.rounds)}
        | {market: price(each[row], options.odds_format) for market, each in chances.items()}
        for row in np.argsort(-usual.win, kind="stable")
        if situation.field.status[row] == "active"
    ]
