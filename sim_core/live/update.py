"""The Bayesian update. Each score is taken as normal about

    hole (week + day) + (conditions + wind + pressure - skill - form on the day) / 18

It is redone from all scores, so a correction leaves no trace. See docs/model/forecast.md.
"""

from dataclasses import dataclass, replace

import numpy as np

from sim_core import holes
from sim_core.arrays import Floats
from sim_core.facts import Facts
from sim_core.live.adjustments import adjusted
from sim_core.live.conditions import Knots, place_knots
from sim_core.live.effects import sweep
from sim_core.live.odds import with_odds
from sim_core.live.priors import Priors, event_priors
from sim_core.live.schedule import hole_times, wind_strokes
from sim_core.live.strokes_gained import round_gains
from sim_core.live.sums import Sums, add_up
from sim_core.live.surprises import (
    category_surprises,
    pressure_strokes,
    score_surprises,
)
from sim_core.live.volatility import Errors
from sim_core.model import HoleModel, Model
from sim_core.reprs import short_repr
from sim_core.rules.cards import Cards
from sim_core.rules.field import Field
from sim_core.tournament import HOLES, Tournament


@dataclass(frozen=True)
class Posterior:
    """Means and variances after the scores so far. A session is one round on one course."""

    # By player, in strokes gained a round.
    skill: Floats
    skill_variance: Floats
    holes_variance: Floats  # of 18 holes, given everything else here
    by_par: Floats
    # By player and round: form on the day, which is `form - form_by_skill * (error in skill)`.
    form: Floats
    form_variance: Floats  # given skill
    form_by_skill: Floats
    # By session and hole, in strokes a hole at skill 0, before conditions.
    hole_to_par: Floats
    hole_variance: Floats
    thresholds: Floats  # of the ordered logit at `hole_to_par`
    # By knot, in strokes a round.
    knots: Knots
    conditions: Floats
    conditions_errors: Errors
    # By player, round and hole.
    times: Floats
    weather: Floats  # conditions, wind and a round's adjustments, in strokes a round

    __repr__ = short_repr


def update(
    tournament: Tournament, facts: Facts, cards: Cards, field: Field, model: Model
) -> Posterior:
    # Priors
    priors = event_priors(tournament, model)
    players = with_odds(tournament, facts.decimal_odds, field.remaining, model)

    # Times, wind and pressure
    times = hole_times(tournament, facts, cards, field.begun)
    wind = wind_strokes(tournament, facts.wind, cards, times, model.conditions)
    pressure = pressure_strokes(cards, field, model.players)
    knots = place_knots(tournament, times, cards.played | field.remaining)

    # Adjustments, after the odds, which would otherwise win some back
    known, adjusted_cards = wind, None
    if trader := adjusted(tournament, facts, cards, field):
        players = replace(players, skill=players.skill + trader.skill)
        wind = wind + trader.harder
        # A hole that was played before he was marked down was that much easier for him.
        known = wind + (trader.skill[:, None, None] - trader.skill_by_hole)
        adjusted_cards = trader.skill_by_hole @ np.full(HOLES, 1 / HOLES)

    # Surprises, and the conditions, holes and skill that explain them
    surprises = score_surprises(cards, priors.to_par, players, pressure, known)
    sums = add_up(surprises, knots)
    effects = sweep(sums, knots, priors, model)
    conditions = knots.at_holes(effects.conditions)
    hole_to_par = priors.to_par[knots.course] + effects.holes / HOLES

    # Categories, spread and shape
    gained = round_gains(tournament, facts, cards, field, model)
    by_category = category_surprises(gained, players, adjusted_cards)
    errors = surprises.strokes - conditions - effects.holes.take(knots.session, 0)
    shapes = _shapes(tournament, priors, sums, knots, model.holes)
    return Posterior(
        skill=players.skill + effects.skill + by_category @ model.players.category_weights,
        skill_variance=effects.players.week_variance,
        holes_variance=players.holes_variance * _spread(sums, errors, model.holes),
        by_par=players.by_par,
        form=effects.form,
        form_variance=effects.players.day_variance,
        form_by_skill=effects.players.day_trust,
        hole_to_par=hole_to_par,
        hole_variance=effects.holes_variance / HOLES**2,
        thresholds=holes.at_mean(shapes[knots.course], hole_to_par),
        knots=knots,
        conditions=effects.conditions,
        conditions_errors=effects.conditions_errors,
        times=times,
        weather=conditions + wind,
    )


def _spread(sums: Sums, errors: Floats, model: HoleModel) -> float:
    """The variance of this week's n holes over the expected one, shrunk to 1.

    spread = (sum(precision error^2) + spread_prior_holes) / (n + spread_prior_holes)
    """
    prior = model.spread_prior_holes
    if prior is None:
        return 1.0
    return float(((sums.card_hole * errors**2).sum() + prior) / (sums.outcomes.sum() + prior))


def _shapes(
    tournament: Tournament, priors: Priors, sums: Sums, knots: Knots, model: HoleModel
) -> Floats:
    """Thresholds by course and hole, bent by the n of each outcome in past years and this week.

    chance = usual chance * (n + shape_prior_count) / (usual n + shape_prior_count), rescaled
    """
    counts = priors.counts.astype(float)
    for course, seen in zip(knots.course.tolist(), sums.outcomes, strict=True):
        counts[course] += seen
    return holes.shaped(model, tournament.pars, counts)
